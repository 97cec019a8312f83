"""Reads an actor of Foundry's SWADE system. Its numbers are under `system`, or once `data`."""

import re
from collections.abc import Iterator

from getaway_rules.sheet_drafts import Draft

from ..traits import ATTRIBUTES, TraitDie, spell_trait_die, trait_die
from .characters import (
    add_hindrance,
    add_name,
    add_power,
    add_trait,
    check_character,
    put_above_zero,
)
from .exported_weapons import without_markup
from .foundry_weapons import read_weapon
from .json_node import Node
from .printed import one_line, with_plain_signs
from .special_abilities import add_ability
from .vehicles import add_notes, put_kind, put_top_speed
from .weapon_list import leave_out_gear


def _system(document: Node) -> Node:
    return document["system"] or document["data"]


def is_actor(document: Node) -> bool:
    system = _system(document)
    if document["type"].word == "vehicle":
        return system["handling"].value is not None and bool(system["toughness"])
    return any(system[f"attributes.{attribute}.die"] for attribute in ("agility", "smarts"))


def read_actor(actor: Node) -> Iterator[Draft | None]:
    """Yield None after each item, and at last the actor's draft."""
    is_vehicle = actor["type"].word == "vehicle"
    draft = Draft("vehicles" if is_vehicle else "characters", actor["name"].text)
    items = list(actor["items"])
    (_read_vehicle if is_vehicle else _read_character)(draft, actor)
    # Weapons come first, so that an ability which describes one of them does not add it again.
    for item in sorted(items, key=lambda item: item["type"].word != "weapon"):
        (_read_vehicle_item if is_vehicle else _read_item)(draft, item)
        yield None
    if not is_vehicle:
        check_character(draft)
        _check_derived_numbers(draft, items)
    put_above_zero(draft, "wounds", _system(actor)["wounds.value"].number)
    for status in ("Shaken", "Stunned", "Incapacitated", "Wrecked", "Bound", "Entangled"):
        if _system(actor)[f"status.is{status}"]:
            draft.warn("Left out its conditions", status)
    _warn_of_effects(draft, actor, items)
    yield draft


def _read_vehicle(draft: Draft, actor: Node) -> None:
    system = _system(actor)
    put_kind(draft, f"{system['classification'].text} {system['driver.skill'].text}")
    draft.put("size", system["size"].number)
    draft.put("handling", system["handling"].number)
    _read_toughness(draft, system["toughness.total"], system["toughness.armor"])
    speed = system["topspeed"]
    put_top_speed(draft, speed.text or f"{speed['value'].text} {speed['unit'].text}")
    add_notes(draft, without_markup(system["description"].text))
    if crew := [n for key in ("required", "optional") if (n := system[f"crew.{key}.max"].whole)]:
        add_notes(draft, f"Crew {'+'.join(map(str, crew))}")


def _read_vehicle_item(draft: Draft, item: Node) -> None:
    if item["type"].word == "weapon":
        read_weapon(draft, item["name"].text, _system(item))
    else:
        add_notes(draft, item["name"].text)
    if _system(item)["isHeavyArmor"]:
        draft.put("heavy_armor", True)


def _read_character(draft: Draft, actor: Node) -> None:
    system = _system(actor)
    if is_player := actor["type"].word == "character":
        draft.put("player", True)
    draft.put("wild_card", is_player or system["wildcard"].value is True)
    for attribute in ATTRIBUTES:
        if system[f"attributes.{attribute}"]:
            _add_die(draft, attribute, system[f"attributes.{attribute}"])
    stats = system["stats"]
    _read_toughness(draft, stats["toughness.value"], stats["toughness.armor"])
    put_above_zero(draft, "parry", stats["parry.value"].number)
    _read_pace(draft, system)
    draft.put("size", stats["size"].number)
    if draft.keys["wild_card"]:  # Foundry stores Bennies for Extras too, and never uses them
        _read_pool(draft, "bennies", system["bennies"])
    _read_power_points(draft, system["powerPoints"])
    put_above_zero(draft, "fatigue", system["fatigue.value"].number)


def _add_die(draft: Draft, name: str, trait: Node) -> None:
    sides, modifier = trait["die.sides"].number, trait["die.modifier"].number or 0
    if isinstance(sides, int) and isinstance(modifier, int):
        if sides in range(14, 31, 2):  # Foundry counts each step past d12 as two more sides
            sides, modifier = 12, modifier + (sides - 12) // 2
        die = str(TraitDie(sides, modifier))
    else:
        die = f"d{sides or '?'}" + (f"+{modifier}" if modifier else "")
    wild = trait["wild-die.sides"].number
    add_trait(draft, name, die, f"d{wild}" if wild else "")


