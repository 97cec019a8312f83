"""Undo, rewind and fixing the past. Each appends to the log, and none rewrites it."""
