"""Exact chances of trait rolls, before any Benny."""

from functools import cache
from typing import Final, NamedTuple

from getaway_events.wire.offers import Odds

TARGET: Final = 4
RAISE: Final = 4
WILD_DIE: Final = 6
# The chance of a higher total is too small for a float to add.
_HIGHEST: Final = 200


class Dice(NamedTuple):
    """All that the odds of a trait roll depend on."""

    sides: int
    wild: bool
    modifier: int = 0


def _reaches(sides: int, total: int) -> float:
    """The chance that one acing die shows this much or more."""
    aces, rest = divmod(max(total, 1) - 1, sides)
    return (sides - rest) / sides * (1 / sides) ** aces


def _critical(dice: Dice) -> float:
    """Two 1s: the second is on the Wild Die, or on an Extra's further d6."""
    return 1 / dice.sides / WILD_DIE


@cache
def chance(dice: Dice, target: int) -> float:
    """Of the target or more, and no Critical Failure."""
    needed = target - dice.modifier
    if needed <= 1:
        return 1 - _critical(dice)
    trait, wild = _reaches(dice.sides, needed), _reaches(WILD_DIE, needed) if dice.wild else 0
    return trait + wild - trait * wild


@cache
def against_target(dice: Dice, target: int) -> Odds:
    return Odds(
        success=chance(dice, target),
        raised=chance(dice, target + RAISE),
        critical_failure=_critical(dice),
    )


@cache
def against_defender(dice: Dice, defender: Dice) -> Odds:
    """An opposed roll (SH-4)."""
    wins = raises = 0.0
    for total in range(TARGET, _HIGHEST + max(dice.modifier, 0)):
        exactly = chance(dice, total) - chance(dice, total + 1)
        wins += exactly * (1 - chance(defender, total))
        if (highest_beaten := total - RAISE) > defender.modifier:
            raises += exactly * (1 - chance(defender, highest_beaten + 1))
    return Odds(success=wins, raised=raises, critical_failure=_critical(dice))


def expected_rounds(dice: Dice, goal: int) -> float:
    """Roughly how long a racer takes to gather its tokens (SH-16)."""
    gained = sum(chance(dice, target) for target in range(TARGET, _HIGHEST, RAISE))
    return goal / (gained - _critical(dice))
