"""Initiative and the order of turns (AS-6), with waiting and extra passes (AS-7)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.event import EVERYONE
from getaway_events.scene import InitiativeSet, RoundBegan
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.lifetime import use_up
from getaway_rules.effects.matching import Situation
from getaway_rules.fields import choice
from getaway_rules.marks import counted, forget, wipe, worded
from getaway_rules.steps import Context, Offer, Rule, throw

from ..abilities import number, profile, rule, sources
from ..conditions import DISENGAGING, DODGING, has, lift, unhidden
from ..dice import EDGE, pool_roll
from ..effects import modifiers_of
from ..paces import HASTE, PACE
from ..pools import BOXES_BEFORE, size
from ..powers.reactions import react
from ..powers.switches import USED
from ..powers.uses import CHANGED_FOR
from ..sheets import sheet, trait
from . import budget
from .fray import APART, FIGHTS, LOCKED_ON, fighters, score
from .movement import TOWARD, yet_to_declare
from .plans import AIMS_AT, FEINTED, OFF_GUARD
from .reactions import OUTPACED
from .strikes import UNDER_FIRE

MOST_TURNS: Final = 4
TAKEN: Final = "turns-taken"  # a mark: the turns begun in this round
_BOUGHT: Final = "passes-bought"
_AFTER: Final = "waits-for"
NAMING_MARKS: Final = (_AFTER, TOWARD, OUTPACED, FIGHTS, LOCKED_ON, AIMS_AT, FEINTED, UNDER_FIRE)
_OF_ONE_ROUND: Final = (TAKEN, _BOUGHT, _AFTER, BOXES_BEFORE, PACE, HASTE, TOWARD, OUTPACED, USED)


def set_score(name: str, hits: int, why: str = "") -> InitiativeSet:
    return InitiativeSet(name, rank=hits, score=hits, audience=EVERYONE, why=why)


def roll_initiative(context: Context, names: list[str]) -> Rule[None]:
    """Roll initiative for these characters, once each has had the chance to use a power (AS-52).

    Those who win it without rolling come last, since their scores follow from the others'.
    """
    for name in names:
        yield from react(context, name, "initiative")
    first = [name for name in names if rule(context.game, name, "acts-first")]
    for name in (*(name for name in names if name not in first), *first):
        with suppress(GoneError):
            game = context.game
            if game.hidden(name) or name in game.initiative.slots:
                continue
            if name in first:
                others = (n for n in game.initiative.slots if not rule(game, n, "acts-first"))
                hits = max((score(game, other) for other in others), default=0) + 1
                hits += (yield from _roll_score(context, name)) if len(first) > 1 else 0
            else:
                hits = max(0, (yield from _roll_score(context, name)) + number(game, name, "score"))
            yield set_score(name, hits)
            if context.game.mark(name, TAKEN):  # they were hidden after their turn
                yield happen.turn(name, "done")


def _roll_score(context: Context, name: str) -> Rule[int]:
    """Roll for initiative, which is no action: wounds do not hinder it, nor can Edge reroll it."""
    game, known = context.game, profile(context.game, name)
    effects = sources(game, Situation(name=name, rolls=frozenset(["initiative"])))
    parts: tuple[Modifier, ...] = ()
    for which in ("intuition", "agility"):
        parts += (Modifier(which, trait(game, name, which)), *known.attributes[which])
    parts += modifiers_of(effects)
    yield from use_up(context, effects)
    faces = yield from throw(name, "initiative", [6] * size(parts), "for initiative")
    rolled = pool_roll("for initiative", faces, parts)
    yield happen.rolled(context.game, name, "initiative", rolled)
    return rolled.total


def advance(context: Context) -> Rule[bool]:
    """Take one step within the round, and return True when the round is over."""
    game = context.game
    order, able = game.initiative, fighters(game)
    if not order.round:
        return True
    if unrolled := [name for name in able if name not in order.slots]:
        yield from roll_initiative(context, unrolled)
    elif out := [n for n, slot in order.slots.items() if slot.status != "done" and n not in able]:
        for name in out:
            yield from _end_turn(name, context, {})
    elif order.having("acting") or yet_to_declare(game):
        pass
    elif ready := [name for name in order.having("holding") if not _still_waits(game, name)]:
        yield happen.turn(ready[0], "acting")
    elif waiting := order.having("waiting"):
        for name in (name for name in waiting if score(game, name) == score(game, waiting[0])):
            yield from _begin_turn(context, name)
    elif again := [name for name in able if counted(game, name, TAKEN) < turns_of(game, name)]:
        for name in again:
            yield happen.turn(name, "waiting")
    else:
        return True
    return False


def _still_waits(game: Game, name: str) -> bool:
    return worded(game, name, _AFTER) in game.initiative.having("waiting")


def turns_of(game: Game, name: str) -> int:
    """Return the turns that a character has in this round."""
    passes = sheet(game, name).extra_passes + number(game, name, "passes")
    return min(MOST_TURNS, 1 + passes + counted(game, name, _BOUGHT))


def end_round(context: Context) -> Rule[None]:
    for name in unhidden(context.game):
        if has(context.game, name, DISENGAGING):
            yield from happen.mark(context.game, name, APART, True)
            yield from lift(context, name, [DISENGAGING], "now out of reach")
        yield from budget.renew(context, name)
    yield from wipe(context, _OF_ONE_ROUND)


def next_round(context: Context) -> Rule[None]:
    yield from end_round(context)
    yield RoundBegan(context.game.initiative.round + 1, audience=EVERYONE)


def _begin_turn(context: Context, name: str) -> Rule[None]:
    if taken := counted(context.game, name, TAKEN):
        yield happen.narrate(context.game, f"{name} has another pass", name)
        yield from budget.renew(context, name)
    else:
        yield from lift(context, name, [DODGING])
        yield from forget(context, name, [UNDER_FIRE])
    yield from happen.mark(context.game, name, OFF_GUARD, None)
    yield from happen.mark(context.game, name, TAKEN, taken + 1)
    yield happen.turn(name, "acting")


def turn_offers(game: Game, name: str) -> Iterator[Offer]:
    left, mine = budget.left(game, name), score(game, name)
    lower = [other for other in game.initiative.having("waiting") if score(game, other) < mine]
    if lower and left > 0 and game.mark(name, BOXES_BEFORE) is None:
        yield Offer(
            "wait",
            "Wait for somebody slower",
            name,
            partial(_wait, name),
            fields=(choice("after", "Act after", lower, lower[-1]),),
            cite="AS-6",
            says=lambda values: f"{name} waits until after {values['after']}",
        )
    if game.in_play(name) and game.character(name).points and turns_of(game, name) < MOST_TURNS:
        label, buy = "Spend Edge on another pass", partial(_buy_pass, name)
        yield Offer("extra-pass", label, name, buy, cite="AS-4", secret=not game.is_open(name))
    end = partial(_end_turn, name)
    yield Offer("end-turn", "End the turn", name, end, passes=True, usual=left <= 0, cite="AS-7")


def _wait(name: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, name, _AFTER, values["after"])
    yield happen.turn(name, "holding")


def _buy_pass(name: str, context: Context, values: Values) -> Rule[None]:
    yield happen.gain_points(context.game, name, EDGE, -1, "another pass")
    yield from happen.mark(context.game, name, _BOUGHT, counted(context.game, name, _BOUGHT) + 1)


def _end_turn(name: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, name, BOXES_BEFORE, None)
    yield from happen.mark(context.game, name, CHANGED_FOR, None)
    yield happen.turn(name, "done")
