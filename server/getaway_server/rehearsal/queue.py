"""Queues a server's rehearsals: one runs at a time, within limits, outside the event loop."""

import asyncio
import threading
from typing import Final

from getaway_events.wire.http import Rehearsal
from getaway_projections.position import Position
from getaway_rules.rehearsal.tally import Tally
from getaway_rules.steps import RefusedError
from getaway_server.rehearsal.workers import CORES, endings

MAX_RUNS: Final = 10_000
_USUAL_RUNS: Final = 1000
_WORKERS: Final = min(CORES, 4)


class BusyError(Exception):
    pass


class RehearsalQueue:
    def __init__(self, seconds: float = 30, places: int = 4) -> None:
        self.seconds = seconds  # for one rehearsal
        self.free = places  # for the one that is running, and those that wait for it
        self._lock = asyncio.Lock()

    async def rehearse(self, position: Position, runs: int | None, seed: int) -> Rehearsal:
        """Rehearse a position, and report on the runs that have ended when time is up.

        A request that names no number of runs gets a third of the time, since a table is waiting
        for it.
        """
        seconds = self.seconds if runs else self.seconds / 3
        if not self.free:
            raise BusyError("The server is busy with other rehearsals. Try again in a moment.")
        self.free -= 1
        try:
            async with self._lock:
                tally = await _in_time(position, runs or _USUAL_RUNS, seed, seconds)
        finally:
            self.free += 1
        if not tally.runs:
            raise RefusedError(
                f"Not one run ended in {seconds:g} seconds. `getaway simulate` has no limit."
            )
        return tally.report()


async def _in_time(position: Position, runs: int, seed: int, seconds: float) -> Tally:
    tally, stop = Tally(position), threading.Event()

    def collect() -> None:
        for ending in endings(position, runs, seed, _WORKERS, stop.is_set):
            tally.add(ending)

    timer = asyncio.get_running_loop().call_later(seconds, stop.set)
    try:
        await asyncio.to_thread(collect)
    finally:
        timer.cancel()
        stop.set()
    return tally
