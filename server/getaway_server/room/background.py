"""What a room's background_tasks have in common."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import uniform

from getaway_server.room.room import Room


class ChangeSignal:
    """Rings when the log has grown, and at each of the room's regular looks at the store."""

    def __init__(self, room: Room, when: Callable[[], object] = lambda: True) -> None:
        self._changed = asyncio.Event()
        room.listeners.append(lambda: self._changed.set() if when() else None)

    async def wait(self) -> None:
        await self._changed.wait()
        self._changed.clear()


def jittered(seconds: float) -> float:
    """Or the regular looks of many rooms fall into step, and hold up play all together."""
    return seconds * uniform(0.75, 1)


@contextmanager
def keep_loaded(room: Room) -> Iterator[None]:
    """Keeps the room in memory for work that is left when everybody has gone."""
    room.users += 1
    try:
        yield
    finally:
        room.users -= 1
