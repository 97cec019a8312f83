import os
from contextlib import aclosing, nullcontext

import pytest

from getaway_events.stores.redis import RedisStore
from tests.support.browser import Browser, launched_browser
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


@pytest.fixture(scope="session")
async def chromium():
    async with launched_browser("chromium") as launched:
        yield launched


@pytest.fixture
async def browser(server, browser_name, chromium):  # after `server`, so that the pages close first
    """Fails its test on any console error, uncaught exception or request to another host."""
    is_shared = browser_name == "chromium"
    async with (
        nullcontext(chromium) if is_shared else launched_browser(browser_name) as launched,
        aclosing(Browser(launched)) as browser,
    ):
        yield browser
        assert browser.faults == []
