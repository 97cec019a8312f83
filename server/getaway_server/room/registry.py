"""Holds the rooms in this node's memory. Each is loaded on demand, and unloaded once idle."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from typing import Any, Final

from getaway_events.log import NoSuchEncounterError, Store, StoreAwayError
from getaway_events.wire.messages import CloseCode
from getaway_rules.engine.randomness import Randomness
from getaway_server.room.background import jittered
from getaway_server.room.damage import PUBLIC_REASON, DamagedEncounterError, mark_damaged
from getaway_server.room.room import Clock, Room

# A coroutine that runs for as long as a room is in memory.
BackgroundTask = Callable[[Room], Coroutine[Any, Any, None]]

POLL_SECONDS: Final = 2.0  # between reads of the store, in case a notification was lost
_TICKS: Final = 40  # in that time
IDLE: Final = 60.0  # seconds without a user, after which a room is unloaded
_TRY_AGAIN: Final = 1012

_logger = logging.getLogger(__name__)


class RoomRegistry:
    def __init__(
        self,
        store: Store,
        randomness: Randomness,
        clock: Clock,
        background_tasks: Sequence[BackgroundTask] = (),
    ) -> None:
        self._store = store
        self._randomness = randomness
        self._clock = clock
        self._background_tasks = background_tasks
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._open: dict[str, Room] = {}
        self._supervisors: set[asyncio.Task[None]] = set()
        self._prober: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._open)

    def __iter__(self) -> Iterator[Room]:
        return iter(self._open.values())

    @asynccontextmanager
    async def use(self, encounter: str) -> AsyncIterator[Room]:
        """Load a room if need be, and keep it loaded meanwhile. Raises `NoSuchEncounterError`."""
        while (room := self._open.get(encounter)) is None:
            if not (encounter.isascii() and encounter.isalnum() and len(encounter) <= 64):
                raise NoSuchEncounterError(encounter)
            if encounter not in self._opening:
                # A room outlives the request that first wants it, so it takes none of its context.
                self._opening[encounter] = asyncio.create_task(
                    self._load(encounter), context=Context()
                )
            await asyncio.shield(self._opening[encounter])
        room.users += 1
        try:
            yield room
        finally:
            room.users -= 1

    async def delete(self, encounter: str) -> None:
        await self._store.delete(encounter)
        if room := self._open.get(encounter):
            self._unload(room, CloseCode.WRONG_TOKEN, "This encounter has been deleted.")

    async def close(self) -> None:
        tasks = [*self._supervisors, *self._opening.values(), *filter(None, [self._prober])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _load(self, encounter: str) -> Room:
        try:
            room = await Room.open(self._store, encounter, self._randomness, self._clock)
        except DamagedEncounterError as damage:
            _logger.warning("%s", damage)
            await mark_damaged(self._store, encounter)
            raise
        finally:
            del self._opening[encounter]
        self._open[encounter] = room
        self._supervisors.add(supervisor := asyncio.create_task(self._supervise(room)))
        supervisor.add_done_callback(self._supervisors.discard)
        if self._prober is None or self._prober.done():
            self._prober = asyncio.create_task(self._probe())
        return room

    async def _probe(self) -> None:
        """Ping the store once for all rooms. On a failure each room pings, since shards differ."""
        while self._open:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._store.ping()
            except StoreAwayError:
                await asyncio.gather(*(room.probe() for room in self if not room.store_away))

    async def _supervise(self, room: Room) -> None:
        """Run a room's polling and background tasks, and unload the room when polling ends."""
        background_tasks = [
            asyncio.create_task(_run_task(each, room)) for each in self._background_tasks
        ]
        try:
            await self._poll(room)
        except NoSuchEncounterError:
            self._unload(room, CloseCode.WRONG_TOKEN, "This encounter has been deleted.")
        except DamagedEncounterError:
            self._unload(room, CloseCode.DAMAGED, PUBLIC_REASON)
        except Exception:
            _logger.exception("Encounter %s is being loaded again after a fault", room.id)
        finally:
            self._unload(room, _TRY_AGAIN, "The encounter is being loaded again.")
            for task in background_tasks:
                task.cancel()
            room.listeners.clear()  # they form a cycle that would keep the log in memory
            room.release()

    async def _poll(self, room: Room) -> None:
        """Refresh a room until it is idle: when notified, when an airing is due, and on a timer."""
        woken = asyncio.Event()
        stop_watching = self._store.watch(room.id, woken.set)
        wake_at = last_used = self._clock()
        in_step = False

        def wake_to_air() -> None:
            if (due := room.airing.next_due) and due < wake_at and not room.store_away:
                woken.set()

        room.listeners.append(wake_to_air)
        try:
            while self._open.get(room.id) is room and (now := self._clock()) < last_used + IDLE:
                due = None if room.store_away else room.airing.next_due
                head = room.head
                poll_at = _next_poll(min(now, head.commit.at) if in_step else now)
                wake_at = min(poll_at, due or poll_at)
                with suppress(TimeoutError):
                    async with asyncio.timeout(wake_at - now):
                        await woken.wait()
                # An append proves that the room was up to date, so the next poll counts from it.
                urgent = woken.is_set() or due or room.store_away
                in_step = room.head is not head and not urgent
                woken.clear()
                wake_at = 0
                with suppress(StoreAwayError):
                    if urgent or not (in_step or room.busy):
                        await room.refresh()
                    await room.presence.report(room.broadcaster.presence(), self._clock())
                last_used = self._clock() if room.users else last_used
        finally:
            stop_watching()

    def _unload(self, room: Room, code: int, reason: str) -> None:
        if self._open.get(room.id) is room:
            del self._open[room.id]
        room.broadcaster.close(code, reason)


def _next_poll(last: float) -> float:
    """Return the time of a room's next poll, on a tick that all rooms share.

    The rooms of one tick share a round trip to the store, and are too few to hold up play.
    """
    tick = POLL_SECONDS / _TICKS
    return (last + jittered(POLL_SECONDS)) // tick * tick


async def _run_task(task: BackgroundTask, room: Room) -> None:
    """Run a background task, and log its failure so that the game goes on without it."""
    try:
        await task(room)
    except Exception:
        _logger.exception("%s has stopped in encounter %s", task, room.id)
