"""The `offers`, `judge` and `advance` of a round, for the scenes that are played in rounds."""

from collections.abc import Callable, Iterable, Iterator

from getaway_projections.game import Game
from getaway_rules.steps import Context, Offer, Rule

from ..chase.leads import RUNNING, set_lead, stepped
from ..paces import pace_of
from ..powers import veils
from ..powers.endings import counter_offers
from . import budget, turns
from .attacks import attack_offers
from .escapes import escape_offers, loosen
from .fray import fighters
from .maneuvers import maneuver_offers
from .movement import go_faster_offers, movement_offers, yet_to_declare
from .shooting import fire_on_the_exposed, locked_offers, lose_locks, shooting_offers
from .vehicles import catch_engines, vehicle_offers


def offers(
    game: Game, complex_actions: Callable[[Game, str], Iterable[Offer]] = lambda *_: ()
) -> Iterator[Offer]:
    """Yield the offers of a round. `complex_actions` adds the scene's own Complex Actions."""
    acting = game.initiative.having("acting")
    for name in () if acting else yet_to_declare(game):
        yield from movement_offers(game, name)
    for name in acting:
        if budget.left(game, name) >= budget.SIMPLE:
            yield from attack_offers(game, name)
            yield from escape_offers(game, name)
            yield from vehicle_offers(game, name)
            yield from shooting_offers(game, name)
            yield from maneuver_offers(game, name)
            yield from counter_offers(game, name)
        if budget.left(game, name) >= budget.COMPLEX:
            yield from go_faster_offers(game, name, pace_of(game, name))
            yield from complex_actions(game, name)
        yield from turns.turn_offers(game, name)
    yield from locked_offers(game)


def judge(context: Context) -> Rule[None]:
    yield from loosen(context)
    yield from catch_engines(context)
    yield from lose_locks(context)


def advance(context: Context) -> Rule[None]:
    if (yield from fire_on_the_exposed(context)) or (yield from veils.watch(context, fighters)):
        return
    if not (yield from turns.advance(context)):
        return
    scene, begun = context.game.scene, context.game.initiative.round
    for (quarry, pursuer), lead in scene.leads.items() if begun else ():
        if lead in RUNNING and pursuer not in scene.fates:
            yield from set_lead(context, quarry, pursuer, stepped(lead, 0, 1), "closing in")
    yield from turns.next_round(context)
