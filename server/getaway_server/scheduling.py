"""Runs long work in short slices, so that other tables do not have to wait for it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from contextvars import ContextVar
from time import perf_counter
from typing import Final, TypeVar
from weakref import WeakKeyDictionary

from getaway_projections.timeline import Moment, Timeline
from getaway_rules.steps import Work

T = TypeVar("T")

_SLICE: Final = 0.002  # seconds
_CHUNK: Final = 64 * 1024  # bytes
_RELEASE: Final = 250  # moments


class Throttle:
    """Releases one waiter in each turn of the event loop, so that many cost no more than one."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)


_throttles: Final = WeakKeyDictionary[asyncio.AbstractEventLoop, Throttle]()
# The current request's `Room.long_jobs`. A table's jobs queue on it first, so that each table gets
# an equal share however many requests it has open.
table_queue: Final = ContextVar[asyncio.Lock]("table_queue")


async def yield_to_others() -> float:
    """Wait for this job's next turn, and return the time at which that slice ends."""
    async with table_queue.get(asyncio.Lock()):
        await _throttles.setdefault(asyncio.get_running_loop(), Throttle()).wait()
    return perf_counter() + _SLICE


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items, pausing whenever making and using them has taken a whole slice."""
    until = perf_counter() + _SLICE
    for item in items:
        yield item
        if perf_counter() > until:
            until = await yield_to_others()


async def run_in_slices(work: Work[T]) -> T:
    """Run a generator to its end, pausing after each slice, and return its result."""
    until = perf_counter() + _SLICE
    try:
        while True:
            next(work)
            if perf_counter() > until:
                until = await yield_to_others()
    except StopIteration as end:
        result: T = end.value
        return result


async def chunked(pieces: Iterable[bytes]) -> AsyncIterator[bytes]:
    """Join small pieces into chunks for a streamed response, pausing between slices."""
    chunk = bytearray()
    async for piece in paced(pieces):
        chunk += piece
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def free_in_slices_when_unused(timeline: Timeline) -> None:
    """Free a timeline's moments a few at a time, once nothing refers to the timeline.

    Freeing a long log in one piece would stop every table for a good part of a second.
    """
    loop = asyncio.get_running_loop()

    def free(moments: list[Moment]) -> None:
        del moments[-_RELEASE:]
        if moments:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(free, moments)

    timeline.leave_to(free)
