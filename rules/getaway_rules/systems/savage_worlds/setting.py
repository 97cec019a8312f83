"""What a ruleset tells the core about itself: its distances, its vehicles, and a few hooks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Annotated, Final

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule, nothing

from .bands import inches_apart
from .dice import TraitDice
from .sheets import Kind

FIGHT_KIND: Final = "fight"  # the name under which a ruleset lists the core's fight

CardPerVehicle = Annotated[bool, Meta(description="A crew shares one Action Card.")]
WoundCap = Annotated[bool, Meta(description="One hit deals a person four Wounds at most.")]


class Switches(Struct, frozen=True):
    """The house rules of the core. A ruleset's own form extends this one."""

    card_per_vehicle: CardPerVehicle = False
    crit_per_wound: Annotated[
        bool, Meta(description="Each Wound of a hit rolls its own Critical Hit.")
    ] = False
    wound_cap: WoundCap = False
    conviction: Annotated[
        bool, Meta(description="You can award Conviction, which adds a d6 for a round.")
    ] = False
    disruption: Annotated[
        bool, Meta(description="A caster who is hurt rolls Smarts to keep their powers going.")
    ] = False
    bystanders: Annotated[
        bool, Meta(description="A missed shot can hit somebody beside its target.")
    ] = False


@dataclass(frozen=True, kw_only=True)
class Setting:
    switches: type[Switches]
    # The distance between two parties in the scene: 0 within reach of a melee attack, and
    # infinite past the reach of any action.
    inches: Callable[[Game, str, str], float]
    maneuvering_skills: dict[Kind, str]
    vehicle_wounds: Callable[[int], int]  # how many a vehicle of some Size can bear
    stances: tuple[str, ...]  # which of the core's a party can take
    runners_run: bool = False  # whether attacks on foot take the running penalty
    # Runs when damage has reached a vehicle's Toughness, after its Wounds, with whoever dealt it.
    after_vehicle_damage: Callable[[Context, str, str | None], Rule[None]]
    # Runs when damage has wrecked a vehicle, while its crew are still in the scene.
    after_wreck: Callable[[Context, str], Rule[None]] = nothing
    # Runs after each trait roll, with the words for its kind and the dice that stand.
    after_roll: Callable[[Context, str, frozenset[str], TraitDice], Rule[None]] = nothing
    # Runs when a turn has ended, for whoever had it and for the vehicle that they drive.
    after_turn: Callable[[Context, str], Rule[None]] = nothing
    # Conditions of its own, which belong to a whole party and lapse as Distracted does.
    party_conditions: tuple[str, ...] = ()


# By ruleset id. A ruleset enters its own, so that the core never has to import one.
SETTINGS: Final[dict[str, Setting]] = {}


def is_fight(game: Game) -> bool:
    return game.scene.kind == FIGHT_KIND


def setting_of(game: Game) -> Setting:
    return _for_a_fight(game.ruleset) if is_fight(game) else SETTINGS[game.ruleset]


@cache
def _for_a_fight(ruleset: str) -> Setting:
    """Return a ruleset's setting with bands for its distances, and none of its hooks (SW-35)."""
    own = SETTINGS[ruleset]
    return Setting(
        switches=own.switches,
        inches=inches_apart,
        maneuvering_skills=own.maneuvering_skills,
        vehicle_wounds=own.vehicle_wounds,
        stances=own.stances,
        after_vehicle_damage=nothing,
        party_conditions=own.party_conditions,
    )


def switches(game: Game) -> Switches:
    return as_form(game.options, setting_of(game).switches)


@per_cast
def inches(game: Game, name: str, other: str) -> float:
    """Return the distance between two actors. One who has no place yet is out of all reach."""
    here, there = game.party_of(name), game.party_of(other)
    if here == there:
        return 0
    places = game.scene.places
    return setting_of(game).inches(game, here, there) if here in places and there in places else inf
