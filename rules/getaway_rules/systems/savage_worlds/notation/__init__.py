"""Free rolls in the notation of savagebot, the Discord dice bot: traits, damage and plain dice."""

from .parser import read_shorthand

__all__ = ["read_shorthand"]
