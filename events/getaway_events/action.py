"""The events that record an action's progress, so that it can be run again up to its question."""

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
    """A rule asked a question.

    The event holds no labels and no odds, so that a later release can reword a question that is
    still open.
    """

    actor: str | None
    topic: str


class Withdrawn(GameEvent, frozen=True, tag="withdrawn"):
    """The open question was withdrawn after a correction. With `whole`, so was its action."""

    whole: bool


class Thrown(GameEvent, frozen=True, tag="thrown"):
    """Dice were thrown. These are the raw faces, before any rule reads them."""

    actor: str | None
    purpose: Purpose
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    what: str = ""  # by which a fix of the past finds these dice again; older logs lack it
    fresh: int = 0  # how many of them a fix of the past had to add


class Drawn(GameEvent, frozen=True, tag="drawn"):
    """A card was drawn, or something else was picked at random."""

    actor: str | None
    lot: str
    fresh: bool = False  # a fix of the past had to draw it


class Closed(GameEvent, frozen=True, tag="closed"):
    pass


class Rewound(Record, frozen=True, tag="rewound"):
    """Sets the game back to what it was at commit `to`. Always the first event of its commit."""

    to: int
    why: Literal["undo", "redo", "rewind", "cancel", "amend"]
    granted: str | None = None  # the seat whose request for a take-back this grants
