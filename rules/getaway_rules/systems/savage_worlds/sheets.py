"""The keys that a scenario file has for characters, vehicles and house rules."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.scenario import spelling
from getaway_rules.scenario.sections import Name

from .traits import ATTRIBUTES, UNSKILLED, DamageText, Skill, Trait, TraitDie, TraitText, trait_die

Kind = Literal["car", "truck", "motorcycle", "bicycle", "mount", "wagon", "boat", "plane"]
RamSize = Literal["small", "normal", "large", "huge"]
Edge = Literal["Quick", "Level Headed", "Improved Level Headed", "Hesitant"]

_Inches = Annotated[int, Meta(ge=1, le=10_000)]
_Toughness = Annotated[int, Meta(ge=1, le=200)]
_Armor = Annotated[int, Meta(ge=0, le=100, description="The part of Toughness that AP cancels.")]
_Size = Annotated[int, Meta(ge=-4, le=30)]


class Build(Struct, frozen=True):
    """What a kind of vehicle is like, unless its sheet says otherwise."""

    skill: str
    size: int
    toughness: int
    ram: RamSize


BUILDS: Final[dict[Kind, Build]] = {
    "car": Build("driving", 4, 11, "large"),
    "truck": Build("driving", 9, 14, "huge"),
    "motorcycle": Build("driving", 1, 8, "normal"),
    "bicycle": Build("athletics", 0, 4, "small"),
    "mount": Build("riding", 2, 8, "normal"),
    "wagon": Build("riding", 4, 10, "large"),
    "boat": Build("piloting", 4, 10, "large"),
    "plane": Build("piloting", 6, 11, "large"),
}


def _spell_kind(typed: object) -> str:
    if spelling.find(typed, ["horse"]):
        return "mount"
    if kind := spelling.find(typed, list(BUILDS)):
        return kind
    raise ValueError(
        f"{spelling.quote(typed)} is not a kind. {spelling.hint(typed, get_args(Kind))}"
    )


class Weapon(Struct, frozen=True):
    name: Name
    damage: DamageText
    range: Annotated[
        tuple[_Inches, _Inches, _Inches] | None,
        Meta(description="Short, medium and long, in inches. A melee weapon has none."),
    ] = None
    ap: Annotated[int, Meta(ge=0, le=100, title="AP")] = 0
    skill: Annotated[
        Skill | None, Meta(description="If it is not Shooting, or Fighting in melee.")
    ] = None
    area: Annotated[bool, Meta(description="A Crew hit reaches all whom the GM picks.")] = False

    def __post_init__(self) -> None:
        if self.range and self.range != tuple(sorted(self.range)):
            raise ValueError("the ranges must run from short to long, as in [12, 24, 48]")


_Weapons = Annotated[tuple[Weapon, ...], Meta(max_length=12)]


def _check_distinct(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"{spelling.quote(name)} is listed twice: give each its own name")


class CharacterSheet(Struct, frozen=True):
    wild_card: Annotated[
        bool | None, Meta(title="Wild Card", description="If left out, only a player's is one.")
    ] = None
    traits: Annotated[
        dict[Trait, TraitText],
        Meta(description="An attribute that is left out is a d4, and a skill is unskilled."),
    ] = {}
    toughness: Annotated[
        _Toughness | None, Meta(description="With Armor. If left out, it follows from Vigor.")
    ] = None
    armor: _Armor = 0
    parry: Annotated[
        _Toughness | None, Meta(description="If left out, it follows from Fighting.")
    ] = None
    pace: Annotated[int, Meta(ge=0, le=100)] = 6
    size: _Size = 0
    edges: Annotated[tuple[Edge, ...], Meta(description="Those that change Action Cards.")] = ()
    hindrances: tuple[Literal["Hesitant"], ...] = ()
    bennies: Annotated[
        Annotated[int, Meta(ge=0, le=99)] | None, Meta(description="If not the usual number.")
    ] = None
    group: Annotated[str, Meta(description="Extras of one group share an Action Card.")] = ""
    weapons: _Weapons = ()

    def __post_init__(self) -> None:
        _check_distinct([weapon.name for weapon in self.weapons])

    def die(self, trait: str) -> TraitDie:
        if text := self.traits.get(trait):  # type: ignore[call-overload]
            return trait_die(text)
        return TraitDie(4) if trait in ATTRIBUTES else UNSKILLED


class VehicleSheet(Struct, frozen=True):
    kind: Annotated[Kind, Meta(extra={"tidy": _spell_kind})] = "car"
    size: Annotated[_Size | None, Meta(description="If left out, it follows the kind.")] = None
    ram: Annotated[RamSize | None, Meta(description="Its ram damage: 1d6, 2d6, 3d6 or 4d6.")] = None
    handling: Annotated[int, Meta(ge=-4, le=4)] = 0
    toughness: Annotated[
        _Toughness | None, Meta(description="With Armor. If left out, it follows the kind.")
    ] = None
    armor: _Armor = 0
    grapples: Annotated[bool, Meta(description="It carries grapples or lines.")] = False
    weapons: Annotated[_Weapons, Meta(description="Mounted: anybody aboard can use them.")] = ()
    systems: Annotated[tuple[Name, ...], Meta(description="What a System hit can knock out.")] = ()

    def __post_init__(self) -> None:
        _check_distinct([*(weapon.name for weapon in self.weapons), *self.systems])


class Switches(Struct, frozen=True):
    escape: Annotated[
        Literal["at-once", "after-pursuers"],
        Meta(description="Whether pursuers get one more turn once a quarry is at extreme range."),
    ] = "at-once"
    race_tokens: Annotated[
        Literal["per-band", "total"],
        Meta(description="Whether a race's tokens are for each of its four bands, or for all."),
    ] = "per-band"
    card_per_vehicle: Annotated[bool, Meta(description="A crew shares one Action Card.")] = False
    crit_per_wound: Annotated[
        bool, Meta(description="Each Wound of a hit rolls its own Critical Hit.")
    ] = False


def switches(game: Game) -> Switches:
    return as_form(game.options, Switches)


def person(game: Game, name: str) -> CharacterSheet:
    return as_form(game.character(name).sheet, CharacterSheet)


def machine(game: Game, name: str) -> VehicleSheet:
    return as_form(game.vehicle(name).sheet, VehicleSheet)


def is_wild_card(game: Game, name: str) -> bool:
    wild = person(game, name).wild_card
    return game.characters[name].player if wild is None else wild


def size(game: Game, name: str) -> int:
    if name in game.characters:
        return person(game, name).size
    sheet = machine(game, name)
    return BUILDS[sheet.kind].size if sheet.size is None else sheet.size


def toughness(game: Game, name: str) -> int:
    """With Armor."""
    if name in game.characters:
        own = person(game, name)
        return own.toughness or 2 + own.die("vigor").half + own.size + own.armor
    sheet = machine(game, name)
    return sheet.toughness or BUILDS[sheet.kind].toughness + sheet.armor


def armor(game: Game, name: str) -> int:
    return (person(game, name) if name in game.characters else machine(game, name)).armor
