"""Reads the JSON export of a character from Savaged.us, with its allies and vehicles."""

import re
from collections.abc import Iterator
from typing import Final

from getaway_rules.sheet_drafts import Draft

from .characters import (
    add_hindrance,
    add_name,
    add_power,
    add_trait,
    check_character,
    known_trait,
    put_above_zero,
)
from .exported_weapons import read_common_keys
from .json_node import Node
from .printed import one_line, with_plain_signs
from .special_abilities import add_ability
from .vehicles import add_notes, put_kind, put_top_speed
from .weapon_list import add_weapon, leave_out_gear
from .weapon_text import merged

_DEEPEST_BAG: Final = 10  # containers inside containers


def is_export(document: Node) -> bool:
    has_totals = bool(document["toughnessAsRead"] or document["toughnessTotal"])
    is_character = has_totals and isinstance(document["attributes"].value, list)
    return is_character or _is_vehicle(document)


def _is_vehicle(document: Node) -> bool:
    return all(document[key].value is not None for key in ("top_speed_mph", "handling"))


def read_export(export: Node) -> Iterator[Draft | None]:
    """Yield the drafts, and None after each weapon and ability."""
    if _is_vehicle(export):
        yield from _read_vehicle(export)
        return
    yield from _read_character(export, is_player=export["playerCharacter"].value is True)
    for ally in export["alliedExtras"]:
        yield from _read_character(ally, is_player=False)
    for vehicle in export["vehicles"]:
        yield from _read_vehicle(vehicle)


def _read_character(export: Node, *, is_player: bool) -> Iterator[Draft | None]:
    draft = Draft("characters", export["name"].text)
    if is_player:
        draft.put("player", True)
    draft.put("wild_card", is_player or export["wildcard"].value is True)
    _read_traits(draft, export)
    _read_numbers(draft, export)
    for edge in export["edges"]:
        add_name(draft, "edges", edge["name"].text)
    for hindrance in export["hindrances"]:
        add_hindrance(draft, hindrance["name"].text, hindrance["major"].value)
    for weapon in export["weapons"]:
        yield from _read_weapon(draft, weapon)
    armed = {weapon["name"] for weapon in draft.keys.get("weapons", ())}
    for ability in export["abilities"]:
        name = with_plain_signs(ability["name"].text)
        description = "" if name in armed else ability["description"].text
        add_ability(draft, name, one_line(with_plain_signs(description)))
        yield None
    if export["heavyArmor"]:
        add_name(draft, "abilities", "Heavy Armor")
    _read_powers(draft, export)
    yield from _read_gear(draft, export)
    check_character(draft)
    yield draft


def _read_traits(draft: Draft, export: Node) -> None:
    for attribute in export["attributes"]:
        # An attribute's value leaves its modifier out, but a skill's has it in.
        die, modifier = with_plain_signs(attribute["value"].text), attribute["mod"].number
        printed = re.fullmatch(r"(d[0-9]{1,2})([+-][0-9]{1,2})?(?: ?\(A\))?", die)
        if printed and not isinstance(modifier, str):
            die = f"{printed[1]}{int(printed[2] or 0) + (modifier or 0):+}"
        elif modifier:
            die = f"{die}+{modifier}"
        add_trait(draft, attribute["name"].text, die)
    for skill in export["skills"]:
        if not skill["value"].text.startswith("-"):  # untrained
            add_trait(draft, skill["name"].text, skill["value"].text)


def _read_numbers(draft: Draft, export: Node) -> None:
    sources = {"toughness": "toughnessTotal", "parry": "parryTotal", "pace": "paceTotal"}
    for key, source in sources.items():
        draft.put(key, export[source].number)
    if "toughness" not in draft.keys:
        draft.put("toughness", export["toughnessAsRead"].text.partition("(")[0].strip())
    if missing := [key.title() for key in sources if key not in draft.keys]:
        draft.warn("These were not found, so Getaway works them out", *missing)
    draft.put("size", export["size"].number)
    for key, source in {"armor": "armorValue", "wounds": "wounds", "fatigue": "fatigue"}.items():
        put_above_zero(draft, key, export[source].number)
    if draft.keys["wild_card"]:
        full, left = export["benniesMax"].number, export["bennies"].number
        draft.put("bennies", left if full is None else full)
        if None not in (full, left) and full != left:
            draft.warn("Starts with its full Bennies", f"{full}, not {left}")


