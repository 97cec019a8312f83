"""Groups of Extras that one sheet with a `count` makes, and that take their turn as one (SW-6)."""
