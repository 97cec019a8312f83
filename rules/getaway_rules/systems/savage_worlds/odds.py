"""Exact chances of trait rolls, before any reroll."""

from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import Final, NamedTuple

from getaway_events.wire.offers import Odds

TARGET: Final = 4
RAISE: Final = 4
WILD_DIE: Final = 6
# The chance of a higher total is too small for a float to add.
_HIGHEST: Final = 200

_cached: Final = lru_cache(maxsize=65_536)


class Dice(NamedTuple):
    """All that the odds of a trait roll depend on."""

    sides: int
    wild: int  # the sides of the Wild Die, or 0 for an Extra
    modifier: int = 0
    added: tuple[int, ...] = ()  # the sides of acing dice that add to the total


def ones_for_critical(dice: Dice, count: int) -> int:
    """Return how many of `count` trait dice must show 1, beside the Wild Die or further d6.

    More than half of the dice must show 1 (SW-2). A Wild Die is one of them; a further d6 is not.
    """
    return (count + 1) // 2 if dice.wild else count // 2 + 1


def reaches(sides: int, total: int) -> float:
    """Return the chance that one acing die shows this much or more."""
    aces, rest = divmod(max(total, 1) - 1, sides)
    return (sides - rest) / sides * (1 / sides) ** aces


def _between(sides: int, lowest: int, limit: int) -> float:
    """Return the chance that an acing die shows `lowest` or more, but less than `limit`."""
    return max(0, reaches(sides, lowest) - reaches(sides, limit))


def _all_miss(dice: Dice, needs: tuple[int, ...]) -> float:
    """Return the chance that every die is short of its need, once the Wild Die has replaced one.

    The sum runs over which trait die is the first lowest, and what it shows.
    """
    if not dice.wild or len(set(needs)) == 1:
        wild = _between(dice.wild, 1, needs[0]) if dice.wild else 1
        return wild * prod(_between(dice.sides, 1, need) for need in needs)
    return sum(
        _between(dice.sides, face, face + 1)
        * _between(dice.wild, 1, needs[lowest])
        * prod(
            _between(dice.sides, face + (other < lowest), need)
            for other, need in enumerate(needs)
            if other != lowest
        )
        for lowest in range(len(needs))
        for face in range(1, min(needs))
    )


def _critical(dice: Dice, limits: tuple[int, ...]) -> float:
    """Return the chance of a Critical Failure in which each trait die is under its limit."""
    by_ones = [1.0]  # the chance of each number of 1s, among the dice so far
    for limit in limits:
        one, other = _between(dice.sides, 1, min(limit, 2)), _between(dice.sides, 2, limit)
        pairs = zip([0, *by_ones], [*by_ones, 0], strict=True)
        by_ones = [fewer * one + same * other for fewer, same in pairs]
    return sum(by_ones[ones_for_critical(dice, len(limits)) :]) / (dice.wild or WILD_DIE)


def critical(dice: Dice, count: int = 1) -> float:
    return _critical(dice, (_HIGHEST,) * count)


def _with_added(
    dice: Dice, targets: tuple[int, ...], chance_of: Callable[[Dice, tuple[int, ...]], float]
) -> float:
    """Average `chance_of` over what the first added die can show."""
    sides, rest = dice.added[0], dice._replace(added=dice.added[1:])
    enough = max(1, max(targets) - dice.modifier)  # any more changes nothing
    return sum(
        (_between(sides, face, face + 1) if face < enough else reaches(sides, face))
        * chance_of(rest, tuple(target - face for target in targets))
        for face in range(1, enough + 1)
    )


@_cached
def _any_reaches(dice: Dice, targets: tuple[int, ...]) -> float:
    """Return the chance that some total reaches its target, even in a Critical Failure."""
    if dice.added:
        return _with_added(dice, targets, _any_reaches)
    return 1 - _all_miss(dice, tuple(target - dice.modifier for target in targets))


@_cached
def _any_succeeds(dice: Dice, targets: tuple[int, ...]) -> float:
    if dice.added:
        return _with_added(dice, targets, _any_succeeds)
    needs = tuple(target - dice.modifier for target in targets)
    return _any_reaches(dice, targets) - (critical(dice, len(needs)) - _critical(dice, needs))


def chance(dice: Dice, target: int) -> float:
    """Return the chance of the target or more, and no Critical Failure."""
    return _any_succeeds(dice, (target,))


@_cached
def against_target(dice: Dice, *targets: int) -> Odds:
    """Return the odds of one trait die for each target: that at least one succeeds, or raises."""
    return Odds(
        success=_any_succeeds(dice, targets),
        raised=_any_succeeds(dice, tuple(target + RAISE for target in targets)),
        critical_failure=critical(dice, len(targets)),
    )


@_cached
def against_defender(dice: Dice, defender: Dice) -> Odds:
    """Return the odds of an opposed roll (SH-4)."""
    # A modifier only shifts the totals. Without it, the cached chances serve every such roll.
    mine, theirs = dice._replace(modifier=0), defender._replace(modifier=0)
    wins = raises = 0.0
    for total in range(TARGET, _HIGHEST + max(dice.modifier, 0)):
        shown, to_match = total - dice.modifier, total - defender.modifier
        exactly = chance(mine, shown) - chance(mine, shown + 1)
        wins += exactly * (1 - chance(theirs, to_match))
        raises += exactly * (1 - _any_reaches(theirs, (to_match - RAISE + 1,)))
    return Odds(success=wins, raised=raises, critical_failure=critical(dice))


def expected_successes(dice: Dice) -> float:
    """Return the mean number of successes and raises in one roll."""
    return sum(chance(dice, target) for target in range(TARGET, _HIGHEST, RAISE))
