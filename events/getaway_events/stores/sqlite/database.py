"""Runs queries on one SQLite file in two threads, so the event loop never waits for the disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, Concatenate, Final, ParamSpec, Self, TypeVar

from getaway_events.log import StoreAwayError
from getaway_events.stores.batch import Batcher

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
        self._reading = ThreadPoolExecutor(1, "getaway-sqlite-read")
        self._closed = False
        self._writes = Batcher[Callable[[], Any], Any](
            partial(self._run_in, self._writing, self._transact)
        )

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            await asyncio.to_thread(_make_private, path)
            writer = await asyncio.to_thread(_connect, path)
            reader = await asyncio.to_thread(_connect, path)
        except (OSError, sqlite3.Error) as error:
            raise _away_error(path, error) from error
        return cls(path, writer, reader)

    async def write(
        self, query: Query[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        """Run `query` under the file's write lock. Its changes are on disk when this returns."""
        result: Result = await self._writes.submit(partial(query, self._writer, *args, **kwargs))
        return result

    async def read(
        self, query: Query[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        def on_one_snapshot() -> Result:
            with self._reader:
                self._reader.execute("BEGIN")
                return query(self._reader, *args, **kwargs)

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
        for thread, connection in (self._reading, self._reader), (self._writing, self._writer):
            await asyncio.wrap_future(thread.submit(connection.close))
            thread.shutdown(wait=False)

    async def _run_in(
        self, thread: ThreadPoolExecutor, work: Callable[..., Result], *args: object
    ) -> Result:
        if self._closed:
            raise _away_error(self._path, "the store is closed")
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work, *args)
        except sqlite3.Error as error:
            raise _away_error(self._path, error) from error

    def _transact(self, jobs: list[Callable[[], Any]]) -> list[Any]:
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            return [self._attempt(job) for job in jobs]

    def _attempt(self, job: Callable[[], Any]) -> Any:
        """Run a job in a savepoint, and return its result or its error.

        An error in the job rolls back that job alone. A disk error is raised, and fails the batch.
        """
        self._writer.execute("SAVEPOINT job")
        try:
            result = job()
        except (LookupError, ValueError, OverflowError, sqlite3.IntegrityError) as error:
            self._writer.execute("ROLLBACK TO job")
            result = error
        self._writer.execute("RELEASE job")
        return result


def _make_private(path: Path) -> None:
    """Create the file if need be, and let only its owner read it, because it holds secrets.

    SQLite gives its WAL and shared-memory files the same permissions.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        _enter_wal(db)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # a plain fsync on macOS stops at the drive's cache
        db.execute("PRAGMA foreign_keys = ON")
        db.executescript(files(__package__).joinpath("schema.sql").read_text("utf-8"))
    except sqlite3.Error:
        db.close()
        raise
    return db


def _enter_wal(db: sqlite3.Connection) -> None:
    """Switch to WAL mode, retrying while the file is busy.

    When two servers start on a new file at once, SQLite refuses one without its usual wait.
    """
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _away_error(path: Path, cause: object) -> StoreAwayError:
    return StoreAwayError(f"Cannot keep encounters in {path}: {cause}")
