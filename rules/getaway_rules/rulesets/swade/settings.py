"""The keys of a scenario's `[scene]` and `[options]`."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.scenario import spelling
from getaway_rules.systems.savage_worlds import setting
from getaway_rules.systems.savage_worlds.bands import BANDS
from getaway_rules.systems.savage_worlds.light import Light
from getaway_rules.systems.savage_worlds.parties import is_race

FARTHEST_CARD: Final = 99  # that a scenario or the GM can name
_LONGEST_LEAD: Final = 50

_Card = Annotated[int, Meta(ge=2, le=FARTHEST_CARD)]
_Rounds = Annotated[int, Meta(ge=1, le=100)]
_Increment = Annotated[
    Annotated[int, Meta(ge=1, le=1000)] | None,
    Meta(
        description="Inches a card: 25 for planes and sailing ships, 50 for jets and starships. "
        "If left out, it is 5, or 25 when everybody flies."
    ),
]


def _spell_lead(typed: object) -> int:
    """Read a number of cards, or a range band from another Savage Worlds file: one card a band."""
    band = spelling.find(typed, BANDS)
    try:
        return BANDS.index(band) if band else spelling.whole(typed, "", 0, _LONGEST_LEAD)
    except spelling.FaultError as fault:
        raise ValueError(fault.cause) from None


class Switches(setting.Switches, frozen=True):
    card_per_vehicle: setting.CardPerVehicle = True


class ChaseSettings(Struct, frozen=True):
    lead: Annotated[
        int,
        Meta(ge=0, le=_LONGEST_LEAD, description="The quarry's head start, in cards."),
        Meta(extra={"tidy": _spell_lead}),
    ] = 2
    increment: _Increment = None
    finish: Annotated[
        _Card | None, Meta(description="A quarry that reaches this card escapes.")
    ] = None
    round_limit: Annotated[
        _Rounds | None, Meta(description="A quarry that lasts this many rounds escapes.")
    ] = None
    light: Light = "normal"

    def __post_init__(self) -> None:
        if self.finish is not None and self.finish <= self.lead + 1:
            raise ValueError(f"the finish must lie beyond card {self.lead + 1}, the quarry's first")


class RaceSettings(Struct, frozen=True):
    increment: _Increment = None
    finish: Annotated[_Card, Meta(description="The first to reach this card wins.")] = 9
    round_limit: Annotated[
        _Rounds | None, Meta(description="After this round, whoever is ahead wins.")
    ] = None
    light: Light = "normal"


def settings(game: Game) -> ChaseSettings | RaceSettings:
    if is_race(game):
        return as_form(game.scene.settings, RaceSettings)
    return as_form(game.scene.settings, ChaseSettings)