def _read_toughness(draft: Draft, total: Node, armor: Node) -> None:
    put_above_zero(draft, "toughness", total.number)
    put_above_zero(draft, "armor", armor.number)
    if printed := re.fullmatch(r"([0-9]{1,3}) ?\(([0-9]{1,3})\)", total.text):
        draft.keys |= {"toughness": int(printed[1]), "armor": int(printed[2])}
    if "toughness" not in draft.keys:
        draft.warn("These are not stored, so Getaway works them out", "Toughness")


def _read_pace(draft: Draft, system: Node) -> None:
    modes = {mode: system[f"pace.{mode}"].number for mode in ("ground", "fly", "swim", "burrow")}
    if modes["ground"] is None:
        modes["ground"] = system["stats.speed.value"].number
    base = system["pace.base"].text
    draft.put("pace", modes.pop(base if modes.get(base) else "ground"))
    if others := [f"{mode} {pace}" for mode, pace in modes.items() if pace]:
        draft.warn("Left out its other Paces", *others)


def _read_pool(draft: Draft, key: str, pool: Node) -> None:
    """Take a pool's full amount, which is what a session starts with."""
    full, left = pool["max"].number, pool["value"].number
    draft.put(key, left if full is None or (left and not full) else full)
    if full and left is not None and left != full:
        draft.warn(f"Starts with its full {key.replace('_', ' ').title()}", f"{full}, not {left}")


def _read_power_points(draft: Draft, points: Node) -> None:
    pools = [pool for pool in (points, *points) if pool["max"].number or pool["value"].number]
    if pools:
        _read_pool(draft, "power_points", pools[0])
    if len(pools) > 1:
        draft.warn("It has several pools of Power Points, and only the first was read")


def _read_item(draft: Draft, item: Node) -> None:
    name, system = item["name"].text, _system(item)
    match item["type"].word:
        case _ if not name:
            draft.warn("Left out an item that has no name")
        case "skill":
            _add_die(draft, name, system)
        case "edge":
            add_name(draft, "edges", name)
        case "hindrance":
            severity = {"major": True, "minor": False}.get(system["severity"].word)
            add_hindrance(draft, name, system["major"].value if severity is None else severity)
        case "power":
            add_power(draft, name, system["pp"].number)
        case "ability" | "ancestry":
            armed = any(weapon["name"] == name for weapon in draft.keys.get("weapons", ()))
            description = "" if armed else without_markup(system["description"].text)
            add_ability(draft, with_plain_signs(name), one_line(with_plain_signs(description)))
        case "weapon":
            read_weapon(draft, name, system)
        case "action":
            draft.warn("Left out Foundry's actions", name)
        case _:
            leave_out_gear(draft, name)


def _check_derived_numbers(draft: Draft, items: list[Node]) -> None:
    """Warn of a stored number that the dice do not explain, since Foundry may not have saved it."""
    worn = max((_system(item)["armor"].whole for item in items if _is_worn(item)), default=0)
    if "toughness" not in draft.keys and "armor" not in draft.keys:
        put_above_zero(draft, "armor", worn)
    size, armor = (Node(draft.keys.get(key)).whole for key in ("size", "armor"))
    if worn > armor:
        draft.warn(f"Kept the stored Armor of {armor}, though it wears Armor {worn}")
    if "parry" not in draft.keys:
        draft.warn("These are not stored, so Getaway works them out", "Parry")
    expected = {
        "toughness": (2 + _half(draft, "vigor") + size + armor, "Vigor, Size and Armor give"),
        "parry": (2 + _half(draft, "fighting"), "Fighting gives"),
    }
    for key, (number, source) in expected.items():
        if isinstance(stored := draft.keys.get(key), int) and stored != number:
            draft.warn(f"Kept the stored {key.title()} of {stored}, though {source} {number}")


def _is_worn(item: Node) -> bool:
    system = _system(item)
    equipped = system["equipStatus"].whole > 1 or system["equipped"].value is True
    return (
        equipped and item["type"].word == "armor" and system["locations.torso"].value is not False
    )


def _half(draft: Draft, trait: str) -> int:
    try:
        return trait_die(spell_trait_die(draft.keys.get("traits", {}).get(trait))).half
    except ValueError:
        return 0


def _warn_of_effects(draft: Draft, actor: Node, items: list[Node]) -> None:
    for owner in (actor, *items):
        for effect in owner["effects"]:
            if (effect["changes"] or effect["system.changes"]) and not effect["disabled"]:
                own_name = effect["name"].text or effect["label"].text
                draft.warn(
                    "Foundry's active effects were not applied, but a known Edge or Hindrance "
                    "works by its name",
                    own_name if owner is actor else owner["name"].text,
                )
