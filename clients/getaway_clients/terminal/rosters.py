"""Draws who is there: the initiative order, the vehicles and the characters."""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec.structs import replace
from rich.console import Group
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from getaway_clients.plain import joined, styled
from getaway_clients.terminal.track import SIDE_STYLES
from getaway_clients.terminal.wording import boost_text, card_text
from getaway_events.wire.http import Rulebook
from getaway_events.wire.panels import CharacterRow, Panels, SlotRow, VehicleRow

_TURNS: Final = {
    "acting": ("►", "bold reverse"),
    "waiting": (" ", ""),
    "holding": ("…", "italic"),
    "done": (" ", "dim"),
}


def _rank(slot: SlotRow) -> Text:
    if slot.card:
        return card_text(slot.card)
    return styled("" if slot.score is None else str(slot.score))


def initiative_view(panels: Panels) -> Table:
    grid = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 1))
    for slot in panels.initiative.order if panels.initiative else ():
        mark, style = _TURNS[slot.status]
        held = "on hold" if slot.status == "holding" else None
        name = f"{slot.group} ({len(slot.members)})" if slot.group else slot.name
        grid.add_row(Text(mark), _rank(slot), joined(styled(name, style), held))
    return grid


def _wounds(row: VehicleRow | CharacterRow, rulebook: Rulebook) -> Text | None:
    if not row.wounds:
        return None
    track = (isinstance(row, VehicleRow) and row.wound_track) or rulebook.wound_track
    boxes = (row.boxes or "■" * min(row.wounds, track)).ljust(track, "□")
    return styled(boxes + f"+{row.wounds - len(boxes)}" * (row.wounds > len(boxes)), "red")


def _entry(
    row: VehicleRow | CharacterRow, rulebook: Rulebook, beside: Text | None, *details: Text
) -> Iterator[Text | Padding]:
    hidden = styled("hidden", "magenta") if row.secrecy == "hidden" else None
    yield joined(
        styled(row.name, SIDE_STYLES[row.side]), _wounds(row, rulebook), beside, hidden, by=" "
    )
    conditions = joined(*(styled(condition, "yellow") for condition in row.conditions), by=", ")
    counters = joined(*(f"{counter}: {count}" for counter, count in row.counters.items()), by=", ")
    lines = (*details, conditions, *map(boost_text, row.boosts), counters)
    yield from (Padding.indent(line, 2) for line in lines if line)


def vehicles_view(panels: Panels, rulebook: Rulebook) -> Group:
    parts: list[Text | Padding] = []
    for row in panels.vehicles or ():
        numbers = joined(
            None if row.handling is None else f"Handling {row.handling:+}",
            None if row.top_speed is None else f"{row.top_speed:g} {row.unit or ''}",
        )
        numbers.stylize("dim")
        parts += _entry(
            row,
            rulebook,
            styled("wrecked", "bold red") if row.wrecked else None,
            styled(", ".join((row.driver or "no driver", *row.passengers))),
            numbers,
            styled(f"lost: {', '.join(row.lost)}" if row.lost else "", "yellow"),
        )
    return Group(*parts)


def players(panels: Panels) -> dict[str, str]:
    """Return the player's name for each character that has one."""
    if not panels.table:
        return {}
    seated = {name: seat.name for seat in panels.table.seats for name in seat.characters}
    return seated | dict.fromkeys(panels.table.autopilot, "autopilot")


def _alike(rows: Iterable[CharacterRow]) -> list[tuple[CharacterRow, int]]:
    """Return each row with how many it stands for. A group's members in one state share a row."""
    found: dict[str, list[CharacterRow]] = {}
    for row in rows:
        state = replace(row, name=row.group or row.name, boosts=()), [b.name for b in row.boosts]
        found.setdefault(repr(state), []).append(row)
    return [(same[0], len(same)) for same in found.values()]


def characters_view(panels: Panels, rulebook: Rulebook) -> Group:
    played_by = players(panels)
    parts: list[Text | Padding] = []
    for row, alike in _alike(panels.characters or ()):
        beside = joined(
            f"and {alike - 1} more" if alike > 1 else None,
            f"({played_by[row.name]})" if row.name in played_by else None,
            f"{rulebook.currency} {row.points}" if row.points else None,
            by=" ",
        )
        beside.stylize("dim")
        parts += _entry(row, rulebook, beside)
    if panels.encounter and panels.encounter.gm_points:
        parts.append(styled(f"GM: {rulebook.currency} {panels.encounter.gm_points}", "dim"))
    return Group(*parts)
