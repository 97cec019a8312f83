from pathlib import Path

import pytest

from getaway_events.stores.sqlite import SqliteStore
from getaway_rules import rulesets
from tests.support.redis_servers import RedisServer
from tests.support.servers import serving

# The manual's own ruleset plays as if its folder had been copied in beside the others.
rulesets.__path__.append(str(Path(__file__).parents[1] / "docs" / "rulesets"))


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A durable Redis that many tests share. A test that breaks Redis starts its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture
async def server(tmp_path):
    """A server in the test's own event loop, on SQLite, with seeded dice."""
    store = await SqliteStore.open(tmp_path / "data")
    async with serving(store) as served:
        yield served
    await store.close()
