"""Driving a route of places."""
