"""Tells a full disk and a damaged file from SQLite's other errors."""

import errno
import sqlite3
from pathlib import Path
from typing import Final

from getaway_events.log import StoreAwayError, StoreDamagedError, StoreFullError

# SQLite reports a quota, a file-size limit and a side file that cannot be made as these too.
_NO_ROOM: Final = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def is_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return _primary_code(error) in _NO_ROOM


def is_damage(error: Exception) -> bool:
    return _primary_code(error) == sqlite3.SQLITE_CORRUPT


def store_error(path: Path, cause: Exception) -> StoreAwayError:
    message = f"Cannot keep encounters in {path}: {cause}"
    if is_damage(cause):
        return StoreDamagedError(message)
    return StoreFullError(message) if is_full(cause) else StoreAwayError(message)


def _primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
