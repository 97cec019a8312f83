"""The time between scenes: healing, repairs and rest (SW-39 to SW-41)."""
