"""Attributes and skills, and dice as a sheet writes them: "d8", "d12+2", "str+d4"."""

import re
from functools import cache
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from getaway_rules.scenario import spelling

Attribute = Literal["agility", "smarts", "spirit", "strength", "vigor"]
Skill = Literal[
    "academics", "athletics", "battle", "boating", "common-knowledge", "driving", "electronics",
    "faith", "fighting", "focus", "gambling", "hacking", "healing", "intimidation", "language",
    "notice", "occult", "performance", "persuasion", "piloting", "psionics", "repair", "research",
    "riding", "science", "shooting", "spellcasting", "stealth", "survival", "taunt", "thievery",
    "weird-science",
]  # fmt: skip
Trait = Literal[Attribute, Skill]

ATTRIBUTES: Final[tuple[str, ...]] = get_args(Attribute)
SKILLS: Final[tuple[str, ...]] = get_args(Skill)
SIDES: Final = (4, 6, 8, 10, 12)
MOST_DAMAGE_DICE: Final = 20

# Every other skill goes with Smarts.
_LINKED: Final = {
    "agility": (
        "athletics", "boating", "driving", "fighting", "piloting", "riding", "shooting", "stealth",
        "thievery",
    ),
    "spirit": ("faith", "focus", "intimidation", "performance", "persuasion"),
}  # fmt: skip


@cache
def linked_attribute(skill: str) -> str:
    return next((attribute for attribute, skills in _LINKED.items() if skill in skills), "smarts")


@cache
def title(trait: str) -> str:
    return trait.replace("-", " ").title()


class TraitDie(Struct, frozen=True, order=True):
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{self.bonus:+}" if self.bonus else f"d{self.sides}"

    @property
    def half(self) -> int:
        return (self.sides + self.bonus) // 2


UNSKILLED: Final = TraitDie(4, -2)


class DamageDice(Struct, frozen=True):
    sides: tuple[int, ...]
    bonus: int
    strength: bool  # the wielder's Strength die is rolled too


@cache
def trait_die(text: str) -> TraitDie:
    sides, _, bonus = text[1:].partition("+")
    return TraitDie(int(sides), int(bonus or 0))


@cache
def damage_dice(text: str) -> DamageDice:
    terms = re.findall(r"[+-]?[^+-]+", text)
    dice = (term.lstrip("+").split("d") for term in terms if "d" in term)
    return DamageDice(
        sides=tuple(int(sides) for count, sides in dice for _ in range(int(count or 1))),
        bonus=sum(int(term) for term in terms if term.lstrip("+-").isdigit()),
        strength=text.startswith("str"),
    )


def _squeezed(typed: object) -> str:
    text = spelling.plain(typed[:60]) if isinstance(typed, str) else ""
    return text.replace(" ", "").replace("\N{MINUS SIGN}", "-")


def _spell_trait(typed: object) -> str:
    if parts := re.fullmatch(r"1?(d(?:4|6|8|10|12(?:\+(?:[1-9]|1[0-9]))?))", _squeezed(typed)):
        return parts[1]
    raise ValueError(
        f'{spelling.quote(typed)} is not a trait die: "d4" to "d12", or one like "d12+2"'
    )


def _spell_damage(typed: object) -> str:
    text, dice = _squeezed(typed).replace("strength", "str"), r"(?:[1-9][0-9]?)?d(?:4|6|8|10|12)"
    if not re.fullmatch(rf"(?:str|{dice})(?:\+{dice})*(?:[+-][0-9]{{1,2}})?", text):
        raise ValueError(
            f'{spelling.quote(typed)} is not damage such as "2d6", "2d8+1" or "str+d4"'
        )
    if len(damage_dice(text).sides) > MOST_DAMAGE_DICE:
        raise ValueError(f"{spelling.quote(typed)} has more than {MOST_DAMAGE_DICE} dice")
    return text


TraitText = Annotated[str, Meta(examples=["d6", "d8", "d12+1"], extra={"tidy": _spell_trait})]
DamageText = Annotated[str, Meta(examples=["2d6", "str+d4"], extra={"tidy": _spell_damage})]
