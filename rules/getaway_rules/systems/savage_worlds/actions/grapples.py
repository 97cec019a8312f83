"""Grappling somebody, and breaking free (SW-29)."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice, titled
from getaway_rules.steps import Context, Offer, Rule

from .. import conditions, stats
from ..attacks.reactions import close_with
from ..checks import Plan, trait_check, vulnerable, when
from ..conditions import ENTANGLED, RESTRAINTS
from ..engagement import foes_at_hand
from ..parties import BOUND
from ..rolls import attempt, contest
from .turn import Turn

_MEANS: Final = titled(("athletics",)) | {"strength": "Strength, at -2"}


def offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if conditions.has(game, name, *RESTRAINTS):
        athletics, strength = (stats.die(game, name, trait) for trait in _MEANS)
        stronger = strength.sides + 2 * (strength.bonus - 2) > athletics.sides + 2 * athletics.bonus
        means = choice("trait", "With", _MEANS, "strength" if stronger else "athletics")
        says = f"{name} tries to break free"
        offer = turn.roll(
            "break-free", "Break free", "SW-29", _plan_escape, _escape, means, says=says
        )
        yield replace(offer, usual=True, weighed=("trait",))
    foes = foes_at_hand(game, name)
    if foes and not conditions.has(game, name, BOUND):
        yield turn.roll(
            "grapple",
            "Grapple",
            "SW-29",
            _plan_grapple,
            _grapple,
            choice("target", "Whom", foes),
            says=lambda values: f"{name} tries to grapple {values['target']}",
        )


def _plan_grapple(game: Game, name: str, values: Values) -> Plan:
    target = values["target"]
    check = trait_check(game, name, "athletics", "grapple").plus(vulnerable(game, target))
    defender = trait_check(game, target, "athletics", "grapple", "resist")
    return Plan(check.at(target), defender=defender.plus(facts=["vs-athletics"]))


def _grapple(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    target = values["target"]
    yield from close_with(context, name, target)
    if not (context.game.in_play(name) and conditions.can_act(context.game, name)):
        return
    result = yield from contest(context, plan, "grapple")
    if result.won:
        binds = result.raises or conditions.has(context.game, target, *RESTRAINTS)
        yield from conditions.gain(context, target, BOUND if binds else ENTANGLED)


def _plan_escape(game: Game, name: str, values: Values) -> Plan:
    trait = values["trait"]
    penalty = when(trait == "strength", "by Strength", -2)
    return Plan(trait_check(game, name, trait, "grapple").plus(penalty))


def _escape(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    result = yield from attempt(context, plan, "attempt to break free")
    if result.success:
        was_bound = conditions.has(context.game, name, BOUND)
        yield from conditions.lose(context, name, *RESTRAINTS)
        if was_bound and not result.raises:
            yield from happen.condition(context.game, name, ENTANGLED, on=True)
