"""What a scenario file says of a character or a vehicle, and the ruleset's switch."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.scenario import spelling
from getaway_rules.scenario.spelling import FaultError

from .gear import Suit, Weapon, from_stock, stock_weapons
from .traits import SKILLS, Label, Rating, Traits

# The types and subtypes of AS-58. Each is an entry of `catalogue/creatures.toml`.
Subtype = Literal[
    "vampire", "nosferatu", "daeva", "strigoi",
    "animate", "golem", "android", "frankenstein",
    "zombie", "shambler", "soulless", "revenant",
    "ghost", "wisp", "wraith", "poltergeist",
    "transhuman", "icarid", "fallen", "reborn",
    "leviathan", "deep-one", "mi-go", "troglodyte",
    "fey", "mirror-goblin", "spriggan", "troll",
    "evil-plant", "mantrap", "triffid", "pod",
    "lycanthrope", "werewolf", "nezumi", "bagheera",
    "witch", "dryad", "baali", "khaibit",
    "demon", "akuma", "asura", "ifrit",
    "giant-animal", "behemoth", "swarm", "chimera", "kaiju",
]  # fmt: skip
_Names = Annotated[tuple[Label, ...], Meta(max_length=50)]


class CharacterSheet(Struct, frozen=True):
    traits: Annotated[Traits, Meta(description="Base values, before any power.")] = Traits()
    specializations: Annotated[
        tuple[Label, ...],
        Meta(max_length=40, description='Such as "Combat (Knives)". One that fits adds 2 dice.'),
    ] = ()
    backgrounds: Annotated[dict[Label, Rating], Meta(description="Fields of knowledge.")] = {}
    subtype: Annotated[Subtype | None, Meta(description="It sets the weaknesses.")] = None
    potency: Annotated[int, Meta(ge=0, le=10, description="0 for a mortal.")] = 0
    powers: Annotated[_Names, Meta(description="By name, as printed.")] = ()
    advantages: Annotated[_Names, Meta(description="And disadvantages, by name.")] = ()
    bonuses: Annotated[
        Traits | None, Meta(description="Printed bonuses that no power accounts for.")
    ] = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=20)] = ()
    wears: Annotated[Suit | None, Meta(description="Armour from the book's table.")] = None
    armour: Annotated[int, Meta(ge=0, le=20, description="Dice added to soak.")] = 0
    equipment: Annotated[_Names, Meta(description="All else that they carry.")] = ()
    size: Annotated[
        Literal["small", "tiny"] | None, Meta(description="Small as a cat, or tiny as a rat.")
    ] = None
    extra_passes: Annotated[
        int, Meta(ge=0, le=3, description="Turns in each round after the first, without Edge.")
    ] = 0
    super_speed: Annotated[
        bool, Meta(description="Supernaturally fast: can run down a moving car.")
    ] = False
    waits_at: Annotated[
        Label | None,
        Meta(
            description="On a drive: the place where they lie in wait, on foot.",
            extra_json_schema={"refers_to": "route"},
        ),
    ] = None

    @staticmethod
    def respell(typed: dict[str, Any]) -> dict[str, Any]:
        """Complete each weapon that has no damage from the book's tables."""
        if not isinstance(listed := typed.get("weapons"), list):
            return typed
        return typed | {"weapons": [*map(_completed, listed)]}


def _completed(weapon: object) -> object:
    weapon = {"name": weapon} if isinstance(weapon, str) else weapon
    if not isinstance(weapon, dict):
        return weapon
    keys = Weapon.__struct_fields__
    given = {spelling.find(k, keys) or k: value for k, value in weapon.items() if value is not None}
    name = given.get("name")
    if "damage" in given or not isinstance(name, str) or not given.keys() <= set(keys):
        return weapon
    if (stock := from_stock(name[:100])) is None:
        hint = spelling.hint(name, list(stock_weapons()))
        cause = f"{spelling.quote(name)} needs a damage, or a name from the book's tables. {hint}"
        raise FaultError("weapons", cause)
    return stock | given


class VehicleSheet(Struct, frozen=True):
    kind: Annotated[
        Literal["car", "truck", "motorcycle", "mount", "boat", "plane"],
        Meta(extra={"public": True}),  # plain to see even on a masked sheet
    ] = "car"
    soak: Annotated[int, Meta(ge=0, le=40, description="The dice that it soaks with.")] = 8


class Switches(Struct, frozen=True):
    match_hits: Annotated[
        bool,
        Meta(description="In a short chase, a match needs the stunt's hits, not its threshold."),
    ] = False
    edge_refresh: Annotated[
        Literal["session", "story"],
        Meta(description="Edge comes back with each session, or only when you give it back."),
    ] = "session"


def sheet(game: Game, name: str) -> CharacterSheet:
    return as_form(game.character(name).sheet, CharacterSheet)


def trait(game: Game, name: str, which: str) -> int:
    """Return a trait as the sheet has it. `abilities.rating` adds what powers do to it."""
    rating: int = getattr(sheet(game, name).traits, which)
    return rating


@lru_cache(maxsize=4096)
def specialties(listed: tuple[str, ...], skill: str) -> tuple[str, ...]:
    """Return the specializations of one skill (AS-44). With "", those that name no skill."""
    found = []
    for printed in listed:
        parts = re.fullmatch(r"([^(:]+)[(:](.+?)\)?", printed)
        owner = spelling.find(parts[1], SKILLS) if parts else None
        if (owner or "") == skill:
            found.append(parts[2].strip() if parts and owner else printed)
    return tuple(found)
