import asyncio
import time
from collections import deque
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from getaway_clients import Client
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_server.catalogue import examples
from getaway_server.discord.channel import load
from getaway_server.discord.poster import Poster
from getaway_server.discord.story import next_edit
from tests.discord.mock import URL, MockDiscord
from tests.support.play import LoadedDice
from tests.support.servers import serving


class Table:
    """Chimney Row, connected to a mock channel. No poster here knows Discord's real address."""

    def __init__(self, stack, discord, folder):
        self._stack, self.discord, self._folder = stack, discord, folder
        self.randomness = LoadedDice(0)
        self.skipped = 0  # seconds by which the servers' clock is ahead

    @asynccontextmanager
    async def node(self, redis_url=None):
        store = await (RedisStore.open(redis_url) if redis_url else SqliteStore.open(self._folder))
        poster = Poster(self.discord.address, interval=0.01)
        try:
            async with serving(
                store, background_tasks=[poster], randomness=self.randomness, clock=self._now
            ) as server:
                self.server = server
                yield server
        finally:
            await store.close()

    def _now(self):
        return time.time() + self.skipped

    async def serve(self, redis_url=None):
        return await self._stack.enter_async_context(self.node(redis_url))

    async def join(self, link, name=None):
        return await self._stack.enter_async_context(Client(link, name))

    async def open(self, url=URL, example="chimney-row", **changes):
        self.created = await self.server.create(examples()[example] | changes)
        self.gm = await self.join(self.created.links["gm"])
        await self.gm.set_discord(url)
        return self.gm

    async def seat(self, character, discord_id):
        player = await self.join(self.created.links["player"], "Ana")
        await player.claim(character)
        await player.give_discord_id(discord_id)
        return player

    def dice(self, *faces):
        self.randomness.faces = deque(faces)

    async def channel(self):
        return (await load(self.server.node.store, self.created.id))[1]

    async def until(self, condition):
        """`condition` is given the stored channel."""
        async with asyncio.timeout(60):
            while not condition(await self.channel()):
                await asyncio.sleep(0.005)

    async def posted(self, seq=None):
        """The channel's messages, once all up to `seq`, or the head, has been dealt with."""
        seq = seq or (await self.server.node.store.head(self.created.id)).seq

        def is_sent(channel):
            return (
                channel.cursor >= seq and not channel.outbox and channel.not_before <= self._now()
            )

        await self.until(is_sent)
        async with self.server.node.rooms.use(self.created.id) as room:  # edits follow the posts
            await self.until(lambda c: is_sent(c) and not next_edit(c, room.airing.timeline))
        return self.discord.shown


@pytest.fixture
async def unserved(tmp_path):
    async with MockDiscord() as discord, AsyncExitStack() as stack:
        yield Table(stack, discord, tmp_path)


@pytest.fixture
async def table(unserved):
    await unserved.serve()
    return unserved
