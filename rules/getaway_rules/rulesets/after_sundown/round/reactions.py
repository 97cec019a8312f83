"""What others can do about an attack: Taking One for the Team (AS-17), Diving for Cover (AS-19)."""

from contextlib import suppress
from functools import partial
from typing import Final

from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.marks import counted, listed
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from ..abilities import best
from ..choices import with_test
from ..conditions import COVER, DISENGAGING, has, is_pinned
from ..dice import roll, verdict
from ..pools import Test
from ..settings import Ground, settings
from . import budget
from .fray import engaged, friends, score

COVER_HERE: Final = "cover"  # a mark on the scene: what the GM says that a dive gains
OUTPACED: Final = "outpaced-by"  # a mark: the attackers who are quicker than this round's dive
_DIVING: Final = ("athletics", "stealth")


class Dive(Offer, frozen=True, kw_only=True):
    """The offer of a dive, with whom it is from, for the autopilot to weigh."""

    attacker: str


def take_one(context: Context, attacker: str, target: str) -> Rule[str]:
    """Ask each friend whether to take a parting attack, and return who is now its target."""
    for friend in friends(context.game, target):
        with suppress(GoneError):
            options = partial(_volunteer_options, friend, attacker, target)
            prompt = f"to take the attack for {target} or not"
            if (yield from ask(Ask(friend, "take-one", prompt, options))).action == "take-one":
                return friend
    return target


def _volunteer_options(friend: str, attacker: str, target: str, game: Game) -> list[Offer]:
    free = not is_pinned(game, friend) and not has(game, friend, DISENGAGING)
    if not (free and game.in_play(friend) and engaged(game, friend, attacker)):
        return []
    says = f"{friend} steps in front of {target}"
    return [
        Offer("take-one", f"Take it for {target}", friend, cite="AS-17", says=says),
        Offer("decline", "Stay out of it", friend, passes=True, usual=True),
    ]


def cover_to_hand(game: Game) -> int:
    return counted(game, "", COVER_HERE, settings(game, Ground).cover)


def cover_against(game: Game, target: str, attacker: str) -> int:
    if attacker in listed(game, target, OUTPACED):
        return 0
    return max((COVER.get(condition, 0) for condition in game.actor(target).conditions), default=0)


def catch_up(context: Context, target: str, attacker: str) -> Rule[None]:
    """Make a dive that was too slow for this attack count against the attacker's next."""
    rest = tuple(name for name in listed(context.game, target, OUTPACED) if name != attacker)
    yield from happen.mark(context.game, target, OUTPACED, rest or None)


def dive(context: Context, attacker: str, target: str) -> Rule[None]:
    options = partial(_dive_options, attacker, target)
    answer = yield from ask(Ask(target, "dive", "to dive for cover or not", options))
    if answer.action != "dive":
        return
    test = _dive_test(context.game, attacker, target).chosen(answer.values)
    gained = next(name for name, worth in COVER.items() if worth == cover_to_hand(context.game))
    yield from budget.spend(context, target, budget.SIMPLE)
    hits = yield from roll(context, test)
    game = context.game
    in_time = hits > score(game, attacker)
    yield verdict(game, test, "in time" if in_time else "too slow for this attack", in_time)
    bar = max(hits, score(game, attacker))
    quicker = tuple(name for name in game.initiative.order if score(game, name) >= bar)
    yield from happen.mark(game, target, OUTPACED, quicker or None)
    yield from happen.condition(context.game, target, gained, on=True)


def _dive_test(game: Game, attacker: str, target: str) -> Test:
    traits = "agility", best(game, target, *_DIVING)
    return Test(target, "dive", traits, threshold=score(game, attacker) + 1)


def _dive_options(attacker: str, target: str, game: Game) -> list[Offer]:
    if target not in game.characters or is_pinned(game, target) or has(game, target, *COVER):
        return []
    if not cover_to_hand(game) or not budget.can_borrow(game, target):
        return []
    cost = "a Simple Action" + ("" if budget.left(game, target) > 0 else " of the next turn")
    says = f"{target} dives for cover"
    label = f"Dive for cover, for {cost}"
    offer = Dive("dive", label, target, cite="AS-19", says=says, attacker=attacker)
    return [
        with_test(game, _dive_test(game, attacker, target), offer, skills=_DIVING),
        Offer("decline", "Stand and face it", target, passes=True, usual=True),
    ]
