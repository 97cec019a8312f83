"""Throwing dice: aces, the Wild Die and Critical Failures (SH-1, SH-2), and typed shorthand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec import Struct

from getaway_events.dice import Die, Modifier, Purpose, Roll
from getaway_events.wire.offers import Odds
from getaway_rules.steps import RefusedError, Rule, throw

from .odds import TARGET, WILD_DIE, Dice, against_target
from .traits import SIDES

MOST_MODIFIER: Final = 100


class TraitDice(Struct, frozen=True):
    """The dice of one trait roll, as they fell."""

    dice: tuple[Die, ...]
    critical: bool
    further: int | None = None  # the d6 that follows an Extra's 1

    @property
    def best(self) -> int:
        return max(sum(die.faces) for die in self.dice)

    def title(self, what: str) -> str:
        return f"{what} (a further d6 shows {self.further})" if self.further else what

    @property
    def provokes(self) -> bool:
        """A Complication, if it was a driver who rolled (SH-19)."""
        return self.critical or any(die.wild and die.faces[0] == 1 for die in self.dice)


def acing(
    actor: str | None, purpose: Purpose, sides: Sequence[int], what: str
) -> Rule[tuple[Die, ...]]:
    faces: list[list[int]] = [[] for _ in sides]
    rolling, label = list(range(len(sides))), what
    while rolling:
        thrown = yield from throw(actor, purpose, [sides[n] for n in rolling], label)
        for n, face in zip(rolling, thrown, strict=True):
            faces[n].append(face)
        rolling, label = [n for n in rolling if faces[n][-1] == sides[n]], f"the ace on {what}"
    return tuple(Die(size, tuple(shown)) for size, shown in zip(sides, faces, strict=True))


def trait_dice(actor: str | None, sides: int, what: str, *, wild: bool) -> Rule[TraitDice]:
    if wild:
        trait, other = yield from acing(actor, "test", [sides, WILD_DIE], what)
        higher = sum(other.faces) > sum(trait.faces)
        dice = (
            Die(sides, trait.faces, counts=not higher),
            Die(WILD_DIE, other.faces, wild=True, counts=higher),
        )
        return TraitDice(dice, critical=trait.faces == other.faces == (1,))
    (trait,) = yield from acing(actor, "test", [sides], what)
    if trait.faces != (1,):
        return TraitDice((trait,), critical=False)
    (further,) = yield from throw(actor, "other", [WILD_DIE], "a d6 to see if the 1 is critical")
    return TraitDice((trait,), critical=further == 1, further=further)


def total(modifiers: Sequence[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


@dataclass(frozen=True)
class Shorthand:
    """`s8+2` is a Wild Card's d8 with +2, and `e6-1` an Extra's d6 with -1."""

    text: str
    dice: Dice

    def odds(self, target: int | None) -> Odds:
        return against_target(self.dice, TARGET if target is None else target)

    def roll(self) -> Rule[Roll]:
        sides, wild, bonus = self.dice
        fell = yield from trait_dice(None, sides, self.text, wild=wild)
        return Roll(
            what=f"{self.text} (a Critical Failure)" if fell.critical else fell.title(self.text),
            dice=fell.dice,
            modifiers=(Modifier("modifier", bonus),) if bonus else (),
            total=fell.best + bonus,
        )


def read_shorthand(text: str) -> Shorthand | None:
    if not (parts := re.fullmatch(r"([se])d?([0-9]{1,9})((?:[+-][0-9]{1,9})*)", text)):
        return None
    sides, bonus = int(parts[2]), sum(map(int, re.findall(r"[+-][0-9]+", parts[3])))
    if sides not in SIDES:
        raise RefusedError(f"A trait die has 4, 6, 8, 10 or 12 sides, not {sides}.")
    if abs(bonus) > MOST_MODIFIER:
        raise RefusedError(f"A modifier runs from -{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return Shorthand(text, Dice(sides, parts[1] == "s", bonus))
