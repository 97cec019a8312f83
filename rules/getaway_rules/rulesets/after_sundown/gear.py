"""Weapons (AS-61) and armour (AS-62), with the book's tables of both."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, Struct

from getaway_rules.effects.vocabulary import squash

from .traits import Label, Rating

Range = Literal["adjacent", "near", "short", "way-out", "extreme", "remote"]
Harm = Literal["aggravated", "lethal", "normal"]  # the worst first
Material = Literal["wood", "iron", "silver", "other"]
Size = Literal["small", "medium", "large", "huge"]
Threat = Literal["ballistics", "melee", "heat"]
Suit = Literal[
    "kevlar-shirt",
    "ballistic-vest",
    "chain-mail",
    "plate-mail",
    "riot-gear",
    "hazmat-suit",
    "fire-ppe",
]

RANGES: Final[tuple[Range, ...]] = get_args(Range)  # each one's index is its base threshold
HARMS: Final[tuple[Harm, ...]] = get_args(Harm)
MATERIALS: Final[tuple[Material, ...]] = get_args(Material)
THREATS: Final[tuple[Threat, ...]] = get_args(Threat)

_TABLES: Final = tomllib.loads((files(__package__) / "gear.toml").read_text("utf-8"))
_MATERIAL_WORDS: Final[dict[str, Material]] = {
    "wood": "wood",
    "wooden": "wood",
    "iron": "iron",
    "steel": "iron",
    "silver": "silver",
}


class Weapon(Struct, frozen=True):
    name: Annotated[Label, Meta(examples=list(_TABLES["weapons"]))]
    damage: Annotated[
        Rating | None, Meta(description="Leave it out to take all from the book's table, by name.")
    ] = None
    harm: Annotated[Harm, Meta(description="The kind of mark that it leaves.")] = "lethal"
    accurate: Annotated[Range | None, Meta(description="Beyond this it needs a hit more.")] = None
    reach: Annotated[Range | None, Meta(description="Leave both ranges out for melee.")] = None
    material: Annotated[Material | None, Meta(description="If its name does not tell.")] = None
    strength: Annotated[Rating, Meta(description="That it takes to wield with both hands.")] = 0
    size: Size | None = None
    deals: Literal["fire", "cold", "electricity"] | None = None
    radius: Annotated[
        Annotated[float, Meta(ge=0.1, le=10_000)] | None,
        Meta(description="Of its explosion, in metres."),
    ] = None
    automatic: bool = False
    thrown: Annotated[bool, Meta(description="It is made for throwing.")] = False
    scope: bool = False
    silencer: bool = False
    exotic: Annotated[bool, Meta(description="Exotic ammunition: +1 damage.")] = False
    ignores_cover: bool = False
    natural: Annotated[bool, Meta(description="Teeth or claws, which count as unarmed.")] = False

    def __post_init__(self) -> None:
        if RANGES.index(self.accurate_to) > RANGES.index(self.reaches_to):
            raise ValueError("a weapon cannot be accurate beyond its reach")

    @property
    def reaches_to(self) -> Range:
        return self.reach or self.accurate or ("short" if self.thrown else "adjacent")

    @property
    def accurate_to(self) -> Range:
        return self.accurate or self.reaches_to

    @property
    def ranged(self) -> bool:
        return self.reaches_to != "adjacent"

    @property
    def made_of(self) -> Material:
        return self.material or _material(self.name, self.ranged and not self.thrown)

    @property
    def threat(self) -> Threat:
        """The rating of armour that counts against it."""
        if self.deals in ("fire", "cold"):
            return "heat"
        return "ballistics" if self.radius or (self.ranged and not self.thrown) else "melee"


FIST: Final = Weapon("Fist", 0, "normal", natural=True)


class Armour(Struct, frozen=True):
    name: str
    ballistics: int
    melee: int
    heat: int
    whole_body: bool = False


ARMOUR: Final = {
    name.lower().replace(" ", "-"): Armour(name, **ratings)
    for name, ratings in _TABLES["armour"].items()
}


@cache
def stock_weapons() -> dict[str, dict[str, Any]]:
    """Return the keys of each weapon in the book's tables, by its name."""
    return {
        name: {key: value for key, value in row.items() if key != "also"}
        for name, row in _TABLES["weapons"].items()
    }


def words_of(text: str) -> list[str]:
    """Return a name's words in the singular, so that "Knives" and "knife" are equal."""
    words = (squash(word) for word in re.split(r"[\s()/,-]+", text))
    return [re.sub(r"(?<=[^s])s$", "", re.sub(r"ives$", "ife", word)) for word in words if word]


@lru_cache(maxsize=1024)
def nearest_stock(name: str) -> str | None:
    """Return the table's weapon that a name mentions, as "A very nice knife" does a Knife."""
    spelled = f" {' '.join(words_of(name))} "
    found = [
        (len(phrase), stock)
        for stock, row in _TABLES["weapons"].items()
        for also in (stock, *row.get("also", ()))
        if f" {(phrase := ' '.join(words_of(also)))} " in spelled
    ]
    return max(found)[1] if found else None


def named_material(text: str) -> Material | None:
    return next((_MATERIAL_WORDS[w] for w in words_of(text) if w in _MATERIAL_WORDS), None)


@lru_cache(maxsize=1024)
def _material(name: str, shoots: bool) -> Material:
    """Return the material that a weapon's name tells (AS-58). Ordinary bullets are not iron."""
    stock = None if shoots else nearest_stock(name)
    usual: Material = stock_weapons()[stock].get("material", "other") if stock else "other"
    return named_material(name) or usual


def from_stock(name: str) -> dict[str, Any] | None:
    """Return a weapon's keys as the nearest one in the tables has them, or None for no such."""
    if (stock := nearest_stock(name)) is None:
        return None
    material = named_material(name)
    return {"name": name, **stock_weapons()[stock], **({"material": material} if material else {})}
