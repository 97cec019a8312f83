"""Clients of a Getaway server: Python, terminal and web."""
