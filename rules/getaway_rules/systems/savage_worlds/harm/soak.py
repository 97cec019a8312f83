"""Soaking Wounds: a person's own (SH-12), and those of the vehicle that an Ace drives."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.steps import Offer, Rule, Table

from .. import bennies
from ..abilities import rule
from ..checks import Plan, preview, trait_check
from ..parties import driver, maneuvering_skill
from ..rolls import attempt
from ..sheets import is_wild_card

_ACE_SKILLS: Final = ("boating", "driving", "piloting")


def soak_own(table: Table, name: str, wounds: int) -> Rule[int]:
    """Offer somebody a Soak, and return the Wounds that are left."""

    def plan(game: Game) -> Plan:
        return Plan(trait_check(game, name, "vigor", "soak"))

    return _soak(table, name, wounds, count(wounds, "Wound"), plan, "SH-12")


def soak_for_vehicle(table: Table, vehicle: str, wounds: int) -> Rule[int]:
    """Offer an Ace at the wheel a Soak, and return the Wounds that are left."""
    name, skill = driver(table.game, vehicle), maneuvering_skill(table.game, vehicle)
    if not (name and skill in _ACE_SKILLS and rule(table.game, name, "vehicle-soak")):
        return wounds

    def plan(game: Game) -> Plan:
        return Plan(replace(trait_check(game, name, skill, "vehicle-soak"), vehicle=vehicle))

    stake = f"{count(wounds, 'Wound')} on {vehicle}"
    return (yield from _soak(table, name, wounds, stake, plan, "Ace"))


def _soak(
    table: Table, name: str, wounds: int, stake: str, plan: Callable[[Game], Plan], cite: str
) -> Rule[int]:
    wanted = is_wild_card(table.game, name)
    offers = (
        Offer(
            "soak",
            f"Soak {stake} for a Benny",
            name,
            usual=wanted,
            cite=cite,
            preview=lambda knows, _: preview(table.game, knows, plan(table.game)),
        ),
        Offer("decline", f"Take {stake}", name, passes=True, usual=not wanted),
    )
    prompt = "to soak or take the hit"
    if not (yield from bennies.spent_on(table, name, lambda _: offers, prompt, "a Soak roll")):
        return wounds
    soaked = yield from attempt(table, plan(table.game), "Soak roll")
    return max(0, wounds - soaked.degrees)
