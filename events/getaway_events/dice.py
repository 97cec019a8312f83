"""Rolls as they are stored: every face, and every modifier by name."""

from typing import Literal

from getaway_events.event import GM_ONLY, Audience, GameEvent, Record

Purpose = Literal["initiative", "test", "damage", "out-of-control", "critical-hit", "other"]


class Modifier(Record, frozen=True):
    name: str
    value: int


class Die(Record, frozen=True):
    sides: int
    faces: tuple[int, ...]  # more than one when it aced
    wild: bool = False
    counts: bool = True  # False for a die that missed, or that lost to a higher one


class Roll(Record, frozen=True, kw_only=True):
    what: str  # "Driving", "intuition + drive", "ram damage"
    dice: tuple[Die, ...]
    total: int
    modifiers: tuple[Modifier, ...] = ()
    pool: bool = False  # the total counts hits, and the modifiers count dice
    target: int | None = None
    reroll: bool = False
    caveat: str = ""  # what the total leaves out: "before any secret modifier"


class Rolled(GameEvent, frozen=True, tag="rolled"):
    """The dice and numbers of a roll. A masked actor's are secret.

    Where only some of its numbers are secret, `outline` is the roll without them. Those who are
    in `outline_audience`, and not in `audience`, are shown that instead.
    """

    name: str | None
    purpose: Purpose
    roll: Roll
    outline: Roll | None = None
    outline_audience: Audience = GM_ONLY
    discarded: bool = False  # a reroll that came out no better, so that an earlier roll stands


class Resolved(GameEvent, frozen=True, tag="resolved"):
    """The outcome of a roll, after any rerolls. It holds no number from a sheet."""

    name: str | None
    what: str
    result: str  # "a success with a raise"
    success: bool | None = None


class StuntAttempted(GameEvent, frozen=True, tag="stunt-attempted"):
    name: str
    threshold: int
    grade: str  # the threshold's name
    matching: bool = False
