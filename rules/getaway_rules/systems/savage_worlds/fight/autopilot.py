"""Decides when the autopilot moves in a fight. The core rates all of its actions."""

from collections.abc import Sequence

from getaway_projections.game import Game
from getaway_rules.ruleset import Move
from getaway_rules.steps import Knows, Offer

from .. import autopilot as core
from .. import conditions
from ..actions.turn import MOVE, Turn
from ..attacks.arms import arms
from ..attacks.plans import range_step
from ..engagement import engaged_with
from ..harm.dying import bleeding
from ..parties import are_foes
from ..setting import inches
from .places import foes_of, nearest


def advise(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    """Stand and recover first, then close in if that is called for, and then act."""
    move = next((offer for offer in offers if offer.action == MOVE and not offer.key), None)
    target = _destination(game, str(move.actor)) if move and not core.urgent(offers) else None
    if move and target in core.targets_of(move):
        return move, {"target": target}
    return core.advise(lambda *_: iter(()), game, knows, offers)


def _destination(game: Game, name: str) -> str | None:
    """Return whom to move to: a dying ally, or a foe who is too far away for a good attack."""
    if engaged_with(game, name) or not conditions.can_act(game, name) or Turn(game, name).taken:
        return None
    patient = nearest(game, name, (n for n in bleeding(game) if not are_foes(game, name, n)))
    if (target := patient or nearest(game, name, foes_of(game, name))) is None:
        return None
    distance = inches(game, name, target)
    if not distance or patient:
        return target if distance else None
    loaded = (arm for arm in arms(game, name).values() if distance <= arm.reach())
    return None if any(range_step(arm.weapon, distance) <= 1 for arm in loaded) else target
