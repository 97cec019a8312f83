import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from getaway_clients import Client
from tests.support.relay import Relay


@pytest.fixture
async def links(server):
    return (await server.create("ring-road")).links


@pytest.fixture
async def enter(server):
    """Enters an async context for as long as the test lasts."""
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
async def gm(links, enter):
    return await enter(Client(links["gm"]))


@pytest.fixture
async def relay(links, enter):
    """The player's invitation, by way of a connection that can be cut."""
    return await enter(Relay(links["player"]))


@pytest.fixture
def python():
    """Starts Python with these arguments, and its output piped."""

    @asynccontextmanager
    async def running(arguments):
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdin=asyncio.subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
        try:
            async with asyncio.timeout(120):
                yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.communicate()

    return lambda *arguments: running(arguments)
