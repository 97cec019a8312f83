"""Reads an item of the type `weapon` on a Foundry actor."""

import difflib
from typing import Final

from getaway_rules.scenario import spelling
from getaway_rules.sheet_drafts import Draft

from ..traits import SKILLS, title
from .characters import known_trait
from .exported_weapons import read_common_keys
from .json_node import Node
from .weapon_list import add_weapon

_BLASTS: Final = {
    "small": "small", "medium": "medium", "large": "large", "cone": "cone", "scone": "cone",
}  # fmt: skip
_MELEE_AND_RANGED: Final = 2  # a value of `rangeType`


def read_weapon(draft: Draft, name: str, system: Node) -> None:
    details, unread = read_common_keys(system)
    actions = system["actions"]
    if (bonus := actions["dmgMod"].text) and details.get("damage"):
        details["damage"] += bonus if bonus.startswith(("+", "-")) else f"+{bonus}"
    if to_hit := actions["traitMod"].number or actions["skillMod"].number:
        details["to_hit"] = to_hit
    if system["isHeavyWeapon"]:
        details["heavy"] = True
    if templates := [key for key in ("stream", *_BLASTS) if system[f"templates.{key}"]]:
        chosen = next((key for key in templates if key in _BLASTS), "")
        details |= {"blast": _BLASTS[chosen]} if chosen else {}
        unread += [f"{key} template" for key in templates if key != chosen]
    if system["trademark"].whole:
        unread.append("marked as a Trademark Weapon")
    other_skills = set()
    for action in actions["additional"]:
        other_skills.add(_skill(action["override"].text or action["skillOverride"].text))
        if action["type"].text == "damage":
            unread.append(action["name"].text)
    skill = _skill(actions["trait"].text or actions["skill"].text)
    if skill and skill not in SKILLS:  # it is free text, and compendiums misspell it
        skill = next(iter(difflib.get_close_matches(skill, SKILLS, 1, 0.85)), skill)
        draft.warn("These weapons name no core skill, and were given", f"{name}: {title(skill)}")
    also_melee = system["rangeType"].whole == _MELEE_AND_RANGED or "fighting" in other_skills
    if skill == "fighting" and "range" in details:
        skill, also_melee = "athletics", True
    details |= {"skill": skill} if skill else {}
    add_weapon(draft, name, details, unread, also_melee=also_melee)


def _skill(printed: str) -> str:
    """Return a skill's stored name. "Athletics (Throwing)" is Athletics."""
    name = known_trait(printed.partition("(")[0]) or spelling.plain(printed[:100])
    return "athletics" if name == "throwing" else name
