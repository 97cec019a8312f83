"""Opens the connections to the SQLite file, even on a disk that is full."""

import sqlite3
import time
from contextlib import ExitStack, suppress
from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection
from typing import Final

from getaway_events.stores.sqlite.failures import is_full
from getaway_events.stores.sqlite.reserve import Reserve

SCHEMA: Final = files(__package__).joinpath("schema.sql").read_text("utf-8")


def open_connections(path: Path, lock_seconds: float) -> tuple[Connection, Connection]:
    """Return a connection for writes and one for reads.

    Connections share the file through a side file, which a full disk takes from the reserve. With
    no reserve either, one connection does both jobs and keeps the file to itself until it closes.
    """
    _make_private(path)
    reserve = Reserve(path)
    try:
        writer, reader = _connect_both(path, lock_seconds)
    except sqlite3.Error as error:
        if not is_full(error):
            raise
        reserve.release()
        try:
            writer, reader = _connect_both(path, lock_seconds)
        except sqlite3.Error:
            writer = reader = _connect(path, lock_seconds, "EXCLUSIVE")
    with suppress(OSError):
        reserve.hold(writer)
    return writer, reader


def lenient_text(stored: bytes) -> str:
    """Decode a text even if it is damaged, so that the rows around it can still be read."""
    return stored.decode(errors="replace")


def _make_private(path: Path) -> None:
    """Create the file if need be, and let only its owner read it, because it holds secrets.

    SQLite gives its WAL and shared-memory files the same permissions.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)


def _connect_both(path: Path, lock_seconds: float) -> tuple[Connection, Connection]:
    with ExitStack() as on_failure:
        writer = _connect(path, lock_seconds)
        on_failure.callback(writer.close)
        reader = _connect(path, lock_seconds)
        on_failure.pop_all()
    return writer, reader


def _connect(path: Path, lock_seconds: float, locking: str = "NORMAL") -> Connection:
    db = sqlite3.connect(path, timeout=lock_seconds, isolation_level=None, check_same_thread=False)
    db.text_factory = lenient_text
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        _enter_wal(db, lock_seconds)
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # a plain fsync on macOS stops at the drive's cache
        db.execute("PRAGMA foreign_keys = ON")
        db.executescript(SCHEMA)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _enter_wal(db: Connection, lock_seconds: float) -> None:
    """Switch to WAL mode, retrying while the file is busy.

    When two servers start on a new file at once, SQLite refuses one without its usual wait.
    """
    deadline = time.monotonic() + lock_seconds
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
