"""The autopilot's turn as a driver: a free move, a stance, and the action that is worth most."""

from collections.abc import Iterator, Sequence

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.ruleset import Move
from getaway_rules.steps import Knows, Offer
from getaway_rules.systems.savage_worlds import autopilot as core
from getaway_rules.systems.savage_worlds.actions.turn import AS_ACTION
from getaway_rules.systems.savage_worlds.attacks.arms import arms
from getaway_rules.systems.savage_worlds.autopilot import Worth, targets_of
from getaway_rules.systems.savage_worlds.chases.advice import can_afford_a_ram, crossing
from getaway_rules.systems.savage_worlds.parties import able, is_machine, is_race

from . import row
from .maneuvers import FLEEING_GAP, cards_wanted, is_hunting


def advise(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    """Choose the turn's action, and take the free maneuvers that go with it first."""
    if cross := crossing(game, offers):
        return cross, {}
    best = core.advise(_worths, game, knows, offers)
    own, (offer, values) = {each.action: each for each in offers}, best
    if offer.actor is None or values.get(AS_ACTION):
        return best
    wanted = cards_wanted(game, game.party_of(offer.actor))
    if wanted and (move := own.get("change-position" if wanted > 0 else "drop-back")):
        return move, {}
    if "evade" in own and (stance := _stance(game, knows, own, offer)):
        return stance
    return best


def _stance(game: Game, knows: Knows, own: dict[str, Offer], action: Offer) -> Move | None:
    """Hold steady for those who will shoot, and otherwise Evade, with an action if one is spare."""
    name = str(action.actor)
    party = game.party_of(name)
    mates = (mate for mate in able(game, party) if mate != name)
    if action.action == "attack" or any(_may_shoot(game, knows, mate) for mate in mates):
        return own["hold-steady"], {}
    is_spare = action.passes and AS_ACTION in own["evade"].defaults
    harder: Values = {AS_ACTION: True} if is_spare else {}
    return own["evade"], harder


def _may_shoot(game: Game, knows: Knows, name: str) -> bool:
    return not knows(name) or any(arm.weapon.is_ranged for arm in arms(game, name).values())


def _worths(game: Game, name: str, offer: Offer) -> Iterator[Worth]:
    party = game.party_of(name)
    hunting = is_hunting(game, party)
    match offer.action:
        case "change-position" if AS_ACTION in offer.defaults:
            worth = _worth_of_pressing(game, party)
            yield {AS_ACTION: True}, worth, worth
        case "flee":
            yield {}, 5, 0
        case "ram" if hunting and can_afford_a_ram(game, party):
            yield from (({"target": target}, 1.6, 0.5) for target in targets_of(offer))
        case "force":
            for target in targets_of(offer):
                yield {"target": target}, 0.3, 0.7 if is_machine(game, target) else 0.3
        case "board" if hunting and game.members(party)[1:]:
            yield {}, 1.2, 0


def _worth_of_pressing(game: Game, party: str) -> float:
    """Return the worth of spending the action on +2, where the move may make a better use of it."""
    gap = row.to_nearest_rival(game, party) or 0
    if is_race(game):
        return 0.6
    if is_hunting(game, party):
        return 0 if gap <= 1 else 0.25 if gap == 2 else 0.6
    return 0 if abs(gap) >= FLEEING_GAP - 1 else 0.4
