"""Rates a driver's maneuvers for the autopilot. The core rates all other actions."""

from collections.abc import Iterator, Sequence

from getaway_projections.game import Game
from getaway_rules.ruleset import Move
from getaway_rules.steps import Knows, Offer
from getaway_rules.systems.savage_worlds import autopilot as core
from getaway_rules.systems.savage_worlds.autopilot import Worth, targets_of
from getaway_rules.systems.savage_worlds.bands import CLOSE, EXTREME, SHORT
from getaway_rules.systems.savage_worlds.chases.advice import can_afford_a_ram, crossing
from getaway_rules.systems.savage_worlds.parties import is_machine, is_race

from .escapes import lead_of
from .ranges import gap, quarry_of


def advise(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    if cross := crossing(game, offers):
        return cross, {}
    return core.advise(_worths, game, knows, offers)


def _worths(game: Game, name: str, offer: Offer) -> Iterator[Worth]:
    party = game.party_of(name)
    hunting = game.actor(party).side == "pursuer" and not is_race(game)
    match offer.action:
        case "change-position" if hunting:
            yield from _pursuits(game, party, offer)
        case "change-position":
            yield {}, 1, 1
        case "flee":
            yield {}, max(1, EXTREME - (lead_of(game, party) or 0)), 0
        case "ram" if hunting:
            sound = can_afford_a_ram(game, party)
            yield from (({"target": t}, 1.6 if sound else 0.2, 0.5) for t in targets_of(offer))
        case "force" if hunting:
            for target in targets_of(offer):  # a raise also pushes the quarry a band ahead
                yield {"target": target}, 0.3 if is_machine(game, target) else 0.8, -0.3
        case "board" if hunting and game.members(party)[1:]:
            yield {}, 1.2, 0


def _pursuits(game: Game, party: str, offer: Offer) -> Iterator[Worth]:
    bands = gap(game, party, quarry_of(game, party) or party)
    if bands > CLOSE:
        yield {}, 1, bands > SHORT
    # The quarry will have moved on by the next turn, so closing and ramming go best together.
    if bands == SHORT and "actions" in offer.defaults and can_afford_a_ram(game, party):
        yield {"actions": 2}, 1.5, 0
