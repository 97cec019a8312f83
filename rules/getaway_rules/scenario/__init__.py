"""Reads scenario files, and the parts of one that the GM types into a form."""