def _read_powers(draft: Draft, export: Node) -> None:
    for background in export["abs"]:
        for power in background["powers"]:
            name = power["originalName"].text or power["name"].text
            add_power(draft, name, power["powerPoints"].number)
        if (skill := background["arcaneSkill"].text) and not known_trait(skill):
            draft.keys.setdefault("arcane_skill", skill)
        if not (points := background["powerPointsMax"].number):
            continue
        if "power_points" in draft.keys:
            draft.warn("It has several pools of Power Points, and only the first was read")
            continue
        draft.put("power_points", points)
        if (left := background["powerPointsCurrent"].number) not in (None, points):
            draft.warn("Starts with its full Power Points", f"{points}, not {left}")
    for attack in export["otherAttacks"]:
        draft.warn("Left out these other attacks", attack["name"].text)


def _read_gear(draft: Draft, holder: Node, depth: int = 0) -> Iterator[None]:
    for key in ("armor", "shields", "cyberware", "gear"):
        for item in holder[key]:
            if item["name"].text != "(Unarmored)":
                leave_out_gear(draft, item["name"].text)
            for weapon in item["contains.weapons"]:
                yield from _read_weapon(draft, weapon)
            if depth < _DEEPEST_BAG:
                yield from _read_gear(draft, item["contains"], depth + 1)


def _read_weapon(draft: Draft, weapon: Node) -> Iterator[None]:
    """Add a weapon for each profile. The export's own keys repeat those of the active one."""
    name = weapon["name"].text
    profiles = list(weapon["profiles"]) or [weapon]
    for profile in profiles:
        details, unread = read_common_keys(profile if len(profiles) > 1 else weapon)
        skill = known_trait(profile["skillName"].text)
        if profile["thrown_weapon"] or (len(profiles) == 1 and weapon["thrown"]):
            skill = "athletics"
        # The export names Shooting for an unarmed attack, so a skill counts only with a range.
        if "range" in details and skill and skill != "fighting":
            details["skill"] = skill
        notes = ["two-handed"] if profile["requires_2_hands"] else []
        if weapon["innate"] and not name.casefold().startswith("unarmed"):
            notes.append("natural")
        extras = {"heavy": bool(profile["heavy_weapon"]), "to_hit": profile["toHitMod"].number}
        details = merged(details, {"notes": notes} | {k: v for k, v in extras.items() if v})
        unread += [f"Reach {profile['reach'].text}"] if profile["reach"] else []
        use = profile["name"].text if len(profiles) > 1 else ""
        add_weapon(
            draft,
            f"{name} ({use})" if use and use != name else name,
            details,
            unread,
            also_melee=bool(profile["usable_in_melee"]) and len(profiles) == 1,
        )
        yield None


def _read_vehicle(export: Node) -> Iterator[Draft | None]:
    draft = Draft("vehicles", export["name"].text)
    put_kind(draft)
    for key in ("size", "handling"):
        draft.put(key, export[key].number)
    for key in ("toughness", "armor"):
        put_above_zero(draft, key, export[key].number)
    unit = "mph" if export["top_speed_mph"] else "kph"
    put_top_speed(draft, export[f"top_speed_{unit}"].text, unit)
    add_notes(draft, f"Crew {export['crew'].text}" if export["crew"] else "")
    add_notes(draft, export["notes"].text)
    for ability in export["special_abilities"]:
        add_notes(draft, ability["name"].text or ability.text)
    for weapon in export["weapons"]:
        yield from _read_weapon(draft, weapon)
    yield draft
