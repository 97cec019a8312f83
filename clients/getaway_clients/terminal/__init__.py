"""The table in a terminal, for any role."""

import asyncio
import sys

from rich.prompt import Prompt

from getaway_clients.errors import GetawayError
from getaway_clients.link import table_link
from getaway_clients.terminal.app import TableApp
from getaway_clients.terminal.seats import NameNeededError, join_seat


def join(link: str, name: str | None) -> None:
    """Show the table until the user quits. Raise `GetawayError` if the link stops working."""
    link = table_link(link)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise GetawayError("no-terminal", "This needs a terminal. For a pipe, use `getaway watch`.")
    while True:
        try:
            return asyncio.run(_play(link, (name or "").strip() or None))
        except NameNeededError:
            name = Prompt.ask("Your name")


async def _play(link: str, name: str | None) -> None:
    table = await join_seat(link, name)
    try:
        encounter = await table.wait_for(lambda: table.panels.encounter)
        ending = await TableApp(table, await table.ruleset(encounter.ruleset)).run_async()
    finally:
        await table.close()
    if ending:
        raise ending
