"""Holds back disk space in a file, because SQLite needs room even to open or to delete."""

import os
from pathlib import Path
from sqlite3 import Connection
from typing import Final

_WORKING_BYTES: Final = 1 << 19  # for the shared-memory file, and one step of a deletion in the WAL


class Reserve:
    """Keeps a file beside the database, which must be whole for an ordinary write to commit."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._path = database.with_suffix(".reserve")

    def hold(self, db: Connection, spare: int = 0) -> None:
        """Grow the file to what the database now needs, or raise OSError.

        If it has to grow, it takes `spare` bytes more, so that the next writes leave it alone.
        """
        if (missing := self._needed(db) - self._size()) > 0:
            self._path.touch(mode=0o600)
            with self._path.open("ab") as file:
                # Zeros would take no room on a disk that compresses.
                file.write(os.urandom(missing + spare))

    def trim(self, db: Connection) -> None:
        """Give back to the disk whatever the database does not need."""
        if self._size() > (needed := self._needed(db)):
            os.truncate(self._path, needed)

    def release(self) -> None:
        if self._size():
            os.truncate(self._path, 0)

    def _needed(self, db: Connection) -> int:
        """Return the working room, plus the room to move the WAL's new pages into the database.

        A deletion frees pages inside the file and nothing on the disk. Those pages count towards
        the reserve, which leaves room on the disk for the WAL that fills them again.
        """
        size, pages, free = (
            int(db.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("page_size", "page_count", "freelist_count")
        )
        growth = max(0, pages * size - self._database.stat().st_size)
        return _WORKING_BYTES + growth - min(free * size, _WORKING_BYTES // 2)

    def _size(self) -> int:
        try:
            return self._path.stat().st_size
        except FileNotFoundError:
            return 0
