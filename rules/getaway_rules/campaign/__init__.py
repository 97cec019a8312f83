"""Carries an encounter on from week to week: the next scenario, sessions and rest."""
