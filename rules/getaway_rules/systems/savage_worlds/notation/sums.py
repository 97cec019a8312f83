"""A sum of dice and numbers, such as `2d6!+d4-1`: rolling it, and the chance of each total."""

from itertools import accumulate
from typing import Final, NamedTuple

from getaway_events.dice import Die
from getaway_rules.steps import Rule, throw

from ..dice import acing, shown

# Chances are whole multiples of 1 / _CERTAIN, which is far finer than a float. Whole numbers
# subtract without error, and round the endless run of aces down to zero.
_CERTAIN: Final = 1 << 96


class Term(NamedTuple):
    """Dice of one kind within a sum."""

    number: int
    sides: int
    aces: bool
    sign: int  # -1 for dice that are subtracted, else 1


def roll_terms(terms: tuple[Term, ...], what: str) -> Rule[tuple[tuple[Die, ...], int]]:
    """Throw the dice from left to right, and return them with their total."""
    dice: list[Die] = []
    total = 0
    for term in terms:
        sides = [term.sides] * term.number
        if term.aces:
            fell = yield from acing(None, "other", sides, what)
        else:
            faces = yield from throw(None, "other", sides, what)
            fell = tuple(Die(term.sides, (face,)) for face in faces)
        dice += fell
        total += term.sign * sum(map(shown, fell))
    return tuple(dice), total


def total_weights(terms: tuple[Term, ...]) -> dict[int, int]:
    """Return each total that the dice can show, with a weight in proportion to its chance."""
    lowest, weights = 0, [_CERTAIN]
    for term in terms:
        for _ in range(term.number):
            if term.sign > 0:
                weights, lowest = _add_die(weights, term), lowest + 1
            else:  # Subtracting a die is adding it to the totals in reverse order.
                highest = lowest + len(weights) - 1
                weights = _add_die(weights[::-1], term)[::-1]
                lowest = highest - len(weights)
    return {total: weight for total, weight in enumerate(weights, lowest) if weight}


def _add_die(weights: list[int], term: Term) -> list[int]:
    """Return the weights of consecutive totals after one more die, starting one total higher.

    Running sums make the cost independent of the number of sides.
    """
    sides = term.sides
    stops = sides - term.aces  # the faces that are not thrown again
    running = [0] * stops + [*accumulate(weights + [0] * (sides - 1))]
    added = [(high - low) // sides for low, high in zip(running, running[stops:], strict=False)]
    if term.aces:  # An ace adds `sides`, and then the whole die again.
        for index in range(sides, len(added)):
            added[index] += added[index - sides] // sides
        while any(last := added[-sides:]):
            added += [weight // sides for weight in last]
        while not added[-1]:
            added.pop()
    return added
