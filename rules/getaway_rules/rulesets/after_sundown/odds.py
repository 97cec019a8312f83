"""Exact chances of a pool of six-sided dice, in which each 5 or 6 is a hit (AS-1)."""

from functools import cache
from math import comb


@cache
def spread(dice: int) -> tuple[float, ...]:
    """Return the chance of each number of hits, from 0 up."""
    return tuple(_ways(dice, hits) / 3**dice for hits in range(dice + 1))


@cache
def chance(dice: int, threshold: int) -> float:
    """Return the chance of at least `threshold` hits."""
    ways = sum(_ways(dice, hits) for hits in range(max(threshold, 0), dice + 1))
    return ways / int(3**dice)


def _ways(dice: int, hits: int) -> int:
    return comb(dice, hits) << (dice - hits)
