"""Provides what a room's background tasks, the autopilot and the Discord poster, both need."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import uniform

from getaway_server.room.room import Room


class ChangeSignal:
    """Wakes a task after each broadcast: when the log grows, and at each poll of the store."""

    def __init__(self, room: Room, when: Callable[[], object] = lambda: True) -> None:
        self._changed = asyncio.Event()
        room.listeners.append(lambda: self._changed.set() if when() else None)

    async def wait(self) -> None:
        await self._changed.wait()
        self._changed.clear()


def jittered(seconds: float) -> float:
    """Return `seconds` shortened by a random 0-25%, so that rooms do not all poll at once."""
    return seconds * uniform(0.75, 1)


@contextmanager
def keep_loaded(room: Room) -> Iterator[None]:
    """Keep the room in memory while a task has work left, even if everybody has gone."""
    room.users += 1
    try:
        yield
    finally:
        room.users -= 1
