"""Lists what may be done, and runs the rule of whatever is chosen."""
