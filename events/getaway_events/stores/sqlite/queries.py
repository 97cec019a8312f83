"""The store's SQL queries. Each function runs inside one transaction, off the event loop."""

import time
from collections.abc import Sequence
from itertools import starmap
from sqlite3 import Connection
from typing import Final

from getaway_events.log import EncounterExistsError, Entry, Head, NoSuchEncounterError

_ABANDONED_SECONDS: Final = 3600
_CLEARED_AT_ONCE: Final = 1000


def start_draft(db: Connection) -> int:
    db.execute("INSERT INTO logs (started) VALUES (?)", [time.time()])
    [(log,)] = db.execute("SELECT last_insert_rowid()")
    return int(log)


def add_entries(db: Connection, log: int, after: int, entries: Sequence[Entry]) -> None:
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?)",
        [(log, seq, entry.key, entry.payload) for seq, entry in enumerate(entries, after + 1)],
    )


def publish_draft(db: Connection, log: int, encounter: str, values: dict[str, str]) -> None:
    if _find(db, encounter) is not None:
        raise EncounterExistsError(encounter)
    db.execute("UPDATE logs SET encounter = ? WHERE id = ?", [encounter, log])
    db.executemany("INSERT INTO log_values VALUES (?, ?, ?)", [(log, *v) for v in values.items()])


def withdraw(db: Connection, encounter: str) -> int | None:
    """Turn a log back into an invisible draft, and return its id for `clear_some` to delete."""
    log = _find(db, encounter)
    db.execute("UPDATE logs SET encounter = NULL, started = 0 WHERE id = ?", [log])
    db.execute("DELETE FROM presence WHERE encounter = ?", [encounter])
    return log


def abandoned_drafts(db: Connection) -> list[int]:
    rows = db.execute(
        "SELECT id FROM logs WHERE encounter IS NULL AND started < ?",
        [time.time() - _ABANDONED_SECONDS],
    )
    return [log for (log,) in rows]


def clear_some(db: Connection, draft: int) -> bool:
    """Delete some of a draft's entries, and return whether any of the draft is left."""
    if not db.execute("SELECT 1 FROM logs WHERE id = ? AND encounter IS NULL", [draft]).fetchone():
        return False
    cleared = db.execute(
        "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE log = ? LIMIT ?)",
        [draft, _CLEARED_AT_ONCE],
    ).rowcount
    if cleared < _CLEARED_AT_ONCE:
        db.execute("DELETE FROM logs WHERE id = ?", [draft])
    return cleared == _CLEARED_AT_ONCE


def append(db: Connection, encounter: str, after: Head, entries: Sequence[Entry]) -> bool:
    """Append if the log ends at `after`. Raises IntegrityError if it holds one of the keys."""
    log = _find(db, encounter)
    if log is None or _end(db, log) != after:
        return False
    add_entries(db, log, after.seq, entries)
    _note_change(db, log)
    return True


def read(db: Connection, encounter: str, after: int, limit: int) -> list[Entry]:
    rows = db.execute(
        "SELECT key, payload FROM entries WHERE log = ? AND seq > ? ORDER BY seq LIMIT ?",
        [_require(db, encounter), after, limit],
    )
    return list(starmap(Entry, rows))


def head(db: Connection, encounter: str) -> Head:
    return _end(db, _require(db, encounter))


def versions(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT encounter, version FROM logs WHERE encounter IS NOT NULL"))


def values(db: Connection, encounter: str) -> dict[str, str]:
    log = _require(db, encounter)
    return dict(db.execute("SELECT name, value FROM log_values WHERE log = ?", [log]))


def swap(db: Connection, encounter: str, name: str, old: str | None, new: str | None) -> bool:
    log = _require(db, encounter)
    row = db.execute("SELECT value FROM log_values WHERE log = ? AND name = ?", [log, name])
    if (row.fetchone() or (None,)) != (old,):
        return False
    if new is None:
        db.execute("DELETE FROM log_values WHERE log = ? AND name = ?", [log, name])
    else:
        db.execute("REPLACE INTO log_values VALUES (?, ?, ?)", [log, name, new])
    _note_change(db, log)
    return True


def setting(db: Connection, name: str, default: str) -> str:
    db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", [name, default])
    [(value,)] = db.execute("SELECT value FROM settings WHERE name = ?", [name])
    return str(value)


def announce(db: Connection, encounter: str, node: str, note: str, seconds: float) -> list[str]:
    now = time.time()
    db.execute("REPLACE INTO presence VALUES (?, ?, ?, ?)", [encounter, node, note, now + seconds])
    db.execute("DELETE FROM presence WHERE until <= ?", [now])
    rows = db.execute(
        "SELECT note FROM presence WHERE encounter = ? AND node != ?", [encounter, node]
    )
    return [other for (other,) in rows]


def ping(db: Connection) -> None:
    db.execute("SELECT id FROM logs LIMIT 1").fetchall()


def _find(db: Connection, encounter: str) -> int | None:
    row = db.execute("SELECT id FROM logs WHERE encounter = ?", [encounter]).fetchone()
    return None if row is None else int(row[0])


def _require(db: Connection, encounter: str) -> int:
    log = _find(db, encounter)
    if log is None:
        raise NoSuchEncounterError(encounter)
    return log


def _end(db: Connection, log: int) -> Head:
    [(seq, *last)] = db.execute(
        "SELECT seq, key, payload FROM entries WHERE log = ? ORDER BY seq DESC LIMIT 1", [log]
    )
    return Head.at(seq, Entry(*last))


def _note_change(db: Connection, log: int) -> None:
    db.execute("UPDATE logs SET version = version + 1 WHERE id = ?", [log])
