"""The `Store` implementation for SQLite."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, Self

from getaway_events.log import (
    EncounterExistsError,
    Entry,
    Head,
    StoreAwayError,
    StoreDamagedError,
    StoreFullError,
    Swaps,
    check_new_log,
)
from getaway_events.stores.batch import slices
from getaway_events.stores.sqlite import queries
from getaway_events.stores.sqlite.database import Database
from getaway_events.stores.watchers import Watchers

FILE_NAME: Final = "getaway.sqlite3"
_POLL_SECONDS: Final = 0.05
_PING_SECONDS: Final = 1.0
_CLEARED_AT_ONCE: Final = 1000


class SqliteStore:
    """A `Store` in one folder, which several servers on one machine may share."""

    def __init__(self, db: Database, data_version: int) -> None:
        self._db = db
        self._watchers = Watchers()
        self._ping_expires = 0.0
        self._polling = asyncio.create_task(self._poll(data_version))

    @classmethod
    async def open(cls, folder: Path) -> Self:
        db = await Database.open(folder / FILE_NAME)
        try:
            # A draft that cannot be cleared now must not prevent the start. The next tries again.
            with suppress(StoreAwayError):
                for draft in await db.read(queries.abandoned_drafts):
                    await _clear(db, draft)
            return cls(db, await db.data_version())
        except StoreAwayError:
            await db.close()
            raise

    async def create(
        self, encounter: str, entries: Sequence[Entry], values: dict[str, str]
    ) -> None:
        check_new_log(entries)
        draft = await self._db.write(queries.start_draft)
        try:
            for after, some in slices(entries):
                await _add(self._db, draft, after, some)
            await self._db.write(queries.publish_draft, draft, encounter, values)
        except (StoreAwayError, EncounterExistsError):
            # Delete the draft now. If it filled the disk, writes would fail until a later start.
            with suppress(StoreAwayError):
                await _clear(self._db, draft)
            raise

    async def append(self, encounter: str, after: Head, entries: Sequence[Entry]) -> bool:
        try:
            return await self._db.write(queries.append, encounter, after, entries)
        except sqlite3.IntegrityError:
            return False

    async def read(self, encounter: str, after: int, limit: int) -> list[Entry]:
        return await self._db.read(queries.read, encounter, after, limit)

    async def head(self, encounter: str) -> Head:
        return await self._db.read(queries.head, encounter)

    async def encounters(self) -> list[str]:
        return await self._db.read(queries.encounters)

    async def delete(self, encounter: str) -> None:
        try:
            draft = await self._db.write_even_if_full(queries.withdraw, encounter)
        except StoreDamagedError:
            draft = await self._db.write(queries.withdraw, encounter)
        if draft is not None:
            await _clear(self._db, draft)

    async def values(self, encounter: str) -> dict[str, str]:
        return await self._db.read(queries.values, encounter)

    async def swap(self, encounter: str, name: str, old: str | None, new: str | None) -> bool:
        return await self._db.write(queries.swap, encounter, name, old, new)

    async def setting(self, name: str, default: str) -> str:
        stored = await self._db.read(queries.stored_setting, name)
        if stored is not None:
            return stored
        return await self._db.write_even_if_full(queries.setting, name, default)

    async def library(self) -> dict[str, bytes]:
        return await self._db.read(queries.library)

    async def swap_library(self, swaps: Swaps) -> bool:
        return await self._db.write(queries.swap_library, swaps)

    async def announce(self, encounter: str, node: str, presence: str, seconds: float) -> list[str]:
        return await self._db.write(queries.announce, encounter, node, presence, seconds)

    def watch(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        return self._watchers.add(encounter, wake)

    async def ping(self, encounter: str | None = None) -> None:
        """Make a real write, though not more often than every second while all writes succeed.

        Anybody can ask for the server's health, and must not be able to keep the disk busy.
        """
        if self._db.last_write_failed or time.monotonic() > self._ping_expires:
            self._ping_expires = 0.0
            await self._db.write(queries.ping, encounter)
            self._ping_expires = time.monotonic() + _PING_SECONDS

    async def close(self) -> None:
        self._polling.cancel()
        await asyncio.wait([self._polling])
        await self._db.close()

    async def _poll(self, seen_version: int) -> None:
        """Wake the watchers of each encounter that another process changes.

        SQLite has no notifications between processes, so this polls `data_version`, which is cheap.
        """
        known: dict[str, int] = {}
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(StoreAwayError):
                now = await self._db.data_version()
                if now == seen_version:
                    continue
                versions = await self._db.read(queries.versions)
                for encounter in self._watchers.encounters():
                    if encounter not in known or versions.get(encounter) != known[encounter]:
                        self._watchers.wake(encounter)
                seen_version, known = now, versions


async def _add(db: Database, draft: int, after: int, entries: Sequence[Entry]) -> None:
    """Add entries to a draft, in halves if the disk has no room for a WAL that holds them all."""
    try:
        await db.write(queries.add_entries, draft, after, entries)
    except StoreFullError:
        if not (half := len(entries) // 2):
            raise
        await _add(db, draft, after, entries[:half])
        await _add(db, draft, after + half, entries[half:])


async def _clear(db: Database, draft: int) -> None:
    """Delete a draft in steps, which get smaller until one fits into the room that there is.

    A draft with a damaged page cannot be deleted, and stays where nothing shows it.
    """
    most, more = _CLEARED_AT_ONCE, True
    while more:
        try:
            more = await db.write_even_if_full(queries.clear_some, draft, most)
        except StoreDamagedError:
            return
        except StoreFullError:
            if not (most := most // 2):
                raise
