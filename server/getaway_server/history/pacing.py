"""Long work in short slices, so that no other table has to wait for it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import Final, TypeVar

T = TypeVar("T")

_SLICE: Final = 0.002  # seconds
_CHUNK: Final = 64 * 1024  # bytes


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The time that counts is both the making of each item and the using of it."""
    until = perf_counter() + _SLICE
    for item in items:
        yield item
        if perf_counter() > until:
            await asyncio.sleep(0)
            until = perf_counter() + _SLICE


async def chunked(pieces: Iterable[bytes]) -> AsyncIterator[bytes]:
    chunk = bytearray()
    async for piece in paced(pieces):
        chunk += piece
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
