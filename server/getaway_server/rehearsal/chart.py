"""Draws a rehearsal's results as bar charts for a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import ceil
from typing import Final

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from getaway_events.wire.http import Rehearsal
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.rehearsal.playout import MAX_ROUNDS
from getaway_rules.rehearsal.tally import UNDECIDED, Tally

_MOST_BARS: Final = 12  # for the rounds
_LABEL: Final = 26  # columns, at most
_FIGURES: Final = 14

Row = tuple[str, float, str]  # its label, its bar from 0 to 1, and its figure


def chart(tally: Tally, game: Game, seed: int, columns: int) -> Iterator[RenderableType]:
    rehearsal = tally.report()
    fates = [
        (f"{party} {fate.replace('-', ' ')}", share, f"{share:6.1%}")
        for party, shares in tally.fates().items()
        for fate, share in shares.items()
    ]
    sections = [
        ("Outcome, with the margin of error at 95%", "cyan", list(_outcomes(rehearsal))),
        ("Who leaves the scene, and how", "green", fates),
        (_length(rehearsal), "blue", list(_rounds(rehearsal))),
        ("Wrecked", "red", [(name, x, f"{x:6.1%}") for name, x in rehearsal.wrecks.items() if x]),
        ("Wounds at the end, on average", "yellow", list(_wounds(rehearsal))),
    ]
    labels = min(_LABEL, max(Text(row[0]).cell_len for *_, rows in sections for row in rows))
    bars = max(5, min(40, columns - labels - _FIGURES - 4))
    yield Text.assemble((game.title, "bold"), f": {count(rehearsal.runs, 'run')}, seed {seed}")
    for heading, colour, rows in sections:
        if rows:
            yield Text(f"\n{heading}", "bold")
            yield _bars(rows, labels, bars, colour)
    if notes := list(_notes(rehearsal, game)):
        yield Text("\n" + "\n".join(notes))


def _bars(rows: Iterable[Row], labels: int, width: int, colour: str) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=labels + 2, no_wrap=True, overflow="ellipsis")
    grid.add_column(width=width, style=colour, no_wrap=True)
    grid.add_column(no_wrap=True)
    for label, length, figure in rows:
        grid.add_row(Text(f"  {label}"), "■" * round(length * width), figure)
    return grid


def _outcomes(rehearsal: Rehearsal) -> Iterator[Row]:
    for outcome, share in rehearsal.shares.items():
        figure = f"{share.share:6.1%} ± {share.margin * 100:.1f}"
        yield outcome.replace("-", " "), share.share, figure


def _percentile(rehearsal: Rehearsal, share: float) -> int:
    so_far = zip(rehearsal.rounds, accumulate(rehearsal.rounds.values()), strict=True)
    return next(rounds for rounds, runs in so_far if runs >= share * rehearsal.runs)


def _length(rehearsal: Rehearsal) -> str:
    half, most = _percentile(rehearsal, 0.5), _percentile(rehearsal, 0.9)
    return f"Rounds: half of the runs end by round {half}, nine in ten by round {most}"


def _rounds(rehearsal: Rehearsal) -> Iterator[Row]:
    """Yield bars for the runs' lengths. The longest 2% share one, so outliers set no scale."""
    first, last, usual = min(rehearsal.rounds), max(rehearsal.rounds), _percentile(rehearsal, 0.98)
    if last <= 1:  # a scene that counts no rounds, or only ever has one
        return
    step = ceil((usual - first + 1) / _MOST_BARS)
    tail = (usual - first) // step + 1
    spans = Counter[int]()
    for rounds, runs in rehearsal.rounds.items():
        spans[min((rounds - first) // step, tail)] += runs
    for span in range(max(spans) + 1):
        low = first + span * step
        high = last if span == tail else min(low + step - 1, last)
        label = str(low) if low == high else f"{low} to {high}"
        yield label, spans[span] / max(spans.values()), f"{spans[span] / rehearsal.runs:6.1%}"


def _wounds(rehearsal: Rehearsal) -> Iterator[Row]:
    worst = max([1, *rehearsal.wounds.values()])
    for name, mean in rehearsal.wounds.items():
        if mean:
            yield name, mean / worst, f"{mean:6.2f}"


def _notes(rehearsal: Rehearsal, game: Game) -> Iterator[str]:
    if not any(rehearsal.wounds.values()) and not any(rehearsal.wrecks.values()):
        yield "Nobody was wounded, and nothing was wrecked."
    if UNDECIDED in rehearsal.outcomes:
        yield f"A run is undecided once it passes {MAX_ROUNDS} rounds, or one round never ends."
    if hidden := [name for name in (*game.vehicles, *game.characters) if game.hidden(name)]:
        yield f"Hidden, and so left out: {', '.join(hidden)}."
