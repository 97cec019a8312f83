"""Reads one stat block's traits, powers and advantages, and counts no printed bonus twice."""

import re
from typing import Final, get_args

from getaway_rules.effects.vocabulary import squash
from getaway_rules.scenario import spelling
from getaway_rules.sheet_drafts import Draft

from ..abilities import read_names
from ..catalogue import catalogue
from ..sheets import Subtype
from ..traits import ATTRIBUTES, SKILLS, spell_trait
from .blocks import BRACKET, Block, items
from .equipment import read_equipment
from .prose import read_prose, subtype_in

_DETAIL: Final = r"(?: ?\(([^()]{1,200})\))?"
_SKILL_NAMES: Final = "|".join(skill.replace("_", "[ _-]?") for skill in SKILLS)
_SKILL: Final = re.compile(
    rf"\b({_SKILL_NAMES}){_DETAIL} ?:? ?(\d{{1,2}})(?!\d){BRACKET}{_DETAIL}{BRACKET}", re.IGNORECASE
)
_BACKGROUND: Final = re.compile(r"(.+?):? (\d{1,2})")
_SUBTYPE: Final = re.compile(r" ?\[([^\]]{1,60})\]")
_MOST_NAMES: Final = 50  # in one list of a sheet


def read_block(block: Block) -> Draft:
    draft, sections = Draft("characters", block.name), block.sections
    *scores, (potency, _) = block.scores
    names = (*ATTRIBUTES, "edge")
    traits = {name: base or 0 for name, (base, _) in zip(names, scores, strict=True)}
    brackets = {name: bracket for name, (_, bracket) in zip(names, scores, strict=True) if bracket}
    draft.put("traits", traits)
    _read_skills(draft, sections.get("skill", ""), traits, brackets)
    _read_backgrounds(draft, sections.get("background", ""))
    draft.put("potency", potency or 0)
    _read_powers(draft, sections.get("power", ""), block.prose)
    if advantages := _listed(draft, sections.get("advantage", "")):
        draft.put("advantages", advantages)
    _check_brackets(draft, brackets)
    read_equipment(draft, sections.get("equipment", ""))
    _read_speed(draft, sections.get("speed", ""))
    read_prose(draft, block.prose)
    if block.unread:
        draft.warn("Left out text that belongs to no section", *block.unread)
    return draft


def _read_skills(draft: Draft, text: str, traits: dict[str, int], brackets: dict[str, int]) -> None:
    specializations = []
    for name, before, rating, bracket, after, late_bracket in _SKILL.findall(text):
        skill = next(each for each in SKILLS if squash(each) == squash(name))
        if skill in traits:
            draft.warn("A skill is listed twice, and the last was taken", name)
        traits[skill] = int(rating)
        if bonus := bracket or late_bracket:
            brackets[skill] = int(bonus)
        title = spell_trait(skill).title()
        specializations += [f"{title} ({each})" for each in items(f"{before},{after}")]
    draft.put("specializations", specializations or None)
    if unknown := items(_SKILL.sub(",", text)):
        draft.warn("Left out what is not one of the 21 skills with a rating", *unknown)
    if not text:
        draft.warn('No "Skills:" were found')


def _read_backgrounds(draft: Draft, text: str) -> None:
    backgrounds = {}
    for printed in _listed(draft, text):
        if parts := _BACKGROUND.fullmatch(printed):
            backgrounds[parts[1]] = int(parts[2])
        else:
            draft.warn("Left out backgrounds that have no rating", printed)
    draft.put("backgrounds", backgrounds or None)


def _listed(draft: Draft, text: str) -> list[str]:
    listed = items(text)
    if beyond := listed[_MOST_NAMES:]:
        draft.warn(f"Left out all but the first {_MOST_NAMES} of a list", *beyond)
    return listed[:_MOST_NAMES]


def _read_powers(draft: Draft, text: str, prose: str) -> None:
    if tagged := _SUBTYPE.match(text):
        text = text[tagged.end() :]
        draft.put("subtype", subtype := spelling.find(tagged[1], get_args(Subtype)))
        if subtype is None:
            draft.warn("Its subtype is not one of the book's, so it has no weakness", tagged[1])
    elif text and (subtype := subtype_in(prose)):
        draft.put("subtype", subtype)
        draft.warn("Its subtype was taken from its description", subtype.replace("-", " ").title())
    elif text:
        draft.warn("It names no subtype, so it has no weakness")
    draft.put("powers", (powers := _listed(draft, text)) or None)
    for printed in powers:
        power = catalogue().read(printed[:200]).ability
        if power is None:
            draft.warn("Kept as text, since the book has no such power", printed)
        elif not squash(printed).startswith(squash(power.name)):
            draft.warn("Read under the book's other names", f"{printed} as {power.name}")


def _check_brackets(draft: Draft, brackets: dict[str, int]) -> None:
    """Keep only that part of each bracket which the sheet's powers do not give anyway (AS-66)."""
    names = (*draft.keys.get("powers", ()), *filter(None, [draft.keys.get("subtype")]))
    effects = read_names(tuple(name[:200] for name in names)).always
    bonuses = {}
    for which, printed in brackets.items():
        derived = sum(
            effect.amount
            for effect in effects
            if not effect.when and which in (effect.rolls if effect.kind == "add" else effect.of)
        )
        told = f"{spell_trait(which)} [+{printed}], where they give +{derived}"
        if printed > derived:
            bonuses[which] = printed - derived
            draft.warn("A bracket is more than its powers give, and the rest is a bonus", told)
        elif printed < derived:
            draft.warn("A bracket is less than its powers give, and the powers count", told)
    draft.put("bonuses", bonuses or None)


def _read_speed(draft: Draft, text: str) -> None:
    speed, _, note = text.partition("(")
    draft.put("top_speed", speed.strip(" ."))
    if note := note.strip(" .)"):
        draft.put("advantages", [*draft.keys.get("advantages", ()), note])
