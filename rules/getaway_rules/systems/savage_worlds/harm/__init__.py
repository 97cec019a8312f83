"""Damage, and what it does to people and to vehicles."""
