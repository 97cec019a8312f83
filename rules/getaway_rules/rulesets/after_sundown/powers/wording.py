"""How a power's price is told."""

from getaway_projections.journal.rolls import count

from ..catalogue.power import Power


def spell_price(power: Power, cost: int) -> str:
    """Return what a use costs, such as "3 Power Points", given its cost in those."""
    prices = [count(cost, "Power Point")] * bool(cost) + [f"{power.edge} Edge"] * bool(power.edge)
    return " and ".join(prices) or "no Power Points"
