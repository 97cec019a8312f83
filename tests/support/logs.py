"""Small pieces for the tests of the stores."""

import asyncio
from contextlib import suppress

from getaway_events.log import Entry, Head, StoreAwayError


def entries(first, last):
    return [Entry(f"gm:{seq}", b'{"seq":%d,"events":[]}' % seq) for seq in range(first, last + 1)]


def head_at(seq):
    return Head.at(seq, *entries(seq, seq))


async def once_back(call):
    """The first answer that `call` gets, however long the store is away."""
    async with asyncio.timeout(60):
        while True:
            with suppress(StoreAwayError):
                return await call()
            await asyncio.sleep(0.05)


class Alarm:
    """A watcher that can be waited for."""

    def __init__(self):
        self.rings = 0
        self._rung = asyncio.Event()

    def __call__(self):
        self.rings += 1
        self._rung.set()

    async def rung(self):
        await asyncio.wait_for(self._rung.wait(), 60)
        self._rung.clear()

    async def follow(self, store, encounter, seq):
        """Read on wake-ups alone, as a node does, until the log has reached `seq`."""
        await self.rung()
        while (await once_back(lambda: store.head(encounter))).seq < seq:
            await self.rung()
