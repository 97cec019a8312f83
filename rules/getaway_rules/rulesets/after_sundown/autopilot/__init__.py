"""The autopilot, which chooses for one actor from exact odds and only what that actor may know."""

from collections.abc import Callable, Sequence
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.marks import counted
from getaway_rules.ruleset import Move, take_the_usual
from getaway_rules.steps import Knows, Offer

from ..chase.leads import pursuers, quarry_of
from ..chase.stunts import THRESHOLDS
from ..dice import Reroll
from ..effects import SITUATIONAL
from ..hiding import HITS, SEARCHED, base_time
from ..pools import Test, dice_in
from ..powers.reactions import Reaction
from ..powers.uses import has_turns, is_chase
from ..powers.veils import hits_to_find
from ..round.movement import parked
from ..round.reactions import Dive
from ..settings import SHORT_CHASE
from .chases import long_stunt, short_stunt
from .estimates import believed
from .fights import Outlook, dive, weigh_moves
from .powers import prepare, weigh_powers

# A tactic returns the values to take an offer with, or None to try the next tactic.
Tactic = Callable[[Game, Knows, Offer, str], Values | None]

_SAFE_ENOUGH: Final = {"quarry": 0.9, "pursuer": 0.75}
_FIGHTING: Final = frozenset(("attack", "abduct", "dodge", "dive", "search", "activate"))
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
    if not threshold or SITUATIONAL not in offer.defaults:
        return {"threshold": threshold} if threshold else None
    # Where a power makes the stunt easier, announce the hardest that is still as likely.
    likely, own = _chance(knows, offer, {"threshold": threshold}), {SITUATIONAL: True}
    harder = (n for n in THRESHOLDS if _chance(knows, offer, own | {"threshold": n}) >= likely)
    return own | {"threshold": max(harder, default=threshold)}


def _go_faster(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Go faster only in a short chase, where it can decide the result and a stunt may follow.

    In a fight it would waste a turn.
    """
    return {} if game.scene.kind == SHORT_CHASE else None


def _match(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    """Match a stunt, with Edge if the odds are poor.

    With no chance at all, concede: a hopeless match only adds a wipe-out to the loss.
    """
    values = {SITUATIONAL: True} if SITUATIONAL in offer.defaults else {}
    if "edge" in offer.defaults and _chance(knows, offer, values) < 0.2:
        values["edge"] = True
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


def _bolt(game: Game, knows: Knows, offer: Offer, name: str) -> Values | None:
    return {} if Outlook(believed(game, knows), name).wants_out else None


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
    dice = dice_in(game, Test(name, "sneak", ("agility", "stealth")))
    hidden = max(counted(game, game.party_of(name), HITS), hits_to_find(game, name))
    return {} if hidden < min(2, dice / 3) else None


# In order of preference.
_TACTICS: Final[dict[str, Tactic]] = {
    "reroll": _reroll,
    "match": _match,
    "go-faster": _go_faster,
    "stunt": _stunt,
    "untangle": _always,
    "stand-up": _always,
    "bolt": _bolt,
    "take-wheel": _take_wheel,
    "start-engine": _always,
    "get-in": _get_in,
    "assist": _always,
    "pit": _pit,
    "curse": _always,
    "trade": _always,
    "declare-move": _make_for_a_car,
    "drive": _drive,
    "jump-on": _always,
    "hide": _always,
    "seek": _seek,
    "sneak": _sneak,
}


def _fight(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move | None:
    """Choose the move of a fight that is worth most, if any is worth something."""
    if not (moves := [offer for offer in offers if offer.action in _FIGHTING]):
        return None
    outlook = Outlook(believed(game, knows), str(moves[0].actor))
    if isinstance(moves[0], Dive):
        return dive(outlook, moves[0])
    weighed = [*weigh_moves(outlook, moves)]
    for offer in (each for each in moves if each.action == "activate"):
        weighed += () if isinstance(offer, Reaction) else weigh_powers(outlook, offer)
    worth, offer, values = max(weighed, key=lambda each: each[0], default=(0, moves[0], {}))
    return (offer, values) if worth > 0 else None


def advise(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    by_action = {offer.action: offer for offer in offers}
    in_a_fight = has_turns(game) and not is_chase(game)
    powers = by_action.get("activate")
    if powers and (move := prepare(game, powers, in_a_fight=in_a_fight)):
        return move
    for action, tactic in _TACTICS.items():
        offer = by_action.get(action)
        values = tactic(game, knows, offer, offer.actor) if offer and offer.actor else None
        if offer and values is not None:
            return offer, values
    if in_a_fight and (move := _fight(game, knows, offers)):
        return move
    return take_the_usual(game, knows, [offer for offer in offers if offer.passes] or offers)
