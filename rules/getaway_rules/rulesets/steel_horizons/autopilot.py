"""Plays for somebody: each action is worth its exact odds times what it does for their side."""

from collections.abc import Iterator, Sequence
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.ruleset import Move, take_the_usual
from getaway_rules.steps import Knows, Offer

from .attacks import UNARMED, arm_for, arms
from .escapes import lead_of
from .parties import driver, drives, is_machine, is_race
from .ranges import CLOSE, EXTREME, gap, quarry_of

_GUESS: Final = 0.4  # the chance that is assumed where the odds are not known
_WORTH_A_BENNY: Final = 0.35  # the least chance at which a failure is rerolled
_NEAREST: Final = 4  # targets that are weighed


def advise(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    by_action = {offer.action: offer for offer in offers}
    if reroll := by_action.get("reroll"):
        wanted = reroll.usual and _chances(reroll, knows, {})[0] >= _WORTH_A_BENNY
        return (reroll if wanted else by_action["keep"]), {}
    name = offers[0].actor
    if name is None or "end-turn" not in by_action:
        return take_the_usual(game, knows, offers)
    for action in ("unshake", "take-wheel", "resume"):
        if action in by_action:
            return by_action[action], {}
    if "cross" in by_action and _would_board(game, name, by_action["cross"].defaults["target"]):
        return by_action["cross"], {}
    best: tuple[float, Move] = (0, (by_action["end-turn"], {}))
    for offer in offers:
        for values, success, raised in _worths(game, name, offer):
            chance, raise_chance = _chances(offer, knows, values)
            if (worth := chance * success + raise_chance * raised) > best[0]:
                best = worth, (offer, values)
    return best[1]


def _chances(offer: Offer, knows: Knows, values: Values) -> tuple[float, float]:
    preview = offer.preview(knows, offer.defaults | values) if offer.preview else None
    if preview is None or preview.odds is None:
        return _GUESS, 0
    # The odds are then those of reaching 4, and the defender has yet to roll.
    share = 0.55 if "rolls against it" in preview.caveat else 1
    return preview.odds.success * share, (preview.odds.raised or 0) * share


def _targets(offer: Offer) -> list[str]:
    return [str(choice.value) for choice in offer.fields[0].choices[:_NEAREST]]


def _would_board(game: Game, name: str, vehicle: str) -> bool:
    side = game.characters[name].side
    return side == "pursuer" != game.vehicles[vehicle].side and not drives(game, name)


def _worths(game: Game, name: str, offer: Offer) -> Iterator[tuple[Values, float, float]]:
    """Ways to take an offer, with the worth of a success and the further worth of a raise."""
    party = game.party_of(name)
    hunting = game.actor(party).side == "pursuer" and not is_race(game)
    match offer.action:
        case "change-position" if hunting:
            bands = gap(game, party, quarry_of(game, party) or party)
            yield {}, bands > CLOSE, bands > CLOSE + 1
        case "change-position":
            yield {}, 1, 1
        case "flee":
            yield {}, max(1, EXTREME - (lead_of(game, party) or 0)), 0
        case "ram" if hunting:
            sound = game.vehicles[party].wounds < 3
            yield from (({"target": t}, 1.6 if sound else 0.2, 0.5) for t in _targets(offer))
        case "force" if hunting:
            for target in _targets(offer):  # a raise also pushes the quarry a band ahead
                yield {"target": target}, 0.3 if is_machine(game, target) else 0.8, -0.3
        case "board" if hunting and game.members(party)[1:]:
            yield {}, 1.2, 0
        case "attack":
            yield from _attacks(game, name, offer)
        case "support" if (
            (ally := driver(game, party)) and ally != name and ally in _targets(offer)
        ):
            yield {"target": ally}, 0.15, 0.1
        case "test":
            if foe := next((t for t in _targets(offer) if drives(game, t)), None):
                yield {"target": foe}, 0.25, 0.3


def _attacks(game: Game, name: str, offer: Offer) -> Iterator[tuple[Values, float, float]]:
    weapons = [str(choice.value) for choice in offer.fields[1].choices]
    armed = [weapon for weapon in weapons if arms(game, name)[weapon].weapon is not UNARMED]
    for target in _targets(offer):
        worth = 0.4 if target in game.vehicles else 0.9 if drives(game, target) else 0.5
        for weapon in armed or weapons:
            values = {"target": target, "weapon": weapon}
            share = 0.3 if arm_for(game, name, values).weapon is UNARMED else 1
            yield values, worth * share, worth * share / 2
