"""A weapon as a sheet gives it, and what kind of weapon that makes it (SW-18 to SW-25)."""

import re
from functools import cached_property
from itertools import combinations
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from getaway_rules.effects.vocabulary import squash
from getaway_rules.scenario import spelling
from getaway_rules.scenario.sections import Name

from .traits import SHOTGUN_DAMAGE, DamageText, SkillName, damage_dice

Blast = Literal["small", "medium", "large", "cone"]
Note = Literal[
    "two-handed",
    "snapfire",
    "bipod",
    "tripod",
    "double-barrel",
    "natural",
    "improvised",
    "evadable",
]

FARTHEST: Final = 10_000  # inches
MOST_ROF: Final = 6

_Inches = Annotated[int, Meta(ge=1, le=FARTHEST)]


def spell_range(typed: object) -> tuple[int, ...] | None:
    """Read `[12, 24, 48]` or "12/24/48". A dash or "melee" is no range."""
    if isinstance(typed, str) and spelling.plain(typed[:60]) in ("", "-", "melee"):
        return None
    parts = re.split(r"[/,]", typed[:60].strip("[] ")) if isinstance(typed, str) else typed
    if not isinstance(parts, list) or len(parts) != 3:
        raise ValueError(
            f'expected three ranges, as in "12/24/48" or [12, 24, 48], not {spelling.quote(typed)}'
        )
    try:
        return tuple(spelling.whole(part, "", 1, FARTHEST) for part in parts)
    except spelling.FaultError as fault:
        raise ValueError(fault.cause) from None


class Weapon(Struct, frozen=True, dict=True, cache_hash=True):
    name: Name
    damage: DamageText
    range: Annotated[
        tuple[_Inches, _Inches, _Inches] | None,
        Meta(
            description="Short, medium and long, in inches. A melee weapon has none.",
            examples=["12/24/48"],
            extra={"tidy": spell_range},
        ),
    ] = None
    ap: Annotated[int, Meta(ge=0, le=100, title="AP")] = 0
    rof: Annotated[int, Meta(ge=1, le=MOST_ROF, title="Rate of Fire")] = 1
    shots: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        Meta(description="If left out, it never runs out."),
    ] = None
    reload: Annotated[int, Meta(ge=1, le=20, description="The actions that reloading takes.")] = 1
    skill: Annotated[
        SkillName | None,
        Meta(description="If it is not Shooting, or Fighting in melee. Athletics throws it."),
    ] = None
    to_hit: Annotated[int, Meta(ge=-10, le=10, description="Its own modifier to attacks.")] = 0
    heavy: Annotated[bool, Meta(description="It can damage Heavy Armor.")] = False
    area: Annotated[bool, Meta(description="It hits everybody in a blast.")] = False
    blast: Annotated[
        Blast | None, Meta(description="The size of that area, if it is not medium.")
    ] = None
    deals: Annotated[
        str, Meta(examples=["fire", "magic", "blunt"], description="Its kind of damage.")
    ] = ""
    notes: tuple[Note, ...] = ()

    def __post_init__(self) -> None:
        if self.range and self.range != tuple(sorted(self.range)):
            raise ValueError("the ranges must run from short to long, as in [12, 24, 48]")

    @cached_property
    def called(self) -> set[str]:
        """Every run of words in its name, so that "saber" names a "Cavalry saber"."""
        words = [squash(word) for word in re.split(r"[\s/()-]+", self.name)]
        runs = combinations(range(len(words) + 1), 2)
        return {"".join(words[start:end]) for start, end in runs} - {""}

    @cached_property
    def template(self) -> Blast | None:
        """The area that it covers, if it is an area weapon."""
        return self.blast or ("medium" if self.area else None)

    @cached_property
    def is_ranged(self) -> bool:
        return self.range is not None or self.blast == "cone"

    @cached_property
    def attack_skill(self) -> str:
        return self.skill or ("shooting" if self.is_ranged else "fighting")

    @cached_property
    def is_thrown(self) -> bool:
        return self.is_ranged and self.skill == "athletics"

    @cached_property
    def is_shotgun(self) -> bool:
        return self.damage.startswith(SHOTGUN_DAMAGE)

    @cached_property
    def is_unarmed(self) -> bool:
        name = squash(self.name)
        return name.startswith("unarmed") or name in ("fist", "fists", "punch")

    @cached_property
    def is_bare_hands(self) -> bool:
        return self.damage == "str" and self.is_unarmed

    @cached_property
    def is_fast_firing(self) -> bool:
        """Whether it is a gun that is quick to fire again, as Double Tap and Rapid Fire need."""
        gun = self.is_ranged and not self.is_thrown and not damage_dice(self.damage).strength
        return gun and self.shots != 1 and self.reload == 1 and not self.template
