"""Resumes the posts that were still waiting when the server last stopped."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

from getaway_events.log import NoSuchEncounterError, Store, StoreAwayError, StoreDamagedError
from getaway_server.discord.channel import load
from getaway_server.room.damage import DamagedEncounterError
from getaway_server.room.registry import RoomRegistry

_RETRY: Final = 5.0  # seconds
_logger = logging.getLogger(__name__)


async def resume_posts(store: Store, rooms: RoomRegistry) -> None:
    while True:
        with suppress(StoreAwayError):
            for encounter in await store.encounters():
                await _resume(store, rooms, encounter)
            return
        await asyncio.sleep(_RETRY)


async def _resume(store: Store, rooms: RoomRegistry, encounter: str) -> None:
    """Load a room that has posts waiting. Its poster then keeps it loaded until all are sent."""
    try:
        _, channel = await load(store, encounter)
        if channel is None or channel.refused:
            return
        if channel.outbox or channel.cursor < (await store.head(encounter)).seq:
            async with rooms.use(encounter):
                pass
    except (NoSuchEncounterError, StoreDamagedError, DamagedEncounterError):
        pass
    except ValueError:  # a log that cannot be read must not hold up the others
        _logger.exception("Encounter %s cannot go on posting to Discord", encounter)
