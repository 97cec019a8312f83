"""The autopilot, which chooses for one actor from exact odds and only what that actor may know."""

from collections.abc import Callable, Sequence
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.marks import counted
from getaway_rules.ruleset import Move, take_the_usual
from getaway_rules.steps import Knows, Offer

from ..chase.leads import pursuers, quarry_of
from ..dice import Reroll
from ..hiding import HITS, SEARCHED, base_time
from ..round.movement import parked
from ..settings import SHORT_CHASE
from ..sheets import trait
from .chases import long_stunt, short_stunt

# A tactic returns the values to take an offer with, or None to try the next tactic.
Tactic = Callable[[Game, Knows, Offer, str], Values | None]

_SAFE_ENOUGH: Final = {"quarry": 0.9, "pursuer": 0.75}
_PATIENCE: Final = 2  # a seeker gives up after this many times the base time


def _chance(knows: Knows, offer: Offer, values: Values) -> float:
    """Return an offer's chance of success, or 0.5 if this actor may not know the odds."""
    preview = offer.preview(knows, offer.defaults | values) if offer.preview else None
    return preview.odds.success if preview and preview.odds else 0.5


def _always(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    return {}


def _stunt(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    choose = short_stunt if game.scene.kind == SHORT_CHASE else long_stunt
    threshold = choose(game, knows, game.party_of(name))
    return {"threshold": threshold} if threshold else None


def _go_faster(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Go faster only in a short chase, where it can decide the result and a stunt may follow.

    In a fight it would waste a turn.
    """
    return {} if game.scene.kind == SHORT_CHASE else None


def _match(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Match a stunt, with Edge if the odds are poor.

    With no chance at all, concede: a hopeless match only adds a wipe-out to the loss.
    """
    values = {"edge": True} if "edge" in offer.defaults and _chance(knows, offer, {}) < 0.2 else {}
    return values if _chance(knows, offer, values) else None


def _reroll(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Reroll a failure that can still succeed, or a poor roll where more hits may matter."""
    if not isinstance(offer, Reroll) or not _chance(knows, offer, {}):
        return None
    test, hits, missed = offer.stakes
    if test.rival_hits is not None:
        poor = hits <= (test.rival_hits or missed)
    else:
        open_ended = test.threshold is None or not all(map(knows, test.secrets_of))
        poor = open_ended and 2 * hits <= missed  # no better than average
    return {} if offer.usual or poor else None


def _attack(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Attack the standing character who is likeliest to be hit."""
    named = (str(choice.value) for choice in offer.fields[0].choices)
    standing = [n for n in named if n in game.characters and game.in_play(n)]
    aims = [{"target": target} for target in standing]
    return max(aims, key=lambda aim: _chance(knows, offer, aim), default=None)


def _make_for_a_car(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    cars = [vehicle for vehicle in parked(game) if game.vehicle(vehicle).side == "quarry"]
    return {"toward": cars[0], "pace": "rapid-jog"} if cars else None


def _get_in(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    return {} if game.character(name).side == "quarry" else None


def _take_wheel(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    driver = game.driver(game.party_of(name))
    return None if driver and game.in_play(driver) else {}


def _pit(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    return {"threshold": 2} if _chance(knows, offer, {"threshold": 2}) > 0.75 else None


def _drive(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Drive as fast as is safe enough in a chase, and otherwise at the safe speed."""
    party, speed = game.party_of(name), offer.fields[0]
    if not (quarry_of(game, party) or pursuers(game, party)):
        return {}
    slow, fast = speed.default, speed.max or speed.default
    while slow < fast:
        middle = (slow + fast + 1) // 2
        safe = _chance(knows, offer, {"speed": middle}) >= _SAFE_ENOUGH[game.actor(party).side]
        slow, fast = (middle, fast) if safe else (slow, middle - 1)
    return {"speed": slow}


def _seek(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    searched = counted(game, game.party_of(name), SEARCHED)
    return {} if searched < _PATIENCE * base_time(game) else None


def _sneak(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Sneak out when the hiding place is poor, and sneaking is likely to go better."""
    dice = trait(game, name, "agility") + trait(game, name, "stealth")
    return {} if counted(game, game.party_of(name), HITS) < min(2, dice / 3) else None


# In order of preference.
_TACTICS: Final[dict[str, Tactic]] = {
    "reroll": _reroll,
    "match": _match,
    "go-faster": _go_faster,
    "stunt": _stunt,
    "untangle": _always,
    "stand-up": _always,
    "bolt": _always,
    "take-wheel": _take_wheel,
    "start-engine": _always,
    "get-in": _get_in,
    "assist": _always,
    "pit": _pit,
    "attack": _attack,
    "declare-move": _make_for_a_car,
    "drive": _drive,
    "jump-on": _always,
    "hide": _always,
    "seek": _seek,
    "sneak": _sneak,
}


def advise(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    by_action = {offer.action: offer for offer in offers}
    for action, tactic in _TACTICS.items():
        offer = by_action.get(action)
        values = tactic(game, knows, offer, offer.actor) if offer and offer.actor else None
        if offer and values is not None:
            return offer, values
    return take_the_usual(game, knows, [offer for offer in offers if offer.passes] or offers)
