"""The keys of a weapon that Foundry and Savaged.us both export: damage, range, AP and the like."""

import re

from .json_node import Node
from .weapon_text import Details, merged, read_details


def read_common_keys(weapon: Node) -> tuple[Details, list[str]]:
    """Return the weapon's details and what was not understood. Its fields override its notes."""
    details, unread = read_details(without_markup(weapon["notes"].text))
    if "damage" in details and weapon["damage"].text:
        unread.append(details.pop("damage"))
    printed_range = weapon["range"].text
    ranges, rest = read_details(printed_range)
    unread += [f"Range {printed_range}"] if rest and printed_range not in ("-", "0") else []
    given = {key: weapon[key].number for key in ("ap", "rof", "shots")}
    given["damage"] = weapon["damage"].text.strip("-\N{EM DASH}\N{EN DASH}")
    fields = {key: value for key, value in given.items() if value and value != "-"}
    return merged(merged(details, ranges), fields), unread


def without_markup(html: str) -> str:
    return re.sub(r"<[^<>]*>|&nbsp;", " ", html).strip()
