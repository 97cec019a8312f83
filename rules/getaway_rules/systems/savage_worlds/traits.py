"""Attributes and skills, and dice as a sheet writes them: "d8", "d8+2", "str+d4", "1-3d6"."""

import re
from functools import cache, lru_cache
from typing import Annotated, Final

from msgspec import Meta, Struct

from getaway_rules.scenario import spelling

ATTRIBUTES: Final = ("agility", "smarts", "spirit", "strength", "vigor")
SKILLS: Final = (
    "academics", "athletics", "battle", "boating", "common-knowledge", "driving", "electronics",
    "faith", "fighting", "focus", "gambling", "hacking", "healing", "intimidation", "language",
    "notice", "occult", "performance", "persuasion", "piloting", "psionics", "repair", "research",
    "riding", "science", "shooting", "spellcasting", "stealth", "survival", "taunt", "thievery",
    "weird-science",
)  # fmt: skip
TRAITS: Final = (*ATTRIBUTES, *SKILLS)
SIDES: Final = (4, 6, 8, 10, 12)
MOST_DAMAGE_DICE: Final = 20
SHOTGUN_DAMAGE: Final = "1-3d6"  # as weapon tables print it: fewer dice at longer range

# Every other skill goes with Smarts.
_LINKED: Final = {
    "agility": (
        "athletics", "boating", "driving", "fighting", "piloting", "riding", "shooting", "stealth",
        "thievery",
    ),
    "spirit": ("faith", "focus", "intimidation", "performance", "persuasion"),
}  # fmt: skip
_LONGEST_SKILL: Final = 60


def linked_attribute(skill: str) -> str:
    return next((attribute for attribute, skills in _LINKED.items() if skill in skills), "smarts")


@lru_cache(maxsize=1024)
def title(trait: str) -> str:
    """Return a trait's name as it is printed: "Common Knowledge"."""
    words = trait.replace("-", " ") if trait in TRAITS else trait
    return re.sub(r"(?<![\w'])\w", lambda initial: initial[0].upper(), words)


class TraitDie(Struct, frozen=True, order=True):
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{self.bonus:+}" if self.bonus else f"d{self.sides}"

    @property
    def half(self) -> int:
        """Half the die, for Parry and Toughness. Only a bonus past d12 is part of the die."""
        return (self.sides + (max(self.bonus, 0) if self.sides == SIDES[-1] else 0)) // 2

    def stepped(self, steps: int) -> "TraitDie":
        """Return the die so many steps up or down: d4 to d12, then d12+1 and so on (SW-1)."""
        top = len(SIDES) - 1
        past = max(self.bonus, 0) if self.sides == SIDES[top] else 0
        step = max(0, SIDES.index(self.sides) + past + steps)
        return TraitDie(SIDES[min(step, top)], self.bonus - past + max(0, step - top))


UNSKILLED: Final = TraitDie(4, -2)


class DamageDice(Struct, frozen=True):
    sides: tuple[int, ...]
    bonus: int
    strength: bool  # the wielder's Strength die is rolled too


@cache
def trait_die(text: str) -> TraitDie:
    sides, *bonus = re.findall(r"[+-]?[0-9]+", text)
    return TraitDie(int(sides), sum(map(int, bonus)))


@lru_cache(maxsize=1024)
def damage_dice(text: str) -> DamageDice:
    """Read stored damage. A shotgun's gives the dice of its short range."""
    terms = re.findall(r"[+-]?[^+-]+", text.replace(SHOTGUN_DAMAGE, "3d6"))
    dice = (term.lstrip("+").split("d") for term in terms if "d" in term)
    return DamageDice(
        sides=tuple(int(sides) for count, sides in dice for _ in range(int(count or 1))),
        bonus=sum(int(term) for term in terms if term.lstrip("+-").isdigit()),
        strength=text.startswith("str"),
    )


def _squeezed(typed: object) -> str:
    return spelling.plain(typed[:60]).replace(" ", "") if isinstance(typed, str) else ""


def spell_trait_name(typed: object) -> str:
    """Return a core trait under its own spelling, and any other skill in lower case."""
    if known := spelling.find(typed, TRAITS):
        return known
    name = spelling.plain(typed[: 10 * _LONGEST_SKILL]) if isinstance(typed, str) else ""
    if not any(map(str.isalpha, name)) or len(name) > _LONGEST_SKILL:
        raise ValueError(
            f"{spelling.quote(typed)} is not a skill's name of up to {_LONGEST_SKILL} characters"
        )
    return name


def spell_trait_die(typed: object) -> str:
    if parts := re.fullmatch(r"1?d(4|6|8|10|12)([+-]1?[0-9])?", _squeezed(typed)):
        return str(TraitDie(int(parts[1]), int(parts[2] or 0)))
    raise ValueError(
        f'{spelling.quote(typed)} is not a trait die: "d4" to "d12", or one like "d8+2"'
    )


def _spell_wild_die(typed: object) -> str:
    if parts := re.fullmatch(r"1?(d(?:4|6|8|10|12))", _squeezed(typed)):
        return parts[1]
    raise ValueError(f'{spelling.quote(typed)} is not a Wild Die: "d4" to "d12"')


def spell_damage(typed: object) -> str:
    text, dice = _squeezed(typed).replace("strength", "str"), r"(?:[1-9][0-9]?)?d(?:4|6|8|10|12)"
    text = re.sub(r"^(?:3-1d6|3d6/2d6/1?d6|3/2/1d6)", SHOTGUN_DAMAGE, text)
    shape = rf"(?:(?:str|{dice})(?:\+{dice})*|{SHOTGUN_DAMAGE})(?:[+-][0-9]{{1,2}})?"
    if not re.fullmatch(shape, text):
        raise ValueError(
            f'{spelling.quote(typed)} is not damage such as "2d6", "2d8+1" or "str+d4"'
        )
    if len(damage_dice(text).sides) > MOST_DAMAGE_DICE:
        raise ValueError(f"{spelling.quote(typed)} has more than {MOST_DAMAGE_DICE} dice")
    return text


TraitName = Annotated[str, Meta(examples=list(TRAITS), extra={"tidy": spell_trait_name})]
SkillName = Annotated[str, Meta(examples=list(SKILLS), extra={"tidy": spell_trait_name})]
TraitText = Annotated[str, Meta(examples=["d6", "d8+2", "d12+1"], extra={"tidy": spell_trait_die})]
WildDieText = Annotated[str, Meta(examples=["d8", "d10"], extra={"tidy": _spell_wild_die})]
DamageText = Annotated[str, Meta(examples=["2d6", "str+d4"], extra={"tidy": spell_damage})]
