"""Adds the turns of groups to any kind of scene, by way of its offers and its flow of turns."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.memo import per_cast
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Offer, Rule

from .. import conditions, turns
from ..actions.turn import Turn
from ..parties import drives
from .attacks import attack_offer, end_all
from .members import ALONE, SingleOffers, group_of, hand_to, in_turn, is_waiting, with_status
from .moves import SHARED, for_all
from .unasked import unasked

ACT_ALONE: Final = "act-alone"
_OFF_HOLD: Final = ("resume", "interrupt", "end-turn")
_AT_ANY_TIME: Final = ("unshake",)


def with_groups(kind: SceneKind) -> SceneKind:
    offers, advance = partial(_offers, kind.offers), partial(_advance, kind.advance)
    return dataclasses.replace(kind, offers=offers, advance=advance)


@per_cast
def _has_groups(game: Game) -> bool:
    return any(who.group for who in game.characters.values())


def _advance(advance: Callable[[Context], Rule[None]], context: Context) -> Rule[None]:
    if not _has_groups(game := context.game):
        yield from advance(context)
        return
    yield from unasked(context, advance(context))
    if context.game is game and (members := in_turn(game)):
        yield from unasked(context, _open_turns(context, members))


def _open_turns(context: Context, members: list[str]) -> Rule[None]:
    """Begin every member's turn, with its recovery rolls, and put the readiest one in front."""
    for name in members:
        if context.game.mark(name, turns.TURN) is None and is_waiting(context.game, name):
            yield from hand_to(context, name)
    game = context.game

    def readiness(name: str) -> tuple[bool, bool]:
        is_able = conditions.can_act(game, name) and Turn(game, name).has_action
        return is_able, is_able and name in game.rides and drives(game, name)

    if waiting := [name for name in game.initiative.slots if name in members]:
        yield from hand_to(context, max(waiting, key=readiness))


def _offers(single: SingleOffers, game: Game) -> Iterator[Offer]:
    if not _has_groups(game):
        yield from single(game)
        return
    members, offers = in_turn(game), list(single(game))
    own = [o for o in offers if members and o.actor == members[0] and o.action not in _AT_ANY_TIME]
    if any(offer.action == "end-turn" for offer in own):
        yield from _for_the_group(single, game, members, own)
    else:  # the scene wants something settled before the turn is played
        own = []
    for offer in offers:
        name = str(offer.actor)
        if not group_of(game, name) or conditions.status(game, name) != "holding":
            yield from () if any(offer is each for each in own) else [offer]
        elif offer.action not in _OFF_HOLD:
            yield offer
        elif (holding := with_status(game, name, "holding")) == _in_order(game, holding):
            yield replace(offer, rule=partial(_off_hold, offer, holding))


def _in_order(game: Game, names: list[str]) -> list[str]:
    return [name for name in game.initiative.slots if name in names]


def _for_the_group(
    single: SingleOffers, game: Game, members: list[str], own: list[Offer]
) -> Iterator[Offer]:
    """Yield the group's offers. A maneuver that is usual stays so, and otherwise the attack is."""
    leader = members[0]
    shared = [for_all(single, game, members, offer) for offer in own if offer.action in SHARED]
    attacks = list(attack_offer(single, game, members))
    maneuver = next((o for o in shared if o.usual and (o.preview or not attacks)), None)
    usual = maneuver or next(iter(attacks), None)
    yield from (replace(offer, usual=offer is usual) for offer in (*attacks, *shared))
    who = choice("target", "Who", members)
    yield Offer(ACT_ALONE, "Play one alone", leader, _act_alone, fields=(who,), cite="SW-6")
    label = f"End the turn of all {len(members)}" if members[1:] else "End the turn"
    yield Offer("end-turn", label, leader, partial(end_all, members), passes=True, usual=not usual)


def _act_alone(context: Context, values: Values) -> Rule[None]:
    yield from hand_to(context, values["target"])
    yield from turns.use(context, values["target"], ALONE)


def _off_hold(offer: Offer, holding: list[str], context: Context, values: Values) -> Rule[None]:
    """Bring a whole group off Hold with its first member."""
    if offer.passes:
        yield from end_all(holding, context, values)
        return
    yield from unasked(context, offer.rule(context, values))
    for name in holding:
        if conditions.status(context.game, name) == "holding":
            yield happen.turn(name, "waiting")
