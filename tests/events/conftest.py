from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore


@pytest.fixture
async def open_store():
    """Opens a folder or a Redis URL, and closes it after the test."""
    async with AsyncExitStack() as stack:

        async def open_store(place, **options):
            kind = SqliteStore if isinstance(place, Path) else RedisStore
            store = await kind.open(place, **options)
            stack.push_async_callback(store.close)
            return store

        yield open_store
