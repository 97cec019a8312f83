import os

import pytest

from getaway_events.stores.redis import RedisStore
from tests.support.browser import browsing
from tests.support.redis_servers import RedisServer
from tests.support.servers import serving


@pytest.fixture
def browser_name():
    """A test that is for one browser parametrizes this."""
    return os.environ.get("GETAWAY_TEST_BROWSER", "chromium")


@pytest.fixture
def store_name():
    return os.environ.get("GETAWAY_TEST_STORE", "sqlite")


@pytest.fixture
async def server(server, store_name, tmp_path):
    """The usual server, or else one on a Redis of its own."""
    if store_name == "sqlite":
        yield server
        return
    with RedisServer(tmp_path / store_name) as redis:
        store = await RedisStore.open(redis.url)
        async with serving(store) as served:
            yield served
        await store.close()


@pytest.fixture
async def browser(server, browser_name):
    """Fails its test on any console error, uncaught exception or request to another host."""
    async with browsing(browser_name) as browser:  # after `server`, so that the pages close first
        yield browser
        assert browser.faults == []
