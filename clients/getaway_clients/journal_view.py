"""Draws journal lines for a terminal."""

from collections.abc import Iterable
from typing import Final

from rich.table import Column, Table
from rich.text import Text

from getaway_clients.plain import joined, styled
from getaway_events.wire.journal import Line, LineKind

# Each kind has a mark of its own in the margin, so that chat cannot pass for a roll.
_MARKS: Final[dict[LineKind, tuple[str, str]]] = {
    "scene": ("■", "bold blue"),
    "action": ("►", "bold"),
    "roll": (" ", ""),
    "outcome": (" ", ""),
    "chat": ("»", "cyan"),
    "table": ("·", "dim"),
    "rewind": ("◄", "yellow"),
}
_VERDICTS: Final = {True: "green", False: "red"}


def _line_text(line: Line) -> Text:
    style = _MARKS[line.kind][1] if line.success is None else _VERDICTS[line.success]
    text = joined(
        styled(f"{line.actor} says:", "bold cyan")
        if line.kind == "chat" and not line.roll
        else None,
        styled(line.text, style),
        line.words and styled(f"“{line.words}”", "italic cyan"),
        by=" ",
    )
    if line.undone:
        text.stylize("strike dim")
    return joined(
        styled("(undone)", "dim") if line.undone else None,
        styled("(secret)", "magenta") if line.secret else None,
        text,
        by=" ",
    )


def lines_view(lines: Iterable[Line]) -> Table:
    """Return lines with their marks in a separate column, so wrapped text cannot fake a mark."""
    view = Table.grid(Column(width=2), Column(overflow="fold"))
    for line in lines:
        view.add_row(styled(*_MARKS[line.kind]), _line_text(line))
    return view
