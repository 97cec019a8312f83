"""Attacks: the weapons at hand, the options, the roll to hit, and what a hit or a miss does."""
