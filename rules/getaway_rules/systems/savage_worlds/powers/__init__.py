"""Powers: what a caster knows, the casting roll, its results, and what lasts (SW-42 to SW-44)."""
