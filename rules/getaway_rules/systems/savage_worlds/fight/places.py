"""Where everybody is in a fight: each place is a band on one line (SW-35)."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.marks import worded
from getaway_rules.steps import Context, Rule

from ..bands import BANDS, EXTREME, Band
from ..engagement import engaged_with
from ..light import Light
from ..parties import able, running

LAST_RIDE: Final = "last-ride"  # a mark: the vehicle that somebody is aboard, or last was
DROVE: Final = "drove"  # a mark: they had the wheel of that vehicle


class FightSettings(Struct, frozen=True):
    lead: Annotated[Band, Meta(description="The range at which the fight starts.")] = "short"
    light: Light = "normal"
    ambush: Annotated[
        Literal["quarry", "pursuer"] | None,
        Meta(description="The side that lies in ambush, if one does."),
    ] = None


def settings(game: Game) -> FightSettings:
    return as_form(game.scene.settings, FightSettings)


def place(game: Game, name: str) -> int:
    """Return where somebody stands, or where their vehicle does."""
    if (party := game.party_of(name)) not in game.scene.places:
        raise GoneError(name)
    return game.scene.places[party]


def gap(game: Game, name: str, other: str) -> int:
    return abs(place(game, name) - place(game, other))


def fighters(game: Game, side: str) -> list[str]:
    """Return the people of one side who are still in the fight."""
    placed = (party for party in running(game) if party in game.scene.places)
    return [n for party in placed for n in able(game, party) if game.characters[n].side == side]


def opposite(side: str) -> str:
    return "pursuer" if side == "quarry" else "quarry"


def foes_of(game: Game, name: str) -> list[str]:
    return fighters(game, opposite(game.actor(name).side))


def forward(game: Game, name: str) -> int:
    """Return the direction in which somebody's own side began: 1 for the quarry, and else -1."""
    return 1 if game.actor(name).side == "quarry" else -1


def nearest(game: Game, name: str, others: Iterable[str]) -> str | None:
    """Return the nearest of `others`. A tie goes to the one on the side where the foes began."""
    return min(
        others,
        key=lambda other: (gap(game, name, other), forward(game, name) * place(game, other)),
        default=None,
    )


def arrive(context: Context, party: str, lead: str) -> Rule[None]:
    """Place a newcomer `lead` beyond their last foe, at their own side's end of the line."""
    game = context.game
    way, bands = forward(game, party), BANDS.index(lead)
    foes = [place(game, foe) for foe in foes_of(game, party) if game.party_of(foe) != party]
    edge = max(foes, key=lambda there: way * there, default=None)
    yield from happen.move(game, party, bands * (way > 0) if edge is None else edge + way * bands)


def get_out(context: Context, name: str) -> Rule[None]:
    """Put somebody on foot beside their vehicle, if they are aboard one."""
    here = place(context.game, name)
    yield from happen.seat(context.game, name, None, drives=False)
    yield from happen.move(context.game, name, here)


def note_ride(game: Game, name: str, vehicle: str, *, drives: bool) -> Rule[None]:
    if drives or game.mark(name, LAST_RIDE) != vehicle:
        yield from happen.mark(game, name, DROVE, drives or None)
    yield from happen.mark(game, name, LAST_RIDE, vehicle)


def place_everybody(context: Context) -> Rule[None]:
    """Place each party that has no place: beside the vehicle that it has left, or at the lead."""
    for name, vehicle in context.game.rides.items():
        drives = context.game.vehicles[vehicle].driver == name
        yield from note_ride(context.game, name, vehicle, drives=drives)
    for party in context.game.parties():
        game = context.game
        if party in game.scene.places:
            continue
        if (there := game.scene.places.get(worded(game, party, LAST_RIDE))) is not None:
            yield from happen.move(game, party, there)
        else:
            yield from arrive(context, party, settings(game).lead)


def show_leads(context: Context) -> Rule[None]:
    """Keep each person's lead to one foe: their opponent, or else the nearest.

    Leads for all pairs would be too many to read.
    """
    game, leads = context.game, {}
    for side in ("quarry", "pursuer"):
        at = {place(game, foe): foe for foe in reversed(fighters(game, opposite(side)))}
        for name in fighters(game, side) if at else ():
            foe = next(iter(engaged_with(game, name)), None) or nearest(game, name, at.values())
            own, other = game.party_of(name), game.party_of(str(foe))
            if (game.sides[own], game.sides[other]) == (side, opposite(side)):  # unlike a boarder
                pair = (own, other) if side == "quarry" else (other, own)
                leads[pair] = BANDS[min(gap(game, *pair), EXTREME)]
    for pair in {**game.scene.leads, **leads}:
        yield from happen.lead(game, *pair, leads.get(pair))
