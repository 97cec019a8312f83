"""The bodies of the routes for a campaign: its next scene, its scenes and its sessions."""

from typing import Any, Literal

from getaway_events.cast import Secrecy, Side
from getaway_events.wire.shape import Shape


class CastChange(Shape, frozen=True, kw_only=True):
    """What loading a scenario does with one character, vehicle or group."""

    name: str
    # Somebody who is "replaced" leaves, and the scenario brings a newcomer of the same name.
    fate: Literal["stays", "leaves", "joins", "replaced"]
    side: Side
    secrecy: Secrecy
    party: bool = False  # it is one of the party at present
    player: bool = False
    count: int = 1  # how many of a group the row stands for
    aboard: str = ""  # a character's vehicle
    drives: bool = False
    on_foot: bool = False
    harm: str = ""  # "2 Wounds, 90% of its top speed"
    named: bool = False  # the scenario names somebody who is there
    sheet: Literal["", "renewed", "unused"] = ""  # what becomes of the scenario's other sheet


class NextScene(Shape, frozen=True, kw_only=True):
    """POST {id}/next-scene takes a scenario, TOML or JSON, and shows the GM what loading it does.

    The query has the other fields of `load-scenario`.
    """

    values: dict[str, Any]  # to send with `load-scenario`
    title: str
    kind: str
    cast: tuple[CastChange, ...]
    notices: tuple[str, ...]  # what else changes, or deserves a look


class SceneRow(Shape, frozen=True, kw_only=True):
    number: int
    title: str  # empty if it has none
    kind: str
    session: int  # in which it began, or else was set
    seq: int  # the moment at which it was set
    outcome: str | None = None


class Scenes(Shape, frozen=True):
    """GET {id}/scenes lists the scenes that are not undone. It takes `?as=` too."""

    scenes: tuple[SceneRow, ...]


class SceneSummary(Shape, frozen=True, kw_only=True):
    title: str
    kind: str
    outcome: str | None
    highlights: tuple[str, ...]


class SessionSummary(Shape, frozen=True, kw_only=True):
    """GET {id}/sessions/{number} gives one session in a few lines, as a spectator saw it."""

    session: int
    scenes: tuple[SceneSummary, ...]  # those in which something happened
