"""Rolling a test (AS-1), with what Edge can do for it (AS-4)."""

from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Die, Modifier, Resolved, Roll, Rolled
from getaway_events.event import EVERYONE, Audience
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count, spell_modifiers
from getaway_rules import happen
from getaway_rules.effects.lifetime import use_up
from getaway_rules.steps import Ask, Context, Knows, Offer, Rule, ask, throw

from .pools import Test, effects_on, has_edge_dice, odds_of, pool, size

EDGE: Final = "Edge"
_HIT: Final = 5
_DICE: Final = {face: Die(6, (face,), counts=face >= _HIT) for face in range(1, 7)}


class Stakes(NamedTuple):
    test: Test
    hits: int
    missed: int


class Reroll(Offer, frozen=True, kw_only=True):
    """The offer of a reroll, with the roll as it stands, for the autopilot to weigh."""

    stakes: Stakes


def pool_roll(what: str, faces: Sequence[int], parts: tuple[Modifier, ...] = ()) -> Roll:
    dice = tuple(_DICE[face] for face in faces)
    hits = sum(die.counts for die in dice)
    return Roll(what=what, dice=dice, total=hits, modifiers=parts, pool=True)


def roll(context: Context, test: Test) -> Rule[int]:
    """Roll a test, offer a reroll for Edge, and return the final hits."""
    name, parts = test.name, pool(context.game, test)
    if test.edge and has_edge_dice(context.game, name):
        yield happen.gain_points(context.game, name, EDGE, -1, "more dice")
    yield from use_up(context, effects_on(context.game, test))
    if test.reasons:
        needed = count(test.threshold or 0, "hit")
        text = f"{name}'s {test.what} needs {needed}: {spell_modifiers(test.reasons)}"
        yield happen.confide(context.game, text, name, *test.secrets_of)
    faces = yield from throw(name, "test", [6] * size(parts), f"for the {test.what}")
    yield _rolled(context.game, test, first := pool_roll(f"for the {test.what}", faces, parts))
    missed = len(faces) - first.total
    if not missed or not context.game.character(name).points:
        return first.total
    private = test.audience != EVERYONE or not context.game.is_open(name)
    options = partial(_reroll_options, test, first.total, missed)
    answer = yield from ask(Ask(name, "reroll", "to keep the roll or spend Edge", options, private))
    if answer.action == "keep":
        return first.total
    yield happen.gain_points(context.game, name, EDGE, -1, "a reroll")
    again = yield from throw(name, "test", [6] * missed, "the dice that missed")
    second = pool_roll(first.what, [*(face for face in faces if face >= _HIT), *again], parts)
    yield _rolled(context.game, test, replace(second, reroll=True))
    return second.total


def passes(context: Context, test: Test) -> Rule[bool]:
    """Roll against the threshold, announce the result, and return whether it succeeded."""
    made = (yield from roll(context, test)) >= (test.threshold or 0)
    yield verdict(context.game, test, "a success" if made else "a failure", made)
    return made


def verdict(game: Game, test: Test, result: str, success: bool | None) -> Resolved:
    return happen.resolved(game, test.name, test.what, result, success)


def _readers(game: Game, test: Test) -> Audience:
    return test.audience if game.is_open(test.name) else game.knowing(test.name)


def _shows_threshold(game: Game, test: Test) -> bool:
    """Return whether everybody who can read the roll may also know its threshold."""
    return game.knowing(test.name, *test.secrets_of) == game.knowing(test.name)


def _rolled(game: Game, test: Test, rolled: Roll) -> Rolled:
    shown = replace(rolled, target=test.threshold if _shows_threshold(game, test) else None)
    return Rolled(test.name, "test", shown, audience=_readers(game, test))


def _reroll_options(test: Test, hits: int, missed: int, game: Game) -> list[Offer]:
    def preview(knows: Knows, values: Values) -> Preview:
        odds = odds_of(test, missed, knows, hits)
        return Preview(roll=f"{count(missed, 'die', 'dice')}, with {in_hand} in hand", odds=odds)

    name, in_hand = test.name, count(hits, "hit")
    can = game.character(name).points > 0
    short = can and _shows_threshold(game, test) and hits < (test.threshold or 0)
    keep = Offer("keep", f"Keep {in_hand}", name, passes=True, usual=not short)
    label = f"Spend Edge to reroll {count(missed, 'miss', 'misses')}"
    stakes = Stakes(test, hits, missed)
    reroll = Reroll("reroll", label, name, usual=short, cite="AS-4", preview=preview, stakes=stakes)
    return [reroll, keep] if can else [keep]
