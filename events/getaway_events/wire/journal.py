"""The lines of the journal, which tells an encounter in sentences."""

from typing import Literal

from getaway_events.dice import Roll
from getaway_events.wire.shape import Shape

# An "action" or a "scene" line heads the "roll" and "outcome" lines that follow it.
LineKind = Literal["scene", "action", "roll", "outcome", "chat", "table", "rewind"]


class Line(Shape, frozen=True, kw_only=True):
    seq: int
    kind: LineKind
    text: str
    actor: str | None = None  # who acted, rolled or spoke
    to: str = ""  # the name of the seat that the GM whispers to
    words: str = ""  # what the player added to a declaration, or to a free roll
    roll: Roll | None = None
    discarded: bool = False  # its roll is a reroll that came out no better, and does not count
    fresh: bool = False  # it has dice or a card that a fix of the past had to add
    success: bool | None = None
    secret: bool = False  # not everybody sees this line
    undone: bool = False
    detail: bool = False  # a later line sums it up, so it can be folded away
    # The numbers that it changed: "wounds:Van", "lead:Van:Cruiser", "condition:Van:shaken",
    # "points:Courier", "handling:Van", "top_speed:Van", "place:Van", "initiative:Courier".
    about: tuple[str, ...] = ()
