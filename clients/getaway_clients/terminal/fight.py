"""Draws the places of a fight, and who is on whom in any scene."""

from collections.abc import Callable, Iterator

from rich.table import Column, Table
from rich.text import Text

from getaway_clients.plain import joined, styled
from getaway_events.scene import Track
from getaway_events.wire.panels import ChasePanel, PartyRow


def places_view(chase: ChasePanel, track: Track, tag: Callable[[PartyRow], Text]) -> Table:
    """Return a row for each place that is held, with its range from the first quarry's."""
    present = [party for party in chase.parties if not party.fate]
    people = [party for party in present if party.kind == "foot"] or present
    origin = min(people, key=lambda party: party.side != "quarry", default=None)
    grid = Table.grid(Column(max_width=12), Column(ratio=1), padding=(0, 1), expand=True)
    for place in sorted({party.place or 0 for party in present}):
        gap = abs(place - (origin.place or 0)) if origin else 0
        band = "".join(track.labels[min(gap, len(track.labels) - 1) :][:1])
        here = (tag(party) for party in present if (party.place or 0) == place)
        grid.add_row(styled(band, "dim"), joined(*here, by="  "))
    if out := [f"{party.name} ({party.fate})" for party in chase.parties if party.fate]:
        grid.add_row(Text("out", "dim"), styled(", ".join(out), "dim"))
    return grid


def melee_lines(chase: ChasePanel) -> Iterator[Text]:
    """Yield who is on whom, beginning with whoever has the most opponents."""
    pairs = [(row.name, row.other) for row in chase.engaged]
    while pairs:
        names = [name for pair in pairs for name in pair]
        centre = max(names, key=names.count)
        foes = [other for pair in pairs if centre in pair for other in pair if other != centre]
        yield joined(styled(centre, "bold"), Text("in melee with", "red"), ", ".join(foes), by=" ")
        pairs = [pair for pair in pairs if centre not in pair]
