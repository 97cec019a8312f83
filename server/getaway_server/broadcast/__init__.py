"""Sends each connected viewer the panels and journal lines that have changed for them."""
