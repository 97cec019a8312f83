"""Plays a scene many times on autopilot, with no store, and sums up how it went."""
