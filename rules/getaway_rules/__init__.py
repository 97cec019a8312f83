"""Dice, offers, the action runner, scenarios, and one folder for each ruleset."""
