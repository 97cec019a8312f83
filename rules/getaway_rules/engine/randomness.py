"""Supplies dice and cards. Rules never use a source of randomness directly."""

from random import Random
from typing import Protocol

from getaway_rules.steps import Draw, Throw


class Randomness(Protocol):
    def throw(self, throw: Throw) -> tuple[int, ...]: ...

    def draw(self, draw: Draw) -> str: ...


class FairDice:
    """Fair dice: the operating system's `SystemRandom` in play, a seeded `Random` elsewhere."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def throw(self, throw: Throw) -> tuple[int, ...]:
        return tuple(self._random.randrange(sides) + 1 for sides in throw.sides)

    def draw(self, draw: Draw) -> str:
        return self._random.choice(draw.lots)
