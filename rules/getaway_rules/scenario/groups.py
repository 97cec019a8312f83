"""Groups: one entry whose sheet has a `count` is so many characters, each named with a number."""

from typing import Any

from msgspec.structs import replace

from getaway_events.cast import Character, Sheet
from getaway_projections.game import Game


def count_of(sheet: Sheet) -> int:
    """Return how many characters a stored sheet makes. Only some rulesets have the key."""
    return int(sheet.get("count", 1))


def member_names(name: str, sheet: Sheet) -> list[str]:
    """Return the names of the characters that an entry makes."""
    count = count_of(sheet)
    return [name] if count == 1 else [f"{name} {number}" for number in range(1, count + 1)]


def as_member(who: Character, name: str) -> Character:
    """Return one of the characters that `who`, made from the entry as it is named, stands for."""
    return who if name == who.name else replace(who, name=name, group=who.name)


def join_groups(game: Game, entries: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Return a scenario's entries by name, with each group as one entry again.

    Members who differ, as when only some are hidden, stay apart and only share a card.
    """
    entries, renamed = dict(entries), dict[str, str]()
    for group, members in game.groups().items():
        first, *others = (entries[name] | {"name": group} for name in members)
        if others and all(other == first for other in others):
            entries[members[0]] = first | {"count": len(members)}
            renamed |= zip(members, member_names(group, entries[members[0]]), strict=True)
            for name in members[1:]:
                del entries[name]
        else:
            for name in members:
                entries[name] = entries[name] | {"count": 1, "group": group}
    for entry in (entries[name] for name in game.vehicles):
        entry["passengers"] = [renamed.get(name, name) for name in entry["passengers"]]
        if "driver" in entry:
            entry["driver"] = renamed.get(entry["driver"], entry["driver"])
    return entries
