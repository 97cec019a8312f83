from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from getaway_clients import Client
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_server.room import registry
from tests.support.servers import serving


class Site(AsyncExitStack):
    """Nodes that share nothing but a store, and clients on them."""

    async def node(self, place, **parts):
        """`place` is a Redis URL or a data folder."""
        store = await (SqliteStore if isinstance(place, Path) else RedisStore).open(place)
        self.push_async_callback(store.close)
        return await self.enter_async_context(serving(store, **parts))

    async def join(self, node, link, name=None, **options):
        return await self.enter_async_context(Client(node.link(link), name, **options))


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


@pytest.fixture
def quick_heart(monkeypatch):
    monkeypatch.setattr(registry, "POLL_SECONDS", 0.05)
