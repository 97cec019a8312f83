"""Long work in short slices, so that no other table has to wait for it."""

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
    """Lets one through in a turn of the event loop, so a crowd costs others what one does."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)


_throttles: Final = WeakKeyDictionary[asyncio.AbstractEventLoop, Throttle]()
# One table's requests queue here first, so that it is tables that take turns, and not requests.
table_queue: Final = ContextVar[asyncio.Lock]("table_queue")


async def yield_to_others() -> float:
    """Gives the time at which the next slice ends."""
    async with table_queue.get(asyncio.Lock()):
        await _throttles.setdefault(asyncio.get_running_loop(), Throttle()).wait()
    return perf_counter() + _SLICE


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The time that counts is both the making of each item and the using of it."""
    until = perf_counter() + _SLICE
    for item in items:
        yield item
        if perf_counter() > until:
            until = await yield_to_others()


async def run_in_slices(work: Work[T]) -> T:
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
    chunk = bytearray()
    async for piece in paced(pieces):
        chunk += piece
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def free_in_slices_when_unused(timeline: Timeline) -> None:
    """Freeing a long log in one piece would stop every table for a good part of a second."""
    loop = asyncio.get_running_loop()

    def free(moments: list[Moment]) -> None:
        del moments[-_RELEASE:]
        if moments:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(free, moments)

    timeline.leave_to(free)
