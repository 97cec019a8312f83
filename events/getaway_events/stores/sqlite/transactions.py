"""Commits batches of writes, and gets what it can out of a full disk or a damaged file."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final

from getaway_events.log import StoreDamagedError
from getaway_events.stores.sqlite.connections import lenient_text
from getaway_events.stores.sqlite.failures import is_damage, is_full, store_error
from getaway_events.stores.sqlite.rebuild import rebuild
from getaway_events.stores.sqlite.reserve import Reserve

Job = Callable[[], Any]

_SPARE_BYTES: Final = 1 << 17

_logger = logging.getLogger(__name__)


class Transactions:
    """Runs the jobs of one writing connection. Use it from one thread only."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.failed = False  # whether the last batch did
        self._path = path
        self._db = db
        self._reserve = Reserve(path)
        self._beyond_repair = False

    def run(self, jobs: list[Job]) -> list[Any]:
        """Commit the jobs together, and return each one's result or error."""
        self.failed = True
        try:
            results = self._commit_making_room(jobs)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            # A damaged page fails its whole transaction, so give each job one of its own.
            if len(jobs) > 1:
                return [self.run([job])[0] for job in jobs]
            return [store_error(self._path, error)]
        self.failed = False
        return results

    def run_on_reserve(self, job: Job) -> Any:
        """Commit one job in the room that the reserve gives up, and return its result."""
        [(erasing,)] = self._db.execute("PRAGMA secure_delete")
        # Overwriting what is deleted would need as much room in the WAL as the deletion frees.
        self._db.execute("PRAGMA secure_delete = FAST")
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._reserve.release()
                return job()
        finally:
            self._db.execute(f"PRAGMA secure_delete = {('OFF', 'ON', 'FAST')[erasing]}")
            self._make_room()

    def run_rebuilding(self, job: Job) -> Any:
        """Commit a job that has met damage, after a rebuild if it still does. Return its result."""
        [result] = self.run([job])
        if isinstance(result, StoreDamagedError) and not self._beyond_repair:
            self._rebuild()
            [result] = self.run([job])
            # Each rebuild copies every log, so one that did not help must not be repeated.
            self._beyond_repair = isinstance(result, StoreDamagedError)
        if isinstance(result, Exception):
            raise result
        return result

    def _rebuild(self) -> None:
        with closing(sqlite3.connect(self._path)) as old:
            old.text_factory = lenient_text
            [prefix] = self.run([lambda: rebuild(self._db, old)])
        if isinstance(prefix, Exception):
            _logger.warning("%s is damaged, and cannot be rebuilt: %s", self._path, prefix)
        else:
            _logger.warning(
                "%s had a damaged page. All that can be read is in new tables, and the old ones "
                "are kept as %s*. `getaway list` names the encounters that are damaged",
                self._path,
                prefix,
            )

    def _commit_making_room(self, jobs: list[Job]) -> list[Any]:
        """Commit the jobs, and if the disk is full, empty the WAL and try once more."""
        try:
            return self._commit(jobs, _SPARE_BYTES)
        except (OSError, sqlite3.Error) as error:
            if not is_full(error):
                raise
        self._make_room()
        return self._commit(jobs, 0)

    def _commit(self, jobs: list[Job], spare: int) -> list[Any]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            results = [self._attempt(job) for job in jobs]
            self._reserve.hold(self._db, spare)
            return results

    def _attempt(self, job: Job) -> Any:
        """Run a job in a savepoint, and return its result or its error.

        An error in the job rolls back that job alone. A disk error is raised, and fails the batch.
        """
        self._db.execute("SAVEPOINT job")
        try:
            result = job()
        except (LookupError, ValueError, OverflowError, sqlite3.IntegrityError) as error:
            self._db.execute("ROLLBACK TO job")
            result = error
        self._db.execute("RELEASE job")
        return result

    def _make_room(self) -> None:
        """Empty the WAL, on the reserve if need be, and then give the reserve its exact size."""
        if not self._empty_wal():
            self._reserve.release()
            self._empty_wal()
        with suppress(OSError):
            self._reserve.trim(self._db)
            self._reserve.hold(self._db)

    def _empty_wal(self) -> bool:
        """Move the WAL's pages into the database, and return False if it has no room for them."""
        try:
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        except sqlite3.Error:
            return False
        return True
