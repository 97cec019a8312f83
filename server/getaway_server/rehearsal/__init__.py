"""Runs rehearsals in processes of their own, and shows what came of them."""
