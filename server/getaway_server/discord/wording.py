"""Formats journal lines as Discord's Markdown, in messages that fit its limit."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Final

from getaway_events.wire.journal import Line
from getaway_events.wire.panels import WaitingRow
from getaway_projections.markdown import DISCORD, escape_markdown

MAX_CONTENT: Final = 2000
_PIECE: Final = 600  # characters: escaping can make three of one
_STRIKE: Final = "~~"

_MARKS: Final = {"scene": "__", "action": "**", "rewind": "*"}


class Row:
    """One line of a message. It counts as long as when struck, so an undo splits no message."""

    def __init__(self, text: str, *, struck: bool = False, indent: str = "") -> None:
        self.text = indent + (f"{_STRIKE}{text}{_STRIKE}" if struck else text)
        # In UTF-16, the stricter of the ways to count a character.
        self.size = len(f"{indent}{text}{_STRIKE * 2}\n".encode("utf-16-le")) // 2


def _escaped(text: str) -> str:
    return escape_markdown(text, DISCORD)


def _pieces(text: str) -> Iterator[str]:
    """Escape and wrap text. Line breaks are removed, so that nobody can fake a journal line."""
    return map(_escaped, textwrap.wrap(" ".join(text.split()), _PIECE, break_on_hyphens=False))


def story_rows(line: Line) -> Iterator[Row]:
    mark = _MARKS.get(line.kind, "")
    for piece in _pieces(line.text):
        yield Row(f"{mark}{piece}{mark}", struck=line.undone)
    for piece in _pieces(line.words):
        yield Row(piece, struck=line.undone, indent="> ")


def waiting_row(waiting: WaitingRow, discord_id: str | None) -> Row:
    who = _escaped(waiting.actor or "the GM") + (f" ({mention(discord_id)})" if discord_id else "")
    return Row(f"Waiting for {who} {_escaped(waiting.prompt[: _PIECE // 2])}.")


def mention(discord_id: str) -> str:
    return f"<@{discord_id}>"


def messages(rows: Iterable[Row]) -> list[str]:
    parts: list[list[str]] = []
    room = 0
    for row in rows:
        if row.size > room:
            parts.append([])
            room = MAX_CONTENT
        parts[-1].append(row.text)
        room -= row.size
    return ["\n".join(part) for part in parts]
