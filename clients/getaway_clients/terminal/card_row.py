"""Draws a row of cards as columns, with a line for each party and each card's Complication."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Column, Table
from rich.text import Text

from getaway_clients.plain import joined, styled
from getaway_clients.terminal.wording import card_text
from getaway_events.scene import Hazard, Track
from getaway_events.wire.panels import PartyRow

_CELL: Final = 5  # characters for one card
_LONGEST_NAME: Final = 18
_SHORT: Final = {"": "??", "Joker": "Jkr"}
_GAP: Final = Text("…", "dim")


def _initials(price: str) -> str:
    return "".join(word[0] for word in price.upper().split())


def _cost(hazard: Hazard | None) -> Text:
    if hazard is None:
        return Text()
    return styled(_initials(hazard.price) + (f"{hazard.modifier:+}" if hazard.modifier else ""))


def _in_view(count: int, places: Sequence[int], room: int) -> list[int | None]:
    """Return the numbers of the cards that fit. None stands for cards that are left out.

    The cards with parties come first, then those between them and ahead, and then those behind.
    """
    rear, front = min(places, default=1), max(places, default=1)

    def remoteness(place: int) -> tuple[bool, bool, int]:
        nearest = min((abs(place - other) for other in places), default=place)
        return nearest > 0, not rear <= place <= front + 2, nearest * (2 if place < rear else 1)

    ranked = sorted(range(1, count + 1), key=remoteness)
    shown: list[int | None] = []
    for size in range(min(room, count), 0, -1):
        chosen, shown = sorted(ranked[:size]), []
        for place in chosen:
            shown += [None, place] if shown and shown[-1] != place - 1 else [place]
        if len(shown) <= room or size <= len(set(places)):
            break
    return shown


@dataclass(frozen=True)
class CardRow:
    track: Track
    parties: Sequence[tuple[PartyRow, Text, Text]]  # each with its name and its token

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        track, cards = self.track, self.track.labels
        names = [joined(name, party.fate) for party, name, _ in self.parties]
        margin = min(max(map(len, names), default=1), _LONGEST_NAME, options.max_width // 3)
        places = [party.place for party, *_ in self.parties if party.place and not party.fate]
        shown = _in_view(len(cards), places, max(1, (options.max_width - margin) // _CELL))
        grid = Table.grid(
            Column(width=margin, no_wrap=True),
            *(Column(width=_CELL, justify="right", no_wrap=True) for _ in shown),
        )

        def add(name: Text, cells: dict[int, Text], otherwise: Text) -> None:
            grid.add_row(name, *(cells.get(at, otherwise) if at else _GAP for at in shown))

        numbered = dict(enumerate(cards, 1))
        flags = {at: Text(f"{'⚑' * (at == track.length)}{at}", "dim") for at in numbered}
        add(Text(), flags, Text())
        add(
            Text(), {at: card_text(_SHORT.get(card, card)) for at, card in numbered.items()}, Text()
        )
        for name, (party, _name, token) in zip(names, self.parties, strict=True):
            add(name, {party.place or 0: token}, Text("·", "dim"))
        add(Text(), {at: _cost(self._hazard(card)) for at, card in numbered.items()}, Text())
        yield grid
        prices = dict.fromkeys(f"{_initials(each.price)} {each.price}" for each in track.hazards)
        yield styled(f"Complications: {', '.join(prices)}", "dim")

    def _hazard(self, card: str) -> Hazard | None:
        return next((each for each in self.track.hazards if card.endswith(each.suit)), None)
