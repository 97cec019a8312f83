"""What the wire types have in common."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "spectator"]


class Shape(Struct, frozen=True, omit_defaults=True, gc=False):
    """A key that holds its default is left out, so every key with no default is always there."""
