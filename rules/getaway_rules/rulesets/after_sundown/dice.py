"""Rolling a test (AS-1), with what Edge can do for it (AS-4)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Die, Modifier, Resolved, Roll, Rolled
from getaway_events.event import EVERYONE, GM_ONLY, Audience
from getaway_events.scene import Narrated
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count, spell_modifiers
from getaway_rules import happen
from getaway_rules.effects.lifetime import remove, use_up
from getaway_rules.steps import Ask, Context, Knows, Offer, Rule, ask, throw

from .abilities import rule
from .pools import Test, eased, effects_on, has_edge_dice, odds_of, pool, revealed, size, sure_hits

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
    """Roll a test, offer a reroll for Edge and one for a curse, and return the final hits."""
    name, parts, sure = test.name, pool(context.game, test), sure_hits(context.game, test)
    if test.edge and has_edge_dice(context.game, name):
        yield happen.gain_points(context.game, name, EDGE, -1, "more dice")
    yield from use_up(context, effects_on(context.game, test))
    yield from _explanations(context.game, test, sure)
    faces = yield from throw(name, "test", [6] * size(parts), f"for the {test.what}")
    yield _rolled(context.game, test, rolled := pool_roll(f"for the {test.what}", faces, parts))
    missed = len(faces) - rolled.total
    if missed and context.game.character(name).points:
        private = test.audience != EVERYONE or not context.game.is_open(name)
        options = partial(_reroll_options, test, rolled.total + sure, missed)
        prompt = "to keep the roll or spend Edge"
        if (yield from ask(Ask(name, "reroll", prompt, options, private))).action != "keep":
            yield happen.gain_points(context.game, name, EDGE, -1, "a reroll")
            rolled = yield from _roll_again(context, test, rolled, hits=False)
    if (yield from _is_cursed(context, test, rolled.total)):
        rolled = yield from _roll_again(context, test, rolled, hits=True)
    return rolled.total + sure


def _explanations(game: Game, test: Test, sure: int) -> Iterator[Narrated]:
    """Tell the threshold as far as it is known, and the GM the rest."""

    def needs(test: Test) -> str:
        needed = count(test.threshold or 0, "hit")
        return f"{test.name}'s {test.what} needs {needed}: {spell_modifiers(test.reasons)}"

    if test.reasons:
        yield happen.confide(game, needs(test), test.name, *test.secrets_of)
    if test.secret_reasons:
        yield Narrated(f"With what is secret, {needs(revealed(test))}", audience=GM_ONLY)
    if sure:
        yield happen.confide(game, f"{test.name} has {count(sure, 'sure hit')} as well", test.name)


def _roll_again(context: Context, test: Test, rolled: Roll, *, hits: bool) -> Rule[Roll]:
    """Roll again the dice that hit, or those that missed."""
    kept = [die.faces[0] for die in rolled.dice if die.counts != hits]
    what = f"the dice that {'hit' if hits else 'missed'}"
    again = yield from throw(test.name, "test", [6] * (len(rolled.dice) - len(kept)), what)
    second = replace(pool_roll(rolled.what, kept + again, rolled.modifiers), reroll=True)
    yield _rolled(context.game, test, second)
    return second


def _is_cursed(context: Context, test: Test, hits: int) -> Rule[bool]:
    """Ask whoever has cursed the roller whether to spend the curse on this test (AS-56)."""

    def options(game: Game) -> list[Offer]:
        if not game.in_play(user) or (game.is_open(name) and not hits):
            return []
        made = f"the {count(hits, 'hit')}" if game.is_open(name) else "the hits"
        label, says = f"Make {name} reroll {made} of the {test.what}", f"{user} calls in the curse"
        return [
            Offer("curse", label, user, cite="AS-56", says=says),
            Offer("decline", "Save the curse", user, passes=True, usual=True),
        ]

    name = test.name
    if (curse := rule(context.game, name, "cursed")) is None or test.audience != EVERYONE:
        return False
    user = curse.source
    with suppress(GoneError):
        private = not context.game.is_open(user)
        answer = yield from ask(Ask(user, "curse", "to call in a curse or not", options, private))
        if answer.action == "curse":
            yield from remove(context.game, name, lambda effect: effect.name == curse.name)
            return True
    return False


def passes(context: Context, test: Test) -> Rule[bool]:
    """Roll against the threshold, announce the result, and return whether it succeeded."""
    test = eased(context.game, test)
    made = (yield from roll(context, test)) >= test.needed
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
