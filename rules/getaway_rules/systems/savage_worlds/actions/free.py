"""Free actions: standing up, calming down, switching an ability, Conviction, sharing Bennies."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import DAMAGE, TRAIT
from getaway_rules.fields import choice
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Offer, Rule

from .. import bennies, conditions
from ..abilities import SWITCH, on_sheet, rule
from ..checks import Plan, preview, trait_check
from ..conditions import BERSERK, PRONE, RESTRAINTS
from ..rolls import attempt
from ..setting import switches
from ..sheets import person
from ..upkeep import CONVICTION, is_conviction
from .turn import STAND, Turn

_CONVICTION_DIE: Final = 6


def on_own_turn(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    is_held = conditions.has(game, name, *RESTRAINTS) or "aim" in turn.done  # standing is moving
    if conditions.has(game, name, PRONE) and not is_held:
        offer = turn.offer(STAND, "Stand up", "SW-10", _stand, says=f"{name} gets up")
        yield replace(offer, usual=True)
    if conditions.has(game, name, BERSERK) and "calm-down" not in turn.done:
        plan = Plan(trait_check(game, name, "smarts").plus(Term("in a rage", -2)))
        deed, says = partial(_calm_down, plan), f"{name} tries to calm down"
        offer = turn.offer("calm-down", "Calm down", "Berserk", deed, says=says)
        yield replace(offer, preview=lambda knows, _: preview(game, knows, plan))
    for label, is_on in switchable(game, name).items():
        yield Offer(
            "switch-ability",
            f"Switch {'off' if is_on else 'on'} {label}",
            name,
            partial(_switch, name, label, not is_on),
            key=label,
            cite="On request",
            secret=not game.is_open(name),
        )


def at_any_time(game: Game, name: str) -> Iterator[Offer]:
    who = game.characters[name]
    spent = any(map(is_conviction, who.effects))
    if who.counters.get(CONVICTION) and switches(game).conviction and not spent:
        rule, says = partial(_spend_conviction, name), f"{name} spends Conviction"
        secret = not game.is_open(name)
        yield Offer(
            "conviction", "Spend Conviction", name, rule, cite="SW-33", says=says, secret=secret
        )
    if who.points and (allies := bennies.bonded(game, name)):
        fields = (choice("target", "To", allies),)
        rule, secret = partial(_give_benny, name), not game.is_open(name)
        yield Offer("give-benny", "Give a Benny", name, rule, fields=fields, secret=secret)


def _stand(context: Context, name: str, values: Values) -> Rule[None]:
    return conditions.lose(context, name, PRONE)


def _calm_down(plan: Plan, context: Context, name: str, values: Values) -> Rule[None]:
    if (yield from attempt(context, plan)).success:
        yield from conditions.lose(context, name, BERSERK)


@per_cast
def switchable(game: Game, name: str) -> dict[str, bool]:
    """Return each of somebody's on-request abilities, and whether it is switched on."""
    labels = on_sheet(person(game, name), game.abilities).on_request
    active = game.characters[name].effects
    return {label: any(e.kind == SWITCH and e.name == label for e in active) for label in labels}


def switch(context: Context, name: str, label: str, *, on: bool, why: str = "") -> Rule[None]:
    game = context.game
    if on == switchable(game, name).get(label, on):
        return
    if on:
        yield lifetime.give(game, name, Effect(name=label, kind=SWITCH, text="switched on"), why)
        return
    tiring = rule(game, name, "tiring")
    cause = why or "switched off"
    yield from lifetime.remove(game, name, lambda e: e.kind == SWITCH and e.name == label, cause)
    if tiring and tiring.name == label:
        yield from conditions.tire(context, name, "")


def _switch(name: str, label: str, on: bool, context: Context, values: Values) -> Rule[None]:
    return switch(context, name, label, on=on)


def _spend_conviction(name: str, context: Context, values: Values) -> Rule[None]:
    game = context.game
    left = game.character(name).counters[CONVICTION] - 1
    yield from happen.count(game, name, CONVICTION, left or None)
    effect = Effect(
        name=CONVICTION,
        kind="add-die",
        amount=_CONVICTION_DIE,
        rolls=(TRAIT, DAMAGE),
        ends="turn-start",
        through=game.initiative.round + (conditions.status(game, name) != "waiting"),
        text="a d6 on trait and damage rolls, until their next turn starts",
    )
    yield lifetime.give(context.game, name, effect)


def _give_benny(name: str, context: Context, values: Values) -> Rule[None]:
    return bennies.give(context, name, values["target"])
