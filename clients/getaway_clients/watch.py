"""Prints an encounter's journal as it happens."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from rich.console import Console

from getaway_clients.client import Client
from getaway_clients.errors import ClosedError
from getaway_clients.journal_view import lines_view
from getaway_clients.link import table_link
from getaway_events.wire.journal import Line
from getaway_events.wire.messages import Snapshot, Update


@dataclass(frozen=True)
class NewLine:
    """A line to print. A rewind's line also lists the seqs that it undid or restored."""

    line: Line
    takes_back: tuple[int, ...] = ()
    brings_back: tuple[int, ...] = ()

    def as_json(self) -> str:
        record: dict[str, Any] = msgspec.to_builtins(self.line)
        if self.line.kind == "rewind":
            record |= {"takes_back": self.takes_back, "brings_back": self.brings_back}
        return json.dumps(record)  # all ASCII, so it holds no control and suits any code page


def watch(link: str, json_lines: bool | None) -> None:
    """Print the journal until interrupted. With `json_lines` None, only a pipe gets JSON."""
    asyncio.run(_watch(link, not sys.stdout.isatty() if json_lines is None else json_lines))


async def _watch(link: str, json_lines: bool) -> None:
    console = Console()
    async with Client(table_link(link)) as table:
        outages = asyncio.create_task(_report_outages(table))
        try:
            async for item in new_lines(table):
                if json_lines:
                    print(item.as_json(), flush=True)
                else:
                    console.print(lines_view([item.line]))
        finally:
            outages.cancel()


async def _report_outages(table: Client) -> None:
    with suppress(ClosedError):
        while True:
            await table.wait_for(lambda: not table.online)
            print("The connection is lost. Trying again...", file=sys.stderr)
            await table.wait_for(lambda: table.online)
            print("Connected again.", file=sys.stderr)


async def new_lines(table: Client) -> AsyncIterator[NewLine]:
    """Yield the latest lines and then each new one exactly once, across undos and outages."""
    last_seq: int | None = None
    undone: dict[int, bool] = {}
    async for message in table.updates():
        lines = await _since(table, message, last_seq)
        states = _undone_by_seq(message.journal)
        flipped = {seq: gone for seq, gone in states.items() if undone.get(seq, gone) != gone}
        last_rewind = next((line for line in reversed(lines) if line.kind == "rewind"), None)
        for line in lines:
            changes = flipped if line is last_rewind else {}
            yield NewLine(
                line,
                takes_back=tuple(seq for seq, gone in changes.items() if gone),
                brings_back=tuple(seq for seq, gone in changes.items() if not gone),
            )
        undone |= flipped | _undone_by_seq(lines)
        last_seq = message.seq


def _undone_by_seq(lines: Iterable[Line]) -> dict[int, bool]:
    """Judge each seq by its first line, since secrets that were shown later can share it."""
    states: dict[int, bool] = {}
    for line in lines:
        states.setdefault(line.seq, line.undone)
    return states


async def _since(table: Client, message: Snapshot | Update, last_seq: int | None) -> list[Line]:
    """Return the lines after `last_seq`, and fetch those that a snapshot is too short to hold."""
    lines = list(message.journal)
    if last_seq is None or isinstance(message, Update):
        return lines
    earlier = message.earlier
    while earlier and (first := lines[0].seq if lines else message.seq + 1) > last_seq:
        page = await table.journal_before(first)
        lines[:0], earlier = page.journal, page.earlier
    return [line for line in lines if line.seq > last_seq]
