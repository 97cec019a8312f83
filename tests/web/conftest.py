import pytest

from tests.support.browser import browsing


@pytest.fixture
async def browser(server):
    """Fails its test on any console error, uncaught exception or request to another host."""
    async with browsing() as browser:  # after `server`, so that the pages close before it does
        yield browser
        assert browser.faults == []
