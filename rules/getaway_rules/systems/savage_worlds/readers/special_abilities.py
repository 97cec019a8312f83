"""Reads special abilities: their names, and the Size and natural weapons that are among them."""

import re
from typing import Final

from getaway_rules.sheet_drafts import Draft

from .characters import add_name
from .printed import masked, one_line
from .weapon_list import add_weapon
from .weapon_text import merged, read_details, strength_damage_in

# The private use area is where a PDF's symbol fonts put their bullets.
BULLET: Final = (
    r"(?:[•·‣∙\u2043\u25a0-\u27bf\ue000-\uf8ff\ufffd]++|(?<!\S)@(?:(?:sa|[aehw])(?= )|[-+*])?"
    r"|^[^\w\s(\"'“\u2018]{1,2}+(?= ?[^\W\d])|^[a-z](?= [A-Z][^:\n]{1,30}:))"
)
_BULLETS: Final = re.compile(BULLET, re.MULTILINE)
# Where an ability starts in a list that has lost its bullets.
_HEADING: Final = re.compile(
    r"(?:^|(?<=\. ))(?=[A-Z][^:.\n]{1,40}:|(?:Armor|Size) ?[+-]?[0-9]{1,2}\.?$)", re.MULTILINE
)
_NAME_END: Final = re.compile(r":|\. | \N{EM DASH} | - (?![0-9])")
_SIZE: Final = re.compile(r"size:? ?([+-]?) ?([0-9]{1,2})\b", re.IGNORECASE)
_ARMOR: Final = re.compile(r"armou?r:? ?\(?\+? ?([0-9]{1,2})\b", re.IGNORECASE)
_NEEDS_SUBJECT: Final = re.compile(r"(?:weakness|resistance|immunity)$", re.IGNORECASE)
_BODY_PART: Final = re.compile(
    r"\b(?:bite|claw|horn|tail|slam|sting|talon|tusk|gore|kick|beak|fang|hoo[fv]|tentacle|pincer)",
    re.IGNORECASE,
)
_LONGEST_NAME: Final = 60


def add_special_abilities(draft: Draft, printed: str) -> None:
    """Read a stat block's list of abilities, each a name with or without a description."""
    outside = masked(printed)
    marks = list(_BULLETS.finditer(printed)) or list(_HEADING.finditer(outside))
    edges = [0, *(edge for mark in marks for edge in mark.span()), len(printed)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        item = one_line(re.sub(r"(?<=[\w)])\n\n(?=[A-Z])", ". ", printed[start:end]))
        cut = _NAME_END.search(masked(item))
        name, description = (item[: cut.start()], item[cut.end() :]) if cut else (item, "")
        if len(name) > _LONGEST_NAME:
            draft.warn("Left out text that was not understood", item)
        elif one_line(name):
            add_ability(draft, one_line(name), one_line(description))


def add_ability(draft: Draft, name: str, description: str) -> None:
    if name.casefold() in ("size", "armor") and (number := re.match(r"[+-]?[0-9]+", description)):
        name = f"{name} {number[0]}"
    if _NEEDS_SUBJECT.search(name) and description:
        subject = re.split(r"[.;] ", description)[0]
        if len(subject.split()) <= 2:
            name = f"{name} ({subject})"
        else:
            draft.warn('No subject in brackets, as in "Weakness (fire)", was found for', name)
    if not _add_natural_weapon(draft, name, description):
        add_name(draft, "abilities", name)
        if re.search(r"\b[0-9]d[0-9]{1,2}\b.{0,20}damage|\bstr ?\+", description, re.IGNORECASE):
            draft.warn("These abilities speak of damage, but were not made weapons", name)
    if size := _SIZE.match(name):
        _take_size(draft, int(size[1] + size[2]))
    if (armor := _ARMOR.match(name)) and int(armor[1]) > _whole(draft.keys.get("armor")):
        draft.warn("Kept Toughness and Armor as printed, though they do not show", name)


def _whole(value: object) -> int:
    return value if isinstance(value, int) else 0


def _take_size(draft: Draft, size: int) -> None:
    if not draft.keys.get("size"):
        draft.put("size", size)
    elif draft.keys["size"] != size:
        draft.warn("Kept the sheet's Size, though an ability says", f"Size {size}")


def _add_natural_weapon(draft: Draft, name: str, description: str) -> bool:
    """Add the ability as a weapon if its description starts with damage, or it is a body part."""
    if bracketed := re.fullmatch(r"([^()]+)\((s ?t ?r ?\+[^()]+)\)", name, re.IGNORECASE):
        name, description = bracketed[1], f"{bracketed[2]}. {description}"
    opening, _ = read_details(re.split(r"[,;]|\. ", description)[0])
    details, unread = read_details(description)
    if not (opening.keys() & {"damage", "range"} and "damage" in details):
        if not (_BODY_PART.search(name) and (damage := strength_damage_in(description))):
            return False
        details = details | {"damage": damage}
    elif re.match(r"[0-9]+d[0-9]+ (?!.*damage)[a-z]{3}", description, re.IGNORECASE):
        return False  # the dice count something else: "2d6 rats come when it calls"
    if "range" in details:
        details = {"skill": "shooting"} | details
    add_weapon(draft, name, merged(details, {"notes": ["natural"]}), unread)
    return True
