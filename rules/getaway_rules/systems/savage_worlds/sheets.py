"""The keys that a scenario file has for characters and vehicles."""

import re
from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.scenario import spelling
from getaway_rules.scenario.sections import Name

from .catalogue import catalogue
from .traits import (
    ATTRIBUTES,
    UNSKILLED,
    SkillName,
    TraitDie,
    TraitName,
    TraitText,
    WildDieText,
    trait_die,
)
from .weapons import Weapon

Kind = Literal["car", "truck", "motorcycle", "bicycle", "mount", "wagon", "boat", "plane"]
RamSize = Literal["small", "normal", "large", "huge"]
Cover = Literal["none", "light", "medium", "heavy", "near-total"]

# The penalty to hit somebody who is behind each kind of cover (SW-8).
COVER: Final[dict[Cover, int]] = {
    "none": 0,
    "light": -2,
    "medium": -4,
    "heavy": -6,
    "near-total": -8,
}
MOST_WEAPONS: Final = 30
MOST_IN_A_GROUP: Final = 50
MOST_COST: Final = 50  # of a power, in Power Points
MOST_NAMES: Final = 100  # in each of a sheet's lists, and among its traits
LONGEST_NAME: Final = 200  # of an Edge, Hindrance, special ability or power

# Marks a key that is plain to see even on a masked sheet. The tests hold all others to be secret.
PUBLIC: Final = Meta(extra={"public": True})

_Toughness = Annotated[int, Meta(ge=1, le=200)]
_Armor = Annotated[int, Meta(ge=0, le=100, description="The part of Toughness that AP cancels.")]
_Size = Annotated[int, Meta(ge=-4, le=30), PUBLIC]  # outsiders see it as Scale
_Names = Annotated[
    tuple[Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)], ...],
    Meta(max_length=MOST_NAMES),
]


class Build(Struct, frozen=True):
    """What a kind of vehicle is like, unless its sheet says otherwise."""

    size: int
    toughness: int
    ram: RamSize
    cover: Cover


BUILDS: Final[dict[Kind, Build]] = {
    "car": Build(4, 11, "large", "medium"),
    "truck": Build(9, 14, "huge", "medium"),
    "motorcycle": Build(1, 8, "normal", "none"),
    "bicycle": Build(0, 4, "small", "none"),
    "mount": Build(2, 8, "normal", "none"),
    "wagon": Build(4, 10, "large", "light"),
    "boat": Build(4, 10, "large", "light"),
    "plane": Build(6, 11, "large", "medium"),
}


def _spell_kind(typed: object) -> str:
    if spelling.find(typed, ["horse"]):
        return "mount"
    if kind := spelling.find(typed, list(BUILDS)):
        return kind
    raise ValueError(
        f"{spelling.quote(typed)} is not a kind. {spelling.hint(typed, get_args(Kind))}"
    )


def _spell_cover(typed: object) -> str:
    """Read a kind of cover, or its penalty with or without the minus sign."""
    by_penalty = {-penalty: cover for cover, penalty in COVER.items()}
    penalty = spelling.find(spelling.plain(spelling.quote(typed)).strip('"-'), list(by_penalty))
    if cover := spelling.find(typed, list(COVER)) if penalty is None else by_penalty[penalty]:
        return cover
    raise ValueError(f"{spelling.quote(typed)} is not cover. {spelling.hint(typed, list(COVER))}")


def _split_printed_numbers(typed: dict[str, Any]) -> dict[str, Any]:
    """Read Toughness "7 (1)" as 7 with Armor 1, and Size "4 (Large)" as 4."""
    typed = typed.copy()
    for key in ("toughness", "size"):
        text = typed[key][:60] if isinstance(typed.get(key), str) else ""
        if not (parts := re.fullmatch(r"([^()]+)\(([^()]+)\)\s*", text)):
            continue
        typed[key] = parts[1]
        if key == "toughness":
            armor = spelling.whole(parts[2], key, 0, None)
            if typed.get("armor") and spelling.whole(typed["armor"], "armor", 0, None) != armor:
                cause = f"{spelling.quote(text)} has Armor {armor}, but armor says otherwise"
                raise spelling.FaultError(key, cause)
            typed["armor"] = armor
    return typed


def _with_known_names(typed: dict[str, Any]) -> dict[str, list[object]]:
    """Return the lists of abilities, with each known name in the catalogue's letter case."""

    def respelled(name: object) -> object:
        is_name = isinstance(name, str) and len(name) <= LONGEST_NAME
        return catalogue().respell(str(name)) if is_name else name

    lists = {key: typed.get(key) for key in ("edges", "hindrances", "abilities")}
    return {
        key: [*map(respelled, names)]
        for key, names in lists.items()
        if isinstance(names, list) and len(names) <= MOST_NAMES
    }


_Weapons = Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)]


def _check_distinct(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"{spelling.quote(name)} is listed twice: give each its own name")


