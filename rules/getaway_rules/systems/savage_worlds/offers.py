"""All that may be done between actions: by whoever is up, and by the others out of turn."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Context, Offer, Rule

from . import bennies, cards, checks, conditions, turns
from .actions import first_aid, free, grapples, melee, opposed_tests, support
from .actions.feats import other_offer
from .actions.turn import Turn, done
from .attacks import offers as attacks
from .checks import Plan, trait_check
from .conditions import SHAKEN
from .parties import BOUND, STUNNED, are_foes
from .powers import recovery
from .powers.cast import cast_offer
from .rolls import contest
from .setting import is_fight
from .sheets import is_wild_card
from .turns import CUED


class OwnOffers(NamedTuple):
    """What a ruleset adds to the offers of somebody's turn."""

    actions: Callable[[Turn], Iterable[Offer]]  # for one who has an action left, and is not Bound
    free: Callable[[Turn], Iterable[Offer]]  # for anybody who is not Stunned, even if Shaken


def offers(own: OwnOffers, game: Game) -> Iterator[Offer]:
    up = turns.acting(game)
    if up in game.characters:
        yield from _own_turn(own, Turn(game, up))
    slots = game.initiative.slots
    # Another card is bought after the deal, before anybody has acted.
    untouched = not any(slot.status == "done" or done(game, n) for n, slot in slots.items())
    for name, slot in slots.items():
        if name not in game.characters:
            continue
        if conditions.has(game, name, SHAKEN) and bennies.can_spend(game, name):
            rule = partial(_unshake, name)
            yield Offer("unshake", "End Shaken for a Benny", name, rule, cite="SH-3")
        yield from free.at_any_time(game, name)
        if slot.status in ("acting", "holding"):
            yield from recovery.recharge_offers(game, name)
        if slot.status == "holding":
            yield from _from_hold(game, name, up)
        elif untouched and _can_buy_card(game, name):
            rule = partial(_redraw, name)
            yield Offer("redraw", "Draw another card for a Benny", name, rule, cite="SH-3")


def _own_turn(own: OwnOffers, turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    able, bound = conditions.can_act(game, name), conditions.has(game, name, BOUND)
    free_to_act = able and turn.has_action
    if free_to_act and not bound:
        yield from own.actions(turn)
        yield from first_aid.offers(turn)
        yield from attacks.action_offers(turn)
        yield from cast_offer(turn)
        yield from recovery.wake_offer(turn)
        yield from melee.defend_offer(turn)
    if free_to_act:
        yield from grapples.offers(turn)
        yield from opposed_tests.offers(turn)
        yield from support.offers(turn)
        yield other_offer(turn)
    if able and not bound:
        yield from attacks.second_hand_offer(turn)
    if free_to_act and not turn.done:
        rule, says = partial(_hold, name), f"{name} goes on Hold"
        yield Offer("hold", "Go on Hold", name, rule, cite="SH-7", says=says)
    if not conditions.has(game, name, STUNNED):
        yield from free.on_own_turn(turn)
        yield from () if is_fight(game) else melee.moves_in_a_chase(turn)
        yield from own.free(turn)
    yield _end_turn(name, usual=not free_to_act)


def _end_turn(name: str, *, usual: bool) -> Offer:
    return Offer("end-turn", "End the turn", name, partial(_end, name), passes=True, usual=usual)


def _end(name: str, context: Context, values: Values) -> Rule[None]:
    return turns.end_turn(context, name)


def _hold(name: str, context: Context, values: Values) -> Rule[None]:
    yield happen.turn(name, "holding")


def _from_hold(game: Game, name: str, up: str | None) -> Iterator[Offer]:
    label = f"Act after {up}" if up else "Act now"
    says = f"{name} comes off Hold"
    yield Offer("resume", label, name, partial(_cue, name), usual=not up, cite="SH-7", says=says)
    if up is None:
        yield _end_turn(name, usual=False)
        return
    plan = None
    if are_foes(game, name, up) and not cards.has_joker(game, name):
        plan = Plan(
            trait_check(game, name, "athletics"),
            defender=trait_check(game, up, "athletics", "resist"),
        )
    yield Offer(
        "interrupt",
        f"Interrupt {up}",
        name,
        partial(_interrupt, name, up, plan),
        cite="SH-7",
        says=f"{name} {'tries to interrupt' if plan else 'cuts in ahead of'} {up}",
        preview=lambda knows, _: checks.preview(game, knows, plan) if plan else None,
    )


def _cue(name: str, context: Context, values: Values) -> Rule[None]:
    yield happen.turn(name, "waiting")
    yield from happen.mark(context.game, name, CUED, True)


def _interrupt(
    name: str, up: str, plan: Plan | None, context: Context, values: Values
) -> Rule[None]:
    """Try to act before whoever is up. The loser of the roll goes straight after the winner."""
    yield from _cue(name, context, values)
    if plan and not (yield from contest(context, plan, "interruption")).won:
        return
    if turns.acting(context.game) == up:
        yield from _cue(up, context, values)
        yield from turns.begin_turn(context, name)


def _unshake(name: str, context: Context, values: Values) -> Rule[None]:
    yield from bennies.spend(context, name, "ending Shaken")
    yield from conditions.lose(context, name, SHAKEN)


def _can_buy_card(game: Game, name: str) -> bool:
    beatable = cards.card_of(game, name) != cards.JOKER
    return beatable and is_wild_card(game, name) and bennies.can_spend(game, name)


def _redraw(name: str, context: Context, values: Values) -> Rule[None]:
    yield from cards.buy_card(context, name)
    yield from turns.give_way(context)
