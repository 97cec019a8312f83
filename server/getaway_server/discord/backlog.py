"""Takes up the posts that were still waiting when the server last stopped."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

from starlette.applications import Starlette

from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_server.discord.channel import load
from getaway_server.node import Node

_RETRY: Final = 5.0  # seconds
_log = logging.getLogger(__name__)


@asynccontextmanager
async def resume_posts(app: Starlette) -> AsyncIterator[None]:
    """The application's lifespan. It does not hold up the start."""
    searching = asyncio.create_task(_resume_all(app.state.node))
    try:
        yield
    finally:
        searching.cancel()


async def _resume_all(node: Node) -> None:
    while True:
        with suppress(StoreAwayError):
            for encounter in await node.store.encounters():
                await _resume(node, encounter)
            return
        await asyncio.sleep(_RETRY)


async def _resume(node: Node, encounter: str) -> None:
    """Loading the room is enough: its poster keeps it in memory until all is posted."""
    try:
        _, channel = await load(node.store, encounter)
        if channel is None or channel.refused:
            return
        if channel.outbox or channel.cursor < (await node.store.head(encounter)).seq:
            async with node.rooms.use(encounter):
                pass
    except NoSuchEncounterError:
        pass
    except ValueError:  # a log that cannot be read must not hold up the others
        _log.exception("Encounter %s cannot go on posting to Discord", encounter)
