"""What a scenario file says of a character or a vehicle, and the ruleset's switch."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form

Attribute = Literal["strength", "agility", "intuition", "logic", "willpower", "charisma"]
Skill = Literal["athletics", "combat", "drive", "larceny", "perception", "stealth"]
Range = Literal["adjacent", "near", "short", "way-out", "extreme", "remote"]
Harm = Literal["aggravated", "lethal", "normal"]  # the worst first

ATTRIBUTES: Final[tuple[str, ...]] = get_args(Attribute)
SKILLS: Final[tuple[str, ...]] = get_args(Skill)
RANGES: Final[tuple[Range, ...]] = get_args(Range)  # each one's index is its base threshold
HARMS: Final[tuple[Harm, ...]] = get_args(Harm)

Rating = Annotated[int, Meta(ge=0, le=20)]
Label = Annotated[str, Meta(min_length=1, max_length=60)]


class Traits(Struct, frozen=True):
    strength: Rating = 0
    agility: Rating = 0
    intuition: Rating = 0
    logic: Rating = 0
    willpower: Rating = 0
    charisma: Rating = 0
    edge: Annotated[int, Meta(ge=0, le=20, description="0 for an Extra.")] = 0
    athletics: Rating = 0
    combat: Rating = 0
    drive: Rating = 0
    larceny: Rating = 0
    perception: Rating = 0
    stealth: Rating = 0


class Weapon(Struct, frozen=True):
    name: Label
    damage: Rating
    harm: Annotated[Harm, Meta(description="The kind of mark that it leaves.")] = "lethal"
    accurate: Annotated[Range | None, Meta(description="Beyond this it needs a hit more.")] = None
    reach: Annotated[Range | None, Meta(description="Leave both ranges out for melee.")] = None

    def __post_init__(self) -> None:
        if RANGES.index(self.accurate_to) > RANGES.index(self.reaches_to):
            raise ValueError("a weapon cannot be accurate beyond its reach")

    @property
    def reaches_to(self) -> Range:
        return self.reach or self.accurate or "adjacent"

    @property
    def accurate_to(self) -> Range:
        return self.accurate or self.reaches_to

    @property
    def ranged(self) -> bool:
        return self.reaches_to != "adjacent"


FIST: Final = Weapon("Fist", 0, "normal")


class CharacterSheet(Struct, frozen=True):
    traits: Annotated[Traits, Meta(description="Attributes and skills, in dice.")] = Traits()
    specializations: Annotated[
        tuple[Label, ...], Meta(max_length=20, description="One that fits a test adds 2 dice.")
    ] = ()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=20)] = ()
    armour: Annotated[int, Meta(ge=0, le=20, description="Dice added to soak.")] = 0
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


def sheet(game: Game, name: str) -> CharacterSheet:
    return as_form(game.character(name).sheet, CharacterSheet)


def trait(game: Game, name: str, which: str) -> int:
    rating: int = getattr(sheet(game, name).traits, which)
    return rating


def best(game: Game, name: str, *traits: str) -> str:
    return max(traits, key=lambda which: trait(game, name, which))


def weapons(game: Game, name: str) -> dict[str, Weapon]:
    """Return a character's weapons by name: those on the sheet, and then a fist."""
    armed = {weapon.name: weapon for weapon in sheet(game, name).weapons}
    return armed if FIST.name in armed else armed | {FIST.name: FIST}
