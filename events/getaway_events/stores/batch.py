"""Group commit: many writers share one sync of the disk, and nobody waits on a timer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Final, Generic, TypeVar

from getaway_events.log import Entry, StoreAwayError

Job = TypeVar("Job")
Result = TypeVar("Result")

_SLICE_ENTRIES: Final = 1000
_SLICE_BYTES: Final = 1 << 20


class Batcher(Generic[Job, Result]):
    """Runs one batch at a time, made of whatever arrived while the last one ran.

    `run` gives a result or an exception for each job, or raises to fail them all. A batch has a
    time limit, so it holds at most `most` jobs.
    """

    def __init__(
        self, run: Callable[[list[Job]], Awaitable[Sequence[Result | Exception]]], most: int = 1000
    ) -> None:
        self._run = run
        self._most = most
        self._waiting: list[tuple[Job, asyncio.Future[Result]]] = []
        self._runner: asyncio.Task[None] | None = None

    def submit(self, job: Job) -> asyncio.Future[Result]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((job, future))
        if self._runner is None or self._runner.done():
            self._runner = loop.create_task(self._run_all())
        return future

    async def drain(self) -> None:
        if self._runner is not None:
            await asyncio.wait([self._runner])

    async def _run_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            try:
                results = await self._run([job for job, _ in batch])
            except StoreAwayError as error:
                # Tell those still waiting now, rather than after a time-out for each batch.
                batch, self._waiting = batch + self._waiting, []
                results = [error] * len(batch)
            except Exception as error:
                results = [error] * len(batch)
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)


def slices(entries: Sequence[Entry]) -> Iterator[tuple[int, Sequence[Entry]]]:
    """Cut a long log into writes that hold nobody up, each with the seq that it comes after."""
    start = size = 0
    for end, entry in enumerate(entries, 1):
        size += len(entry.payload)
        if end - start == _SLICE_ENTRIES or size >= _SLICE_BYTES or end == len(entries):
            yield start, entries[start:end]
            start, size = end, 0
