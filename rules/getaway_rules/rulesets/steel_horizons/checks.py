"""A trait roll before it is rolled: its die, its modifiers by name, and what it must beat."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Modifier
from getaway_events.wire.offers import Odds, Preview
from getaway_projections.game import Game
from getaway_rules.memo import per_game
from getaway_rules.steps import Knows
from getaway_rules.systems.savage_worlds import odds
from getaway_rules.systems.savage_worlds.sheets import is_wild_card, person
from getaway_rules.systems.savage_worlds.traits import UNSKILLED, title

from .cards import has_joker
from .conditions import DISTRACTED, SUPPORT, VULNERABLE, has
from .parties import driver, maneuvering_skill

WORST_HANDLING: Final = -4
UNOPPOSED: Final = "rolls against it"  # ends the caveat of odds that leave the defender out
_MOST_SUPPORT: Final = 4
_WORST_WOUNDS: Final = -3
_value: Final = attrgetter("value")


def total(modifiers: Sequence[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


class Check(Struct, frozen=True):
    name: str
    what: str
    sides: int
    wild: bool
    modifiers: tuple[Modifier, ...]
    vehicle: str | None = None  # whose numbers show in it too

    @property
    def shown(self) -> tuple[str, ...]:
        return (self.name, self.vehicle) if self.vehicle else (self.name,)

    @property
    def dice(self) -> odds.Dice:
        return odds.Dice(self.sides, odds.WILD_DIE * self.wild, total(self.modifiers))

    def plus(self, *modifiers: Modifier) -> "Check":
        counting = tuple(filter(_value, modifiers))
        return replace(self, modifiers=self.modifiers + counting) if counting else self

    def boosted(self, boosts: Sequence[Modifier]) -> "Check":
        """With the GM's modifiers, and Support up to its limit (SH-10)."""
        if not boosts:
            return self
        support = total([boost for boost in boosts if boost.name == SUPPORT])
        others = (boost for boost in boosts if boost.name != SUPPORT)
        return self.plus(*others, Modifier(SUPPORT, min(support, _MOST_SUPPORT)))


class Plan(Struct, frozen=True):
    """A check and what it is up against, as far as somebody knows."""

    check: Check
    target: int | None = odds.TARGET  # None if it is unknown
    owner: str | None = None  # on whose sheet the target is
    defender: Check | None = None
    caveat: str = ""


def when(applies: object, name: str, value: int) -> Modifier:
    return Modifier(name, value if applies else 0)


def joker(game: Game, name: str) -> Modifier:
    return when(has_joker(game, name), "Joker", 2)


def vulnerable(game: Game, *targets: str | None) -> Modifier:
    return when(any(n and has(game, n, VULNERABLE) for n in targets), "Vulnerable target", 2)


@per_game
def trait_check(game: Game, name: str, trait: str) -> Check:
    die = person(game, name).die(trait)
    return Check(name, title(trait), die.sides, is_wild_card(game, name), ()).plus(
        Modifier("unskilled" if die == UNSKILLED else str(die), die.bonus),
        Modifier("Wounds", max(-game.characters[name].wounds, _WORST_WOUNDS)),
        when(has(game, name, DISTRACTED), "Distracted", -2),
        joker(game, name),
    )


@per_game
def maneuvering(game: Game, name: str) -> Check:
    """SH-17. A vehicle's Wounds count only until, with its Handling, they reach the limit."""
    party = game.party_of(name)
    check = trait_check(game, name, maneuvering_skill(game, party))
    if party == name:
        return check
    vehicle = game.vehicles[party]
    handling = max(vehicle.current_handling or 0, WORST_HANDLING)
    wounds = max(-vehicle.wounds, WORST_HANDLING - handling)
    modifiers = Modifier("Handling", handling), Modifier("vehicle's Wounds", wounds)
    return replace(check, vehicle=party).plus(*modifiers)


def resistance(game: Game, party: str, *modifiers: Modifier) -> Check | None:
    """The roll with which a party opposes a maneuver. A driverless vehicle has none (SH-18)."""
    name = driver(game, party)
    return maneuvering(game, name).plus(*modifiers) if name else None


def preview(game: Game, knows: Knows, plan: Plan) -> Preview:
    check = plan.check.boosted(game.character(plan.check.name).boosts)
    defender, caveats = plan.defender, [plan.caveat]
    chances: Odds | None
    if defender and all(map(knows, defender.shown)):
        defender = defender.boosted(game.character(defender.name).boosts)
        chances = odds.against_defender(check.dice, defender.dice)
    else:
        chances = None if plan.target is None else odds.against_target(check.dice, plan.target)
        caveats += [f"before {defender.name} {UNOPPOSED}"] if defender else []
    return Preview(
        roll=describe(check),
        modifiers=check.modifiers,
        odds=chances,
        caveat="; ".join(filter(None, caveats)),
    )


def describe(check: Check) -> str:
    return f"{check.what} d{check.sides}{' and a Wild Die' if check.wild else ''}"
