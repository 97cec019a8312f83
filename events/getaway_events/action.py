"""Events that frame an action: enough to run it again to the point where it waits."""

from typing import Any, Literal

from getaway_events.dice import Purpose
from getaway_events.event import GameEvent, Record

Values = dict[str, Any]


class Chosen(GameEvent, frozen=True, kw_only=True):
    """An offer that somebody took."""

    actor: str | None
    action: str
    key: str = ""  # tells apart two offers with the same actor and action
    values: Values = {}
    text: str = ""  # the journal's sentence
    words: str = ""  # what the player added


class Declared(Chosen, frozen=True, kw_only=True, tag="declared"):
    """Opens an action, which lasts until its `Closed`. A GM's tool can open inside another."""

    tool: bool = False


class Answered(Chosen, frozen=True, tag="answered"):
    pass


class Asked(GameEvent, frozen=True, tag="asked"):
    """Holds no labels and no odds, so that rewording a question cannot strand an open one."""

    actor: str | None
    topic: str


class Withdrawn(GameEvent, frozen=True, tag="withdrawn"):
    """A correction made the open question void, or the whole of its action."""

    whole: bool


class Thrown(GameEvent, frozen=True, tag="thrown"):
    """Raw faces, before any rule reads them."""

    actor: str | None
    purpose: Purpose
    sides: tuple[int, ...]
    faces: tuple[int, ...]


class Drawn(GameEvent, frozen=True, tag="drawn"):
    """A card, or anything else that was picked by lot."""

    actor: str | None
    lot: str


class Closed(GameEvent, frozen=True, tag="closed"):
    pass


class Rewound(Record, frozen=True, tag="rewound"):
    """Sets the game back to what it was at commit `to`. Always the first event of its commit."""

    to: int
    why: Literal["undo", "redo", "rewind", "cancel", "amend"]
