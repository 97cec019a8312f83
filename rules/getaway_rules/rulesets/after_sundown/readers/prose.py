"""Finds what only a stat block's description says: an animal's numbers (AS-69), or a subtype."""

import re
from typing import Final, get_args

from getaway_rules.sheet_drafts import Draft

from ..sheets import Subtype

_LONGEST_NOTES: Final = 4000
_SUBTYPES: Final[dict[str, str]] = {e.replace("-", " ").title(): e for e in get_args(Subtype)}
_SUBTYPE: Final = re.compile(rf"\b({'|'.join(_SUBTYPES)})s?\b")
_WEAPON: Final = re.compile(r"\ban? (\d{1,2}) ?(N|L|damage) weapon", re.IGNORECASE)
_WEAPON_NAMES: Final = {"jaws": "Jaws", "teeth": "Bite", "bite": "Bite", "claws": "Claws"}
_ARMOUR: Final = re.compile(r"\b(a|one|\d{1,2}) points? of armou?r", re.IGNORECASE)
_FRAILTY: Final = re.compile(r"\b([23]) more wound levels", re.IGNORECASE)
_SIZES: Final = {"2": "small", "3": "tiny"}
_VENOM: Final = re.compile(r"\b(?:is|are) (?:poisonous|venomous)", re.IGNORECASE)
_BONUS: Final = re.compile(r"\+\d{1,2} bonus to [^.,]{1,80}?(?= and |[.,])")
_TAKEN: Final = "Taken from its description"


def subtype_in(prose: str) -> str | None:
    return _SUBTYPES[found[1]] if (found := _SUBTYPE.search(" ".join(prose.split()))) else None


def read_prose(draft: Draft, prose: str) -> None:
    if len(prose) > _LONGEST_NOTES:
        draft.warn(f"Its notes keep only the first {_LONGEST_NOTES} characters of its description")
    draft.put("notes", prose[:_LONGEST_NOTES])
    prose = " ".join(prose.split())
    if found := _WEAPON.search(prose):
        sentence = prose[: found.start()].rpartition(". ")[2].lower()
        name = next((name for word, name in _WEAPON_NAMES.items() if word in sentence), "Bite")
        harm = "normal" if found[2].upper() == "N" else "lethal"
        weapon = {"name": name, "damage": int(found[1]), "harm": harm, "natural": True}
        draft.put("weapons", [*draft.keys.get("weapons", ()), weapon])
        draft.warn(_TAKEN, f"{name} of {found[1]} {harm.capitalize()} damage")
    if found := _ARMOUR.search(prose):
        draft.put("armour", armour := int(found[1]) if found[1].isdigit() else 1)
        draft.warn(_TAKEN, f"{armour} armour")
    if found := _FRAILTY.search(prose):
        draft.put("size", size := _SIZES[found[1]])
        draft.warn(_TAKEN, f"it is {size}, so a hit does {found[1]} more damage")
    if _VENOM.search(prose):
        draft.put("advantages", [*draft.keys.get("advantages", ()), "Venomous"])
        draft.warn(_TAKEN, "it is venomous, which the GM plays")
    if bonuses := _BONUS.findall(prose):
        draft.warn("Not added, since such bonuses come from its powers", *bonuses)
