"""Game systems whose core rules are shared by more than one ruleset."""
