"""Soaking Wounds: a person's own (SH-12), and those of the vehicle that an Ace drives."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.steps import Context, Offer, Rule

from .. import bennies
from ..abilities import rule
from ..checks import Plan, preview, trait_check
from ..parties import driver, maneuvering_skill
from ..rolls import attempt
from ..sheets import is_wild_card

_ACE_SKILLS: Final = ("boating", "driving", "piloting")


def soak_own(context: Context, name: str, wounds: int) -> Rule[int]:
    """Offer somebody a Soak, and return the Wounds that are left."""

    def plan(game: Game) -> Plan:
        return Plan(trait_check(game, name, "vigor", "soak"))

    return _soak(context, name, wounds, count(wounds, "Wound"), plan, "SH-12")


def soak_for_vehicle(context: Context, vehicle: str, wounds: int) -> Rule[int]:
    """Offer an Ace at the wheel a Soak, and return the Wounds that are left."""
    name, skill = driver(context.game, vehicle), maneuvering_skill(context.game, vehicle)
    if not (name and skill in _ACE_SKILLS and rule(context.game, name, "vehicle-soak")):
        return wounds

    def plan(game: Game) -> Plan:
        return Plan(replace(trait_check(game, name, skill, "vehicle-soak"), vehicle=vehicle))

    stake = f"{count(wounds, 'Wound')} on {vehicle}"
    return (yield from _soak(context, name, wounds, stake, plan, "Ace"))


def _soak(
    context: Context, name: str, wounds: int, stake: str, plan: Callable[[Game], Plan], cite: str
) -> Rule[int]:
    wanted = is_wild_card(context.game, name)
    offers = (
        Offer(
            "soak",
            f"Soak {stake} for a Benny",
            name,
            usual=wanted,
            cite=cite,
            preview=lambda knows, _: preview(context.game, knows, plan(context.game)),
        ),
        Offer("decline", f"Take {stake}", name, passes=True, usual=not wanted),
    )
    prompt = "to soak or take the hit"
    if not (yield from bennies.spent_on(context, name, lambda _: offers, prompt, "a Soak roll")):
        return wounds
    soaked = yield from attempt(context, plan(context.game), "Soak roll")
    return max(0, wounds - soaked.degrees)
