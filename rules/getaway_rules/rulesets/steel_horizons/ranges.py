"""Where the parties are. In a chase a place is a band on one line; in a race it is tokens."""

from collections.abc import Iterable
from itertools import combinations, product
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule, nothing
from getaway_rules.systems.savage_worlds.bands import BANDS, CLOSE, EXTREME, Band, as_inches
from getaway_rules.systems.savage_worlds.chases.endings import judge_damage
from getaway_rules.systems.savage_worlds.light import Light
from getaway_rules.systems.savage_worlds.parties import is_race, rivals

from .switches import switches

_TOKENS: Final = {"challenging": 4, "difficult": 6, "complex": 8}


class ChaseSettings(Struct, frozen=True):
    lead: Annotated[Band, Meta(description="The range at which the chase starts.")] = "short"
    light: Light = "normal"


class RaceSettings(Struct, frozen=True):
    difficulty: Annotated[
        Literal["challenging", "difficult", "complex"],
        Meta(description="4, 6 or 8 Race Tokens: for each band, unless the options say in total."),
    ] = "challenging"
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Meta(description="After this round, most tokens win."),
    ] = None
    lead: Annotated[Band | None, Meta(description="It has no effect here: racers start level.")] = (
        None
    )
    light: Light = "normal"


PICKED: Final = "quarry"  # a mark on a pursuer: the quarry that it is after


def race_settings(game: Game) -> RaceSettings:
    return as_form(game.scene.settings, RaceSettings)


def goal(game: Game) -> int:
    """Return the number of tokens that wins the race."""
    tokens = _TOKENS[race_settings(game).difficulty]
    return tokens * EXTREME if switches(game).race_tokens == "per-band" else tokens


def place(game: Game, party: str) -> int:
    if party not in game.scene.places:
        raise GoneError(party)
    return game.scene.places[party]


def gap(game: Game, name: str, other: str) -> int:
    """Return the bands between two parties, or members of them. It can be past extreme."""
    here, there = place(game, game.party_of(name)), place(game, game.party_of(other))
    if is_race(game):
        return abs(EXTREME * here // goal(game) - EXTREME * there // goal(game))
    return abs(here - there)


def inches(game: Game, name: str, other: str) -> float:
    """Return the distance between two parties (SH-13). No action reaches past extreme range."""
    return as_inches(gap(game, name, other))


def nearest(game: Game, party: str, others: Iterable[str]) -> str | None:
    """Return the nearest of `others`.

    A tie goes to the one behind a quarry or ahead of a pursuer.
    """
    facing = 1 if game.actor(party).side == "quarry" else -1
    return min(
        others,
        key=lambda other: (gap(game, party, other), facing * place(game, other)),
        default=None,
    )


def quarry_of(game: Game, pursuer: str) -> str | None:
    """Return the quarry that a pursuer has picked, or else the nearest (SH-15)."""
    quarries, picked = rivals(game, pursuer), game.mark(pursuer, PICKED)
    return str(picked) if picked in quarries else nearest(game, pursuer, quarries)


def has_caught_up(game: Game, party: str) -> bool:
    """Return whether it is a pursuer, and at close range to the quarry that it is after."""
    if is_race(game) or game.actor(party).side == "quarry":
        return False
    return gap(game, party, quarry_of(game, party) or party) == CLOSE


def shifted(game: Game, party: str, other: str | None, bands: int) -> int:
    """Return the place `bands` further from `other`. Negative is nearer, but never past it."""
    here = place(game, party)
    there = here if other is None else place(game, other)
    if here == there:
        forward = 1 if game.actor(party).side == "quarry" else -1
        return here + forward * max(bands, 0)
    away = 1 if here > there else -1
    return here + away * max(bands, -abs(here - there))


def move(context: Context, party: str, to: int, why: str = "") -> Rule[None]:
    if is_race(context.game):
        to = max(0, min(to, goal(context.game)))
    if to != place(context.game, party):
        yield from happen.move(context.game, party, to, why)
        yield from show_leads(context, why)


def judge_leads(context: Context) -> Rule[None]:
    """Bring the leads up to date, along with the fates that follow from damage."""
    return nothing() if _are_up_to_date(context.game) else _judge_leads(context)


@per_cast
def _are_up_to_date(game: Game) -> bool:
    return next(_judge_leads(Context(game)), None) is None


def _judge_leads(context: Context) -> Rule[None]:
    yield from show_leads(context)
    game = context.game
    yield from judge_damage(context)
    if context.game is not game:  # a party that is back in the scene needs its leads again
        yield from show_leads(context)


def show_leads(context: Context, why: str = "") -> Rule[None]:
    """Update the leads to match the places. A party that is out keeps the leads that it had."""
    game = context.game
    placed, out = game.scene.places, game.scene.fates
    quarries, pursuers = game.parties("quarry"), game.parties("pursuer")
    pairs = list(product(quarries, pursuers))
    if is_race(game) and not pairs:
        pairs = list(combinations(quarries or pursuers, 2))
    for pair in sorted(game.scene.leads.keys() - pairs):
        yield from happen.lead(game, *pair, None)
    for quarry, pursuer in pairs:
        if quarry in placed and pursuer in placed and quarry not in out and pursuer not in out:
            lead = BANDS[min(gap(game, quarry, pursuer), EXTREME)]
            yield from happen.lead(game, quarry, pursuer, lead, why)
