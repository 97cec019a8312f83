"""What a group does together besides attacking: its maneuvers are one group roll (SW-5, SW-6)."""

from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.event import GM_ONLY
from getaway_events.scene import Marked
from getaway_projections.folds import evolve
from getaway_projections.game import INCAPACITATED, Game, GoneError
from getaway_rules import happen
from getaway_rules.steps import Context, Offer, Rule

from .. import conditions, turns
from ..actions.turn import MOVE, STAND, done
from ..checks import GROUP_ROLL
from ..parties import drives
from .members import SingleOffers, fitted, group_of, hand_to, is_waiting, offer_of
from .unasked import folded, unasked

_ROLLED_AS_ONE: Final = ("change-position", "flee")
_DONE_BY_EACH: Final = (
    MOVE, STAND, "defend", "evade", "hold-steady", "hold", "surrender", "give-up"
)  # fmt: skip
SHARED: Final = (*_ROLLED_AS_ONE, *_DONE_BY_EACH)


def _followers(game: Game, leader: str, members: list[str]) -> list[str]:
    """Return the members who stand where the leader does, and are as free to move."""
    places = game.scene.places

    def is_in_step(name: str) -> bool:
        party = game.party_of(name)
        is_free = conditions.can_act(game, name) and (
            party != name or conditions.can_move(game, name)
        )
        is_level = places.get(party) == places.get(game.party_of(leader))
        return (
            is_free and is_level and drives(game, name) and done(game, name) == done(game, leader)
        )

    return [
        name for name in members if name != leader and is_waiting(game, name) and is_in_step(name)
    ]


def _rolling_for_all(single: SingleOffers, game: Game, offer: Offer) -> Offer:
    """Return a maneuver as it is for somebody who rolls it with the group's Wild Die."""
    name = str(offer.actor)
    leading = evolve(game, Marked(name, GROUP_ROLL, True, audience=GM_ONLY))
    return offer_of(single, leading, name, offer.action, offer.key) or offer


def for_all(single: SingleOffers, game: Game, members: list[str], offer: Offer) -> Offer:
    """Return the acting member's offer as one that every member takes who can."""
    leader, group = members[0], group_of(game, members[0])
    if offer.action in _ROLLED_AS_ONE and _followers(game, leader, members):
        offer = _rolling_for_all(single, game, offer)
    said = offer.says

    def says(values: Values) -> str:
        sentence = said if isinstance(said, str) else said(values)
        return sentence and f"{sentence}, with the rest of {group}"

    rule = partial(_take_with_all, single, members, offer.action, offer.key)
    return replace(offer, rule=rule, says=says if members[1:] else said)


def _take_with_all(
    single: SingleOffers,
    members: list[str],
    action: str,
    key: str,
    context: Context,
    values: Values,
) -> Rule[None]:
    left = [*members]
    while left:
        name = left.pop(0)
        with suppress(GoneError):  # the GM can take one away, and the others still go
            if not is_waiting(context.game, name):
                continue
            yield from unasked(context, hand_to(context, name))
            game = context.game
            if (offer := offer_of(single, game, name, action, key)) is None:
                continue
            followers = _followers(game, name, left) if action in _ROLLED_AS_ONE else []
            left = [each for each in left if each not in followers]
            offer = _rolling_for_all(single, game, offer) if followers else offer
            deed = unasked(context, offer.rule(context, fitted(offer, values)))
            yield from deed if name == members[0] else folded(deed, members, [])
            yield from _follow(context, name, followers)


def _follow(context: Context, leader: str, followers: list[str]) -> Rule[None]:
    """Give the followers the leader's result, at the same cost in actions."""
    game, lead = context.game, context.game.party_of(leader)
    for name in filter(game.in_play, followers if lead in game.scene.places else ()):
        for key in (turns.TURN, turns.DECLARED, turns.USED):
            yield from happen.mark(game, name, key, game.mark(leader, key))
        yield from happen.move(game, game.party_of(name), game.scene.places[lead])
        if game.scene.fates.get(lead) and not conditions.has(game, leader, INCAPACITATED):
            yield from happen.fate(game, game.party_of(name), game.scene.fates[lead])
