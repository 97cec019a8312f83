"""Adds weapons to a draft, and decides what sheets leave unsaid: which are thrown, for one."""

import re
from typing import Final

from getaway_rules.scenario import spelling
from getaway_rules.sheet_drafts import Draft, distinct_name

from ..sheets import MOST_WEAPONS
from ..traits import SHOTGUN_DAMAGE
from ..weapons import Weapon
from .printed import LIGATURES, bracket_spans, one_line, split_outside_brackets
from .weapon_text import Details, merged, read_details, strength_damage_in, tidy_damage

_SHOT: Final = re.compile(r"bow\b|bows\b|launcher|gun\b|rifle|pistol", re.IGNORECASE)
_EXPLOSIVE: Final = re.compile(r"grenade|dynamite|molotov|nitro|flask|vial", re.IGNORECASE)
_HAND_WEAPON: Final = re.compile(
    r"kni[fv]e|dagger|axe|\bax\b|hatchet|tomahawk|spear|javelin|trident|hammer|club", re.IGNORECASE
)
_SHOTGUN: Final = re.compile(r"shotgun|scattergun|blunderbuss|sawed.off", re.IGNORECASE)
_GEAR_SEPARATOR: Final = r"[,;•]|\n\n|(?<=\))\.|(?<=[a-z]{4})\.\s|(?<=\))\s+(?:and|or)\s"
_COUNT: Final = re.compile(r"[0-9]{1,3} ?[x\N{MULTIPLICATION SIGN}] ", re.IGNORECASE)


def add_gear(draft: Draft, printed: str) -> None:
    """Read a list of gear, in which a weapon is an item with its damage in brackets."""
    if printed.rfind("(") > printed.rfind(")"):
        printed += ")"
    for item in split_outside_brackets(printed, _GEAR_SEPARATOR):
        done = 0
        for start, end in bracket_spans(item):
            details, unread = read_details(item[start + 1 : end - 1])
            if "damage" in details:
                _add_printed(draft, item[done:start], details, unread)
                done = end
        rest = one_line(item[done:])
        if (damage := strength_damage_in(rest)) and rest.endswith(f" {damage}"):  # "axe Str+d6"
            _add_printed(draft, rest.removesuffix(damage), {"damage": damage}, [])
        else:
            leave_out_gear(draft, rest)


def leave_out_gear(draft: Draft, name: str) -> None:
    if name.casefold() not in ("", "none", "-", "\N{EM DASH}"):
        draft.warn("Left out gear that has no damage", name)


def _add_printed(draft: Draft, name: str, details: Details, unread: list[str]) -> None:
    name = re.sub(r"^(?:and|or|an?) ", "", one_line(name).lstrip("-* "))
    if count := _COUNT.match(name):
        name, unread = name[count.end() :], [f"{count[0]}carried", *unread]
    add_weapon(draft, name, details, unread)


def add_weapon(
    draft: Draft, name: str, details: Details, unread: list[str], *, also_melee: bool = False
) -> None:
    """Add a weapon, or two if it can be both swung and thrown. `unread` goes into a warning."""
    if not (name := one_line(name.translate(LIGATURES))):
        name = "Weapon"
        draft.warn('A weapon has no name, so it is called "Weapon"')
    if not details.get("damage"):
        draft.warn("Left out weapons for which the sheet gives no damage", name)
        return
    if unread:
        draft.warn("Left out these details of weapons", f"{name} ({', '.join(unread)})")
    weapon = details | {"damage": tidy_damage(details["damage"])}
    if "blast" in weapon:
        weapon["area"] = True
    weapon = _as_shotgun(draft, name, weapon)
    if "range" not in weapon:
        _add_without_range(draft, name, weapon)
        return
    if weapon["range"] != sorted(weapon["range"]):
        draft.warn("Put in order the ranges of", name)
        weapon["range"] = sorted(weapon["range"])
    if "skill" not in weapon and _looks_thrown(name, weapon):
        weapon["skill"] = "athletics"
        draft.warn("Guessed that these are thrown, with Athletics", name)
    if weapon.get("skill") == "athletics" and (also_melee or _looks_swung(name, weapon)):
        ranged_only = ("range", "skill", "rof", "shots", "reload")
        _append(draft, name, {key: weapon[key] for key in weapon if key not in ranged_only})
        name += " (thrown)"
    _append(draft, name, weapon)


def _add_without_range(draft: Draft, name: str, weapon: Details) -> None:
    if weapon.get("blast") != "cone":
        if weapon.get("skill") in ("athletics", "shooting") or not (
            weapon["damage"].startswith("str") or "natural" in weapon.get("notes", ())
        ):
            draft.warn("No range was found for these, so they are melee weapons", name)
        if weapon.get("skill") in ("athletics", "shooting"):
            del weapon["skill"]
        weapon.pop("rof", None)
    _append(draft, name, weapon)


def _looks_thrown(name: str, weapon: Details) -> bool:
    by_hand = weapon["damage"].startswith("str") or _EXPLOSIVE.search(name)
    return bool(by_hand) and not _SHOT.search(name)


def _looks_swung(name: str, weapon: Details) -> bool:
    held = weapon["damage"].startswith("str") and _HAND_WEAPON.search(name)
    return bool(held) and "throw" not in name.casefold()


def _as_shotgun(draft: Draft, name: str, weapon: Details) -> Details:
    """Give a shotgun its falling damage, and drop its printed +2, which the rules add (SW-20)."""
    if weapon["damage"] == "3d6" and _SHOTGUN.search(name) and "slug" not in name.casefold():
        weapon = weapon | {"damage": SHOTGUN_DAMAGE}
        draft.warn(f"Guessed that 3d6 means a shotgun's {SHOTGUN_DAMAGE}", name)
    if not weapon["damage"].startswith(SHOTGUN_DAMAGE):
        return weapon
    if weapon.get("to_hit") == 2:
        weapon = weapon | {"to_hit": 0}
        draft.warn("Took the printed +2 to hit as the one that every shotgun gets", name)
    if re.search(r"double.barrel", name, re.IGNORECASE):
        weapon = merged(weapon, {"notes": ["double-barrel"]})
    return weapon


def _append(draft: Draft, name: str, weapon: Details) -> None:
    weapons = draft.keys.setdefault("weapons", [])
    if weapon.get("skill") == ("shooting" if "range" in weapon else "fighting"):
        weapon = weapon | {"skill": None}
    keys = {key: weapon[key] for key in Weapon.__struct_fields__ if weapon.get(key)}
    if {"name": name, **keys} in weapons:
        draft.warn("Kept once, though listed twice", name)
    elif len(weapons) >= MOST_WEAPONS:
        draft.warn(f"Left out the weapons past the first {MOST_WEAPONS}", name)
    else:
        distinct = distinct_name(name, {spelling.plain(other["name"]) for other in weapons})
        if distinct != name:
            draft.warn("Renamed weapons whose names were too long or in use", distinct)
        weapons.append({"name": distinct, **keys})
