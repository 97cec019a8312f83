"""What the wire types have in common."""

from typing import Literal

from msgspec import Struct

Role = Literal["gm", "player", "spectator"]


class Shape(Struct, frozen=True, omit_defaults=True, gc=False):
    """The base of the wire types.

    A key at its default is left out; one with no default never is.
    """
