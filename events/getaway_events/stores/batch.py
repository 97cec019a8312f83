"""Batches concurrent writes, so that they share one disk sync (group commit). It uses no timer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Final, Generic, TypeVar

from getaway_events.log import Entry, StoreAwayError

Job = TypeVar("Job")
Result = TypeVar("Result")

_SLICE_ENTRIES: Final = 1000
_SLICE_BYTES: Final = 1 << 20


class Batcher(Generic[Job, Result]):
    """Runs jobs in batches, one batch at a time, each made of the jobs queued during the last.

    `run` returns a result or an exception for each job, or raises to fail them all. A batch holds
    at most `max_size` jobs, so that it finishes within the store's timeout.
    """

    def __init__(
        self,
        run: Callable[[list[Job]], Awaitable[Sequence[Result | Exception]]],
        max_size: int = 1000,
    ) -> None:
        self._run = run
        self._max_size = max_size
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
            batch, self._waiting = self._waiting[: self._max_size], self._waiting[self._max_size :]
            try:
                results = await self._run([job for job, _ in batch])
            except StoreAwayError as error:
                # Fail the queued jobs too, so that they do not each wait for a timeout of their
                # own.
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
    """Split a long log into chunks, and yield each with the seq that it comes after.

    Each chunk is written separately, so that an import does not block other encounters' writes.
    """
    start = size = 0
    for end, entry in enumerate(entries, 1):
        size += len(entry.payload)
        if end - start == _SLICE_ENTRIES or size >= _SLICE_BYTES or end == len(entries):
            yield start, entries[start:end]
            start, size = end, 0
