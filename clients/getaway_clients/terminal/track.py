"""Draws a scene's track, in each of its styles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Column, Table
from rich.text import Text

from getaway_clients.plain import joined, styled
from getaway_clients.terminal.card_row import CardRow
from getaway_clients.terminal.fight import melee_lines, places_view
from getaway_clients.terminal.wording import boost_text
from getaway_events.scene import Track, TrackStyle
from getaway_events.wire.panels import ChasePanel, PartyRow

SIDE_STYLES: Final = {"quarry": "bold green", "pursuer": "bold red"}
_TOKENS: Final = {"quarry": "●", "pursuer": "►"}  # the sides differ without colour too

Row = tuple[Text, RenderableType, Text]


@dataclass(frozen=True)
class Lane:
    """Draws one party's road across the available width, divided into `stretches` parts."""

    party: PartyRow
    along: float | None  # from 0 to 1
    stretches: int

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        last = options.max_width - 1
        cells = [Text("─", "dim")] * (last + 1)
        if 0 < self.stretches <= last / 2:
            for post in range(self.stretches + 1):
                cells[round(post * last / self.stretches)] = Text("┼", "dim")
        if self.along is not None:
            cells[round(min(max(self.along, 0), 1) * last)] = _token(self.party)
        yield Text().join(cells)


@dataclass(frozen=True)
class Span:
    share: float

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        yield Text("█" * max(round(self.share * options.max_width), 1), "cyan")


def _style(party: PartyRow) -> str:
    return "dim" if party.fate or party.down else SIDE_STYLES[party.side]


def _name(party: PartyRow) -> Text:
    return styled(party.name, _style(party))


def _token(party: PartyRow) -> Text:
    return Text("x" if party.fate or party.down else _TOKENS[party.side], _style(party))


def _tag(party: PartyRow) -> Text:
    return styled(f"{_TOKENS[party.side]} {party.name}", _style(party))


def _row(party: PartyRow, along: float | None, stretches: int, note: str = "") -> Row:
    return _name(party), Lane(party, along, stretches), styled(party.fate or note)


def _leads_of(pursuer: PartyRow, chase: ChasePanel) -> str:
    leads = [row for row in chase.leads if row.pursuer == pursuer.name]
    if len({row.lead for row in leads}) == 1:
        return leads[0].lead
    return ", ".join(f"{row.lead} to {row.quarry}" for row in leads)


def _bands(chase: ChasePanel, track: Track) -> Iterator[Row]:
    places = [party.place for party in chase.parties if party.place is not None and not party.fate]
    rear = min(places, default=0)
    stretches = max(max(places, default=0) - rear, len(track.labels) - 1, 1)
    for party in chase.parties:
        along = None if party.place is None else (party.place - rear) / stretches
        yield _row(party, along, stretches, _leads_of(party, chase))


def _leads(chase: ChasePanel, track: Track) -> Iterator[Row]:
    parties = {party.name: party for party in chase.parties}
    stretches = len(track.labels)
    places = {lead: 1 - gap / stretches for gap, lead in enumerate(track.labels, 1)}
    chasing = {row.pursuer for row in chase.leads}
    for party in chase.parties:
        if party.side == "quarry":
            yield _row(party, 1, stretches)
            for row in chase.leads:
                if row.quarry == party.name and row.pursuer in parties:
                    yield _row(parties[row.pursuer], places.get(row.lead), stretches, row.lead)
    for party in chase.parties:
        if party.side == "pursuer" and party.name not in chasing:
            yield _row(party, None, stretches)


def _race(chase: ChasePanel, track: Track) -> Iterator[Row]:
    length, stretches = track.length or 1, len(track.labels)
    for party in chase.parties:
        tokens = party.place or 0
        stretch = track.labels[min(tokens * stretches // length, stretches - 1) :][:1]
        yield _row(party, tokens / length, stretches, " ".join((f"{tokens}/{length}", *stretch)))


def _route(chase: ChasePanel, track: Track) -> Iterator[Row]:
    stretches = max(len(track.labels) - 1, 1)
    stops = dict(enumerate(track.labels))
    for party in chase.parties:
        if party.place is None:
            yield _row(party, None, stretches)
        else:
            yield _row(party, party.place / stretches, stretches, stops.get(party.place, ""))


def _clock(chase: ChasePanel, _: Track) -> Iterator[Row]:
    spans = [(fact, fact.value) for fact in chase.facts if fact.value is not None]
    longest = max((seconds for _, seconds in spans), default=0) or 1
    for fact, seconds in spans:
        yield styled(fact.label), Span(seconds / longest), styled(fact.text)


_LANES: Final[dict[TrackStyle, Callable[[ChasePanel, Track], Iterator[Row]]]] = {
    "bands": _bands,
    "leads": _leads,
    "race": _race,
    "route": _route,
    "clock": _clock,
}


def _lanes(rows: list[Row]) -> Table:
    grid = Table.grid(
        Column(max_width=22),
        Column(ratio=1),
        Column(max_width=22),
        padding=(0, 1),
        expand=True,
    )
    for row in rows:
        grid.add_row(*row)
    return grid


def _face_off(chase: ChasePanel) -> Table:
    grid = Table.grid(
        Column(ratio=1, justify="right"), Column(), Column(ratio=1), padding=(0, 1), expand=True
    )
    quarry, pursuers = (
        [joined(_name(party), party.fate) for party in chase.parties if party.side == side]
        for side in SIDE_STYLES
    )
    for left, right in zip_longest(quarry, pursuers):
        grid.add_row(left, Text("│", "dim"), right)
    return grid


def track_view(chase: ChasePanel) -> Group:
    track = chase.track or Track("melee")
    parts: list[RenderableType] = []
    if track.style in {"melee", "clock"}:
        parts.append(_face_off(chase))
    if track.style in _LANES:
        parts.append(_lanes(list(_LANES[track.style](chase, track))))
    if track.style == "cards":
        tokens = [(party, _name(party), _token(party)) for party in chase.parties]
        parts.append(CardRow(track, tokens))
    if track.style == "fight":
        parts.append(places_view(chase, track, _tag))
    parts += melee_lines(chase)
    if track.style == "route":
        parts.append(styled(" → ".join(track.labels), "dim"))
    parts += (
        joined(styled(fact.label, "dim"), fact.text, by=": ")
        for fact in chase.facts
        if fact.value is None or track.style != "clock"
    )
    parts += map(boost_text, chase.boosts)
    return Group(*parts)
