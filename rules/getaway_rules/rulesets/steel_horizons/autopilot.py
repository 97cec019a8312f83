"""Plays for somebody: each action is worth its exact odds times what it does for their side."""

from collections.abc import Iterator, Sequence
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.ruleset import Move, take_the_usual
from getaway_rules.steps import Knows, Offer

from .attacks import UNARMED, arms
from .checks import UNOPPOSED
from .damage import WOUNDS_BORNE
from .escapes import lead_of
from .parties import driver, drives, is_machine, is_race
from .ranges import CLOSE, EXTREME, SHORT, gap, quarry_of

_GUESS: Final = 0.4  # the chance that is assumed where the odds are not known
_WORTH_A_BENNY: Final = 0.35  # the least chance at which a failure is rerolled

# Values for an offer, with the worth of a success and the further worth of a raise.
_Worth = tuple[Values, float, float]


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
            if success + raised <= best[0]:  # not even if it were certain
                continue
            chance, raise_chance = _chances(offer, knows, values)
            if (worth := chance * success + raise_chance * raised) > best[0]:
                best = worth, (offer, values)
    return best[1]


def _chances(offer: Offer, knows: Knows, values: Values) -> tuple[float, float]:
    preview = offer.preview(knows, offer.defaults | values) if offer.preview else None
    if preview is None or preview.odds is None:
        return _GUESS, 0
    # The odds are then those of reaching 4, and the defender has yet to roll.
    share = 0.55 if preview.caveat.endswith(UNOPPOSED) else 1
    return preview.odds.success * share, (preview.odds.raised or 0) * share


def _targets(offer: Offer) -> list[str]:
    return [str(choice.value) for choice in offer.fields[0].choices]


def _nearest_driver(game: Game, offer: Offer) -> str | None:
    return next((t for t in _targets(offer) if t in game.characters and drives(game, t)), None)


def _would_board(game: Game, name: str, vehicle: str) -> bool:
    side = game.characters[name].side
    return side == "pursuer" != game.vehicles[vehicle].side and not drives(game, name)


def _worths(game: Game, name: str, offer: Offer) -> Iterator[_Worth]:
    party = game.party_of(name)
    hunting = game.actor(party).side == "pursuer" and not is_race(game)
    match offer.action:
        case "change-position" if hunting:
            yield from _pursuits(game, party, offer)
        case "change-position":
            yield {}, 1, 1
        case "flee":
            yield {}, max(1, EXTREME - (lead_of(game, party) or 0)), 0
        case "ram" if hunting:
            sound = _can_afford_a_ram(game, party)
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
            if foe := _nearest_driver(game, offer):
                yield {"target": foe}, 0.25, 0.3


def _can_afford_a_ram(game: Game, party: str) -> bool:
    return is_machine(game, party) and game.vehicles[party].wounds < WOUNDS_BORNE


def _pursuits(game: Game, party: str, offer: Offer) -> Iterator[_Worth]:
    bands = gap(game, party, quarry_of(game, party) or party)
    if bands > CLOSE:
        yield {}, 1, bands > SHORT
    # The quarry will have moved on by the next turn, so closing and ramming go best together.
    if bands == SHORT and "actions" in offer.defaults and _can_afford_a_ram(game, party):
        yield {"actions": 2}, 1.5, 0


def _attacks(game: Game, name: str, offer: Offer) -> Iterator[_Worth]:
    """The nearest driver is the best target. Failing one, whatever is nearest will do."""
    target = _nearest_driver(game, offer) or offer.defaults["target"]
    worth = 0.4 if target in game.vehicles else 0.9 if drives(game, target) else 0.5
    bands = gap(game, name, target)
    for key, arm in arms(game, name).items():
        if arm.reaches(bands):
            share = worth * (0.3 if arm.weapon is UNARMED else 1)
            yield {"target": target, "weapon": key}, share, share / 2
