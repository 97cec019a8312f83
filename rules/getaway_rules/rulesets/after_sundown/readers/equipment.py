"""Reads a stat block's equipment. What has a damage in brackets is a weapon (AS-67)."""

import re
from typing import Any, Final

from getaway_rules.effects.vocabulary import squash
from getaway_rules.sheet_drafts import Draft

from ..gear import ARMOUR, from_stock, named_material, nearest_stock
from .blocks import items

_DAMAGE: Final = re.compile(r"\[ ?(\d{1,2}) ?([NAFL\u02df\u00d7x* ]{0,4})\]", re.IGNORECASE)
_AMMUNITION: Final = re.compile(r"\([^()]*\)")
_AUTOMATIC: Final = frozenset("a\u02df\u00d7x*")
_MOST_ITEMS: Final = 50


def read_equipment(draft: Draft, text: str) -> None:
    weapons: list[dict[str, Any]] = []
    others, listed = [], items(text)
    for printed in listed[:_MOST_ITEMS]:
        worn = (key for key, suit in ARMOUR.items() if squash(suit.name) in squash(printed))
        if "wears" not in draft.keys and (suit := next(worn, None)):
            draft.put("wears", suit)
            draft.warn("It is taken to wear its armour", printed)
        elif damage := _DAMAGE.search(printed):
            weapons.append(_weapon(draft, printed, damage, [each["name"] for each in weapons]))
        else:
            others.append(printed)
    if beyond := listed[_MOST_ITEMS:]:
        draft.warn(f"Left out all but the first {_MOST_ITEMS} of a list", *beyond)
    draft.put("weapons", weapons or None)
    draft.put("equipment", others or None)


def _weapon(draft: Draft, printed: str, damage: re.Match[str], taken: list[str]) -> dict[str, Any]:
    """Return a weapon with its printed damage, and all else from the nearest in the tables."""
    whole = " ".join(printed.replace(damage[0], " ").split())[:200]
    bare = " ".join(_AMMUNITION.sub(" ", whole).split())
    weapon = from_stock(bare) or {}
    if (stock := nearest_stock(bare)) is None:
        draft.warn("Read as melee weapons, since the book's tables have none like them", bare)
    elif squash(stock) != squash(bare):
        draft.warn("Took all but the damage from the book's tables", f"{bare} as {stock}")
    marks = set(damage[2].lower())
    weapon |= {"name": whole if bare in taken else bare, "damage": int(damage[1])}
    weapon["harm"] = "normal" if "n" in marks else "lethal"
    weapon |= {"automatic": True} if marks & _AUTOMATIC else {}
    weapon |= {"deals": "fire"} if "f" in marks else {}
    weapon |= {"material": material} if (material := named_material(whole)) else {}
    return weapon
