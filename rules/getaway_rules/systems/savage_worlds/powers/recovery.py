"""Getting Power Points back in play, and waking somebody whom a power has put to sleep."""

from collections.abc import Iterator
from functools import partial

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.fields import choice
from getaway_rules.steps import Context, Offer, Rule

from .. import bennies, conditions
from ..abilities import rule
from ..actions.turn import Turn
from ..checks import Plan, trait_check
from ..engagement import can_touch
from ..rolls import attempt
from . import ongoing, points
from .known import is_caster
from .plans import RESISTING
from .points import RECHARGE


def recharge_offers(game: Game, name: str) -> Iterator[Offer]:
    """Offer the free ways to regain Power Points, to a caster who has spent some (SW-43)."""
    if not is_caster(game, name) or points.left(game, name) == points.full(game, name):
        return
    spent = points.full(game, name) - points.left(game, name)
    gain = f"Regain {count(min(RECHARGE, spent), 'Power Point')}"
    secret = not game.is_open(name)
    if bennies.can_spend(game, name):
        deed = partial(_for_a_benny, name)
        yield Offer("recharge", f"{gain} for a Benny", name, deed, cite="SW-43", secret=secret)
    if (edge := rule(game, name, "soul-drain")) and conditions.fatigue(game, name) < 2:
        deed = partial(_for_fatigue, name, edge.name)
        yield Offer("soul-drain", f"{gain} for Fatigue", name, deed, secret=secret)


def _for_a_benny(name: str, context: Context, values: Values) -> Rule[None]:
    yield from bennies.spend(context, name, "Power Points")
    yield from points.change(context, name, RECHARGE)


def _for_fatigue(name: str, edge: str, context: Context, values: Values) -> Rule[None]:
    yield from conditions.tire(context, name, "")
    yield from points.change(context, name, RECHARGE, edge)


def wake_offer(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    asleep = (a.bearer for a in ongoing.active_powers(game) if ongoing.is_sleep(game, a.effect))
    if near := [n for n in asleep if not game.hidden(n) and can_touch(game, name, n)]:
        yield turn.offer(
            "wake",
            "Shake a sleeper",
            "SW-44",
            _wake,
            choice("target", "Whom", near),
            says=lambda values: f"{name} tries to wake {values['target']}",
        )


def _wake(context: Context, name: str, values: Values) -> Rule[None]:
    game, sleeper = context.game, values["target"]
    plan = Plan(trait_check(game, sleeper, "spirit", RESISTING))
    if (yield from attempt(context, plan, "roll to wake")).success:
        own = (each for each in ongoing.active_powers(context.game) if each.bearer == sleeper)
        yield from ongoing.end(
            context, [a for a in own if ongoing.is_sleep(game, a.effect)], "awake"
        )