class CharacterSheet(Struct, frozen=True):
    wild_card: Annotated[
        bool | None, Meta(title="Wild Card", description="If left out, only a player's is one.")
    ] = None
    traits: Annotated[
        dict[TraitName, TraitText],
        Meta(
            max_length=MOST_NAMES,
            description="An attribute that is left out is a d4, and a skill is unskilled.",
        ),
    ] = {}
    wild_dice: Annotated[
        dict[TraitName, WildDieText],
        Meta(title="Wild Dice", description="For the traits whose Wild Die is not a d6."),
    ] = {}
    toughness: Annotated[
        _Toughness | None, Meta(description="With Armor. If left out, it follows from Vigor.")
    ] = None
    armor: _Armor = 0
    parry: Annotated[
        _Toughness | None, Meta(description="If left out, it follows from Fighting.")
    ] = None
    pace: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None, Meta(description="If left out, it is 6.")
    ] = None
    size: Annotated[_Size | None, Meta(description="If left out, it is 0.")] = None
    edges: Annotated[_Names, Meta(description="As printed: Ace, Level Headed (Imp).")] = ()
    hindrances: Annotated[_Names, Meta(description="As printed: Slow (Major).")] = ()
    abilities: Annotated[_Names, Meta(title="Special abilities")] = ()
    powers: Annotated[_Names, Meta(description="As printed: Bolt, Boost/Lower Trait.")] = ()
    power_points: Annotated[
        Annotated[int, Meta(ge=0, le=999)] | None,
        Meta(title="Power Points", description="If left out, a caster has 10 or 15."),
    ] = None
    power_costs: Annotated[
        dict[
            Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)],
            Annotated[int, Meta(ge=0, le=MOST_COST)],
        ],
        Meta(max_length=MOST_NAMES, description="A cost given here wins over the usual one."),
    ] = {}
    arcane_skill: Annotated[
        SkillName | None, Meta(description="If left out, it is their best one.")
    ] = None
    fatigue: Annotated[int, Meta(ge=0, le=3, description="The levels that it starts with.")] = 0
    bennies: Annotated[
        Annotated[int, Meta(ge=0, le=99)] | None, Meta(description="If not the usual number.")
    ] = None
    count: Annotated[
        int,
        Meta(ge=1, le=MOST_IN_A_GROUP, description="So many Extras, who take their turn as one."),
        PUBLIC,
    ] = 1
    group: Annotated[str, Meta(description="Extras of one group share an Action Card.")] = ""
    weapons: _Weapons = ()

    def __post_init__(self) -> None:
        _check_distinct([weapon.name for weapon in self.weapons])
        if self.count > 1 and self.wild_card:
            raise ValueError("only Extras come in groups: leave out count, or wild_card")

    @staticmethod
    def respell(typed: dict[str, Any]) -> dict[str, Any]:
        return _split_printed_numbers(typed) | _with_known_names(typed)

    def is_unskilled(self, trait: str) -> bool:
        return trait not in self.traits and trait not in ATTRIBUTES

    def die(self, trait: str) -> TraitDie:
        if text := self.traits.get(trait):
            return trait_die(text)
        return TraitDie(4) if trait in ATTRIBUTES else UNSKILLED


class VehicleSheet(Struct, frozen=True):
    kind: Annotated[Kind, Meta(extra={"tidy": _spell_kind}), PUBLIC] = "car"
    size: Annotated[_Size | None, Meta(description="If left out, it follows the kind.")] = None
    ram: Annotated[RamSize | None, Meta(description="Its ram damage: 1d6, 2d6, 3d6 or 4d6.")] = None
    handling: Annotated[int, Meta(ge=-4, le=4)] = 0
    toughness: Annotated[
        _Toughness | None, Meta(description="With Armor. If left out, it follows the kind.")
    ] = None
    armor: _Armor = 0
    heavy_armor: Annotated[
        bool, Meta(title="Heavy Armor", description="Only a Heavy Weapon can damage it."), PUBLIC
    ] = False
    cover: Annotated[
        Annotated[Cover, Meta(extra={"tidy": _spell_cover})] | None,
        Meta(description="For those aboard. If left out, it follows the kind."),
        PUBLIC,
    ] = None
    grapples: Annotated[bool, Meta(description="It carries grapples or lines.")] = False
    weapons: Annotated[_Weapons, Meta(description="Mounted: anybody aboard can use them.")] = ()
    systems: Annotated[tuple[Name, ...], Meta(description="What a System hit can knock out.")] = ()

    def __post_init__(self) -> None:
        _check_distinct([*(weapon.name for weapon in self.weapons), *self.systems])

    @staticmethod
    def respell(typed: dict[str, Any]) -> dict[str, Any]:
        return _split_printed_numbers(typed)


def person(game: Game, name: str) -> CharacterSheet:
    return as_form(game.character(name).sheet, CharacterSheet)


def machine(game: Game, name: str) -> VehicleSheet:
    return as_form(game.vehicle(name).sheet, VehicleSheet)


def is_wild_card(game: Game, name: str) -> bool:
    wild = person(game, name).wild_card
    return game.characters[name].player if wild is None else wild
