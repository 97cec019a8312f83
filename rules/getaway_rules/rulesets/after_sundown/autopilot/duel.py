"""The long chase between one quarry and one pursuer, solved for both sides.

Every value is the chance that the quarry escapes. Leads are indexes into the four leads.
"""

from functools import cache
from math import prod
from typing import Final, NamedTuple

from ..chase.stunts import THRESHOLDS
from ..odds import chance, spread

CAUGHT, NARROW, WIDE, ESCAPED = range(4)
_ITERATIONS: Final = 25

Values = tuple[float, float, float, float]  # at each lead


class Duel(NamedTuple):
    quarry: tuple[int, int]  # its dice at a narrow lead and at a wide one
    pursuer: tuple[int, int]
    faster: int  # 1 for the quarry, -1 for the pursuer, 0 for neither


def _after_matching(values: Values, lead: int, dice: int, threshold: int, hits: int) -> float:
    """Return the stunting side's chance of winning, over all results of the rival's match.

    `values` are the stunting side's chances at each lead, and `dice` is the rival's pool.
    """
    made, tied, beaten = (chance(dice, n) for n in (threshold, hits, hits + 1))
    ahead, level = (made - tied) * values[lead + 1], (tied - beaten) * values[lead]
    return 1 - made + ahead + level + beaten * values[lead - 1]


def _stunt(dice: int, threshold: int, rivals: list[tuple[Values, int, int]]) -> float:
    """Return the chance of winning by a stunt, given each rival's values, lead and dice."""
    return sum(
        share * prod(_after_matching(*rival, threshold, hits) for rival in rivals)
        for hits, share in enumerate(spread(dice))
        if hits >= threshold
    )


def _pursuers_choices(duel: Duel, values: Values, lead: int) -> dict[int, float]:
    """Return the quarry's chance after each threshold that the pursuer can try (0: no stunt)."""
    caught, narrow, wide, escaped = (1 - value for value in values)
    rival = ((escaped, wide, narrow, caught), ESCAPED - lead, duel.quarry[lead - 1])
    choices = {n: 1 - _stunt(duel.pursuer[lead - 1], n, [rival]) for n in THRESHOLDS}
    # At equal speeds somebody has to try something, or the chase never ends.
    return choices | {0: values[lead + duel.faster]} if duel.faster else choices


@cache
def solve(duel: Duel) -> Values:
    """Return the quarry's chance at each lead when both play their best, by value iteration."""
    values: Values = (0, 0.5, 0.5, 1)

    def worth(lead: int) -> float:
        rival = (values, lead, duel.pursuer[lead - 1])
        stunts = (_stunt(duel.quarry[lead - 1], n, [rival]) for n in THRESHOLDS)
        return max(min(_pursuers_choices(duel, values, lead).values()), *stunts)

    for _ in range(_ITERATIONS):
        values = (0, worth(NARROW), worth(WIDE), 1)
    return values


@cache
def pursuers_best(duel: Duel, lead: int) -> int:
    """Return the pursuer's best threshold, or 0 for no stunt."""
    choices = _pursuers_choices(duel, solve(duel), lead)
    return min(choices, key=choices.__getitem__)


@cache
def quarrys_best(dice: int, duels: tuple[tuple[Duel, int], ...]) -> int:
    """Return the quarry's best threshold, or 0 for no stunt, taking each pursuer as a duel."""
    rivals = [(solve(duel), lead, duel.pursuer[lead - 1]) for duel, lead in duels]
    choices = {n: _stunt(dice, n, rivals) for n in THRESHOLDS}
    choices[0] = prod(min(_pursuers_choices(d, solve(d), lead).values()) for d, lead in duels)
    return max(choices, key=choices.__getitem__)
