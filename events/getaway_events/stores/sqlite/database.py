"""Runs queries on one SQLite file in two threads, so the event loop never waits for the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, Final, ParamSpec, Self, TypeVar

from getaway_events.log import StoreAwayError, StoreDamagedError, StoreFullError
from getaway_events.stores.batch import Batcher
from getaway_events.stores.sqlite.connections import open_connections
from getaway_events.stores.sqlite.failures import store_error
from getaway_events.stores.sqlite.transactions import Job, Transactions

Args = ParamSpec("Args")
Result = TypeVar("Result")
Query = Callable[Concatenate[sqlite3.Connection, Args], Result]

LOCK_SECONDS: Final = 2.0


class Database:
    """Batches writes into transactions on one thread, and runs reads on another.

    A long read therefore never delays a write.
    """

    def __init__(self, path: Path, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._path = path
        self._writer = writer
        self._reader = reader
        self._writing = ThreadPoolExecutor(1, "getaway-sqlite-write")
        self._reading = (
            self._writing if reader is writer else ThreadPoolExecutor(1, "getaway-sqlite-read")
        )
        self._closed = False
        self._transactions = Transactions(path, writer)
        self._writes = Batcher[Job, Any](
            partial(self._run_in, self._writing, self._transactions.run)
        )

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            return cls(path, *await asyncio.to_thread(open_connections, path, LOCK_SECONDS))
        except (OSError, sqlite3.Error) as error:
            raise store_error(path, error) from error

    @property
    def last_write_failed(self) -> bool:
        return self._transactions.failed

    async def write(
        self, query: Query[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        """Run `query` under the file's write lock. Its changes are on disk when this returns.

        If a damaged page is in its way, the tables are rebuilt first.
        """
        job = partial(query, self._writer, *args, **kwargs)
        result: Result = await self._write(
            job, StoreDamagedError, self._transactions.run_rebuilding
        )
        return result

    async def write_even_if_full(
        self, query: Query[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        """Write with the help of the reserve if the disk is full, and never rebuild."""
        job = partial(query, self._writer, *args, **kwargs)
        result: Result = await self._write(job, StoreFullError, self._transactions.run_on_reserve)
        return result

    async def read(
        self, query: Query[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        def on_one_snapshot() -> Result:
            self._reader.execute("BEGIN")
            try:
                return query(self._reader, *args, **kwargs)
            finally:
                self._reader.rollback()  # A commit would fail if the query has met damage.

        return await self._run_in(self._reading, on_one_snapshot)

    async def data_version(self) -> int:
        """Return a number that changes when another process commits, and not when this one does."""
        return await self._run_in(
            self._writing, lambda: int(self._writer.execute("PRAGMA data_version").fetchone()[0])
        )

    async def close(self) -> None:
        await self._writes.drain()
        if self._closed:
            return
        self._closed = True
        await asyncio.wrap_future(self._reading.submit(self._reader.close))
        await asyncio.wrap_future(self._writing.submit(self._writer.close))
        for thread in self._reading, self._writing:
            thread.shutdown(wait=False)

    async def _write(
        self, job: Job, failure: type[StoreAwayError], fallback: Callable[[Job], Any]
    ) -> Any:
        try:
            return await self._writes.submit(job)
        except failure:
            return await self._run_in(self._writing, fallback, job)

    async def _run_in(
        self, thread: ThreadPoolExecutor, work: Callable[..., Result], *args: object
    ) -> Result:
        if self._closed:
            raise StoreAwayError(f"Cannot keep encounters in {self._path}: the store is closed")
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work, *args)
        except (OSError, sqlite3.Error) as error:
            raise store_error(self._path, error) from error
