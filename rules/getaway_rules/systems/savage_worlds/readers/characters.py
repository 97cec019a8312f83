"""Adds traits and named abilities to a character's draft, in the same way for every format."""

import re
from typing import Final

from getaway_rules.scenario import spelling
from getaway_rules.sheet_drafts import Draft

from ..sheets import MOST_NAMES
from ..traits import ATTRIBUTES, TRAITS, title
from .printed import LIGATURES, one_line

_KNOWN_TRAITS: Final = {spelling.slug(trait): trait for trait in TRAITS}
_SEVERITY: Final = re.compile(r"(?<=[(,;] |.\()(?:major|minor)\b", re.IGNORECASE)


def known_trait(name: str) -> str | None:
    return _KNOWN_TRAITS.get(spelling.slug(name))


def add_trait(draft: Draft, name: str, die: str, wild_die: str = "") -> None:
    traits = draft.keys.setdefault("traits", {})
    trait = known_trait(name) or spelling.plain(name)
    if "unskilled" in trait or trait == "untrained":
        return
    if trait in traits:
        if traits[trait] != die:
            draft.warn("Left out a second die for the same trait", f"{name} {die}")
    elif len(traits) >= MOST_NAMES:
        draft.warn(f"Left out the traits past the first {MOST_NAMES}", name)
    else:
        traits[trait] = die
        if wild_die not in ("", "d6"):
            draft.keys.setdefault("wild_dice", {})[trait] = wild_die


def check_character(draft: Draft) -> None:
    """Warn of what a whole sheet would have, and of skills whose names may be misspelled."""
    traits = draft.keys.get("traits", {})
    if missing := [title(attribute) for attribute in ATTRIBUTES if attribute not in traits]:
        draft.warn("These attributes were not found, so each is a d4", *missing)
    if not traits.keys() - set(ATTRIBUTES):
        draft.warn("No skills were found")
    own = [name for name in traits if name not in TRAITS and not name.startswith("language")]
    if own:
        draft.warn("These are not core skills, and were kept under their own names", *own)
    if draft.keys.get("powers") and "power_points" not in draft.keys:
        draft.warn("It has powers, but the sheet gives no Power Points, so it has the usual number")


def add_name(draft: Draft, key: str, printed: str) -> None:
    """Add to `edges`, `hindrances`, `abilities` or `powers`. A repeated name is kept once."""
    name = one_line(printed.translate(LIGATURES))
    name += ")" * (name.count("(") > name.count(")"))
    name = _SEVERITY.sub(lambda severity: severity[0].capitalize(), name)
    if not name:
        draft.warn(f"Left out one of its {key}, which has no name")
    if name.casefold() in ("", "none", "-", "\N{EM DASH}", "n/a"):
        return
    names = draft.keys.setdefault(key, [])
    if len(names) >= MOST_NAMES:
        draft.warn(f"Left out the {key} past the first {MOST_NAMES}", name)
    elif name not in names:
        names.append(name)


def add_power(draft: Draft, printed: str, cost: object) -> None:
    """Add a power with the cost that an export keeps beside its name, if that is a number."""
    had = len(draft.keys.get("powers", ()))
    add_name(draft, "powers", printed)
    if type(cost) is int and cost > 0 and (added := draft.keys.get("powers", [])[had:]):
        draft.keys.setdefault("power_costs", {})[added[0]] = cost


def add_hindrance(draft: Draft, printed: str, major: object) -> None:
    """Add a Hindrance with the severity that an export keeps beside its name, if it keeps one."""
    name = one_line(printed)
    if name and isinstance(major, bool) and not _SEVERITY.search(name):
        severity = "Major" if major else "Minor"
        before, bracket, subject = name.partition("(")
        name = f"{before.strip()} ({severity}" + (f"\N{EM DASH}{subject}" if bracket else ")")
    add_name(draft, "hindrances", name)


def put_above_zero(draft: Draft, key: str, value: object) -> None:
    """Set a key whose absence means 0, such as `wounds`."""
    if value not in (0, "0"):
        draft.put(key, value)
