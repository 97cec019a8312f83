"""A server collects cycles by the clock, and at no other time."""

import asyncio
import gc
import weakref
from contextlib import asynccontextmanager

from getaway_server.garbage_collection import collect_garbage


class Cycle:
    def __init__(self):
        self.itself = self


@asynccontextmanager
async def collector(full_every):
    """With no wait between collections, each turn of the event loop runs one."""
    task = asyncio.create_task(collect_garbage(0, full_every))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def test_a_new_cycle_waits_for_the_next_collection_however_much_is_allocated():
    async with collector(full_every=100):
        cycle = weakref.ref(Cycle())
        _ = [[] for _ in range(100_000)]
        assert cycle() is not None
        await asyncio.sleep(0)
        assert cycle() is None


async def test_a_cycle_that_outlived_a_collection_waits_for_the_full_one():
    async with collector(full_every=3):
        cycle = weakref.ref(held := Cycle())
        await asyncio.sleep(0)
        del held
        await asyncio.sleep(0)
        assert cycle() is not None
        await asyncio.sleep(0)
        assert cycle() is None


async def test_python_collects_by_itself_again_afterwards():
    async with collector(full_every=100):
        assert not gc.isenabled()
    assert gc.isenabled()
    assert gc.get_freeze_count() == 0
