"""How a power and its price are told."""

import re
from typing import Final

from getaway_projections.journal.rolls import count

from ..abilities import SheetAbilities
from ..catalogue.power import Power

_BY_LEVEL: Final = re.compile(r"([+x]?\d+)/([+x]?\d+)/([+x]?\d+)")


def spell_power(own: SheetAbilities, power: Power) -> str:
    """Return what a power does, with only its user's own of three numbers such as +2/+4/+6."""
    level = max((own.levels.get(each, 1) for each in power.disciplines), default=1)
    return _BY_LEVEL.sub(lambda numbers: numbers[level], power.text)


def spell_price(power: Power, cost: int) -> str:
    """Return what a use costs, such as "3 Power Points", given its cost in those."""
    prices = [count(cost, "Power Point")] * bool(cost) + [f"{power.edge} Edge"] * bool(power.edge)
    return " and ".join(prices) or "no Power Points"
