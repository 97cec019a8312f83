"""Savage Worlds rolls as they are typed in chat."""

import re
from dataclasses import dataclass
from typing import Final

from getaway_events.dice import Modifier, Roll
from getaway_events.wire.offers import Odds
from getaway_rules.steps import RefusedError, Rule

from .dice import trait_dice
from .odds import TARGET, WILD_DIE, Dice, against_target
from .traits import SIDES

MOST_MODIFIER: Final = 100


@dataclass(frozen=True)
class Shorthand:
    """`s8+2` is a Wild Card's d8 with +2, and `e6-1` an Extra's d6 with -1."""

    text: str
    dice: Dice

    def odds(self, target: int | None) -> Odds:
        return against_target(self.dice, TARGET if target is None else target)

    def roll(self) -> Rule[Roll]:
        bonus = self.dice.modifier
        fell = yield from trait_dice(None, self.dice, self.text)
        return Roll(
            what=f"{self.text} (a Critical Failure)" if fell.critical else fell.title(self.text),
            dice=fell.dice(),
            modifiers=(Modifier("modifier", bonus),) if bonus else (),
            total=fell.total() + bonus,
        )


def read_shorthand(text: str) -> Shorthand | None:
    if not (parts := re.fullmatch(r"([se])d?([0-9]{1,9})((?:[+-][0-9]{1,9})*)", text)):
        return None
    sides, bonus = int(parts[2]), sum(map(int, re.findall(r"[+-][0-9]+", parts[3])))
    if sides not in SIDES:
        raise RefusedError(f"A trait die has 4, 6, 8, 10 or 12 sides, not {sides}.")
    if abs(bonus) > MOST_MODIFIER:
        raise RefusedError(f"A modifier runs from -{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return Shorthand(text, Dice(sides, WILD_DIE if parts[1] == "s" else 0, bonus))
