"""The offers that a chase or a race adds to those of the core."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from getaway_rules.steps import Offer
from getaway_rules.systems.savage_worlds import offers as core
from getaway_rules.systems.savage_worlds.actions.turn import Turn
from getaway_rules.systems.savage_worlds.chases import boarding
from getaway_rules.systems.savage_worlds.conditions import can_move
from getaway_rules.systems.savage_worlds.parties import drives

from .collisions import collision_offers
from .driving import free_maneuvers, maneuvers


def _actions(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if drives(game, name) and (turn.party != name or can_move(game, name)):
        yield from maneuvers(turn)
        yield from collision_offers(turn)
        yield from boarding.board_offers(turn)
    yield from boarding.wheel_offers(turn)
    if can_move(game, name):
        yield from boarding.jump_offers(turn)


def _free(turn: Turn) -> Iterator[Offer]:
    if can_move(turn.game, turn.name):
        yield from boarding.cross_offers(turn)
    if drives(turn.game, turn.name):
        yield from free_maneuvers(turn)


offers: Final = partial(core.offers, core.OwnOffers(_actions, _free))
