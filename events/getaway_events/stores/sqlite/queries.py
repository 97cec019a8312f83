"""The store's SQL queries. Each function runs inside one transaction, off the event loop."""

import time
from collections.abc import Sequence
from sqlite3 import Connection, DatabaseError
from typing import Any, Final

from getaway_events.log import (
    UNREADABLE,
    EncounterExistsError,
    Entry,
    Head,
    NoSuchEncounterError,
    Swaps,
    in_order,
)
from getaway_events.stores.sqlite.failures import is_damage

_ABANDONED_SECONDS: Final = 3600
_ENTRIES: Final = "SELECT seq, key, CAST(payload AS BLOB) FROM entries"
_PROBE: Final = Entry("probe", bytes(32 << 10))  # larger than an ordinary command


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
    return log


def abandoned_drafts(db: Connection) -> list[int]:
    rows = db.execute(
        "SELECT id FROM logs WHERE encounter IS NULL AND started < ?",
        [time.time() - _ABANDONED_SECONDS],
    )
    return [log for (log,) in rows]


def clear_some(db: Connection, draft: int, most: int) -> bool:
    """Delete up to `most` of a draft's entries, and return whether any of the draft is left."""
    if not db.execute("SELECT 1 FROM logs WHERE id = ? AND encounter IS NULL", [draft]).fetchone():
        return False
    cleared = db.execute(
        "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE log = ? LIMIT ?)",
        [draft, most],
    ).rowcount
    if cleared < most:
        db.execute("DELETE FROM logs WHERE id = ?", [draft])
    return cleared == most


def append(db: Connection, encounter: str, after: Head, entries: Sequence[Entry]) -> bool:
    """Append if the log ends at `after`. Raises IntegrityError if it holds one of the keys."""
    log = _find(db, encounter)
    if log is None or _end(db, log) != after:
        return False
    add_entries(db, log, after.seq, entries)
    _note_change(db, log)
    return True


def read(db: Connection, encounter: str, after: int, limit: int) -> list[Entry]:
    return read_log(db, _require(db, encounter), after, limit)


def head(db: Connection, encounter: str) -> Head:
    return _end(db, _require(db, encounter))


def encounters(db: Connection) -> list[str]:
    query = "SELECT encounter FROM logs {} WHERE encounter IS NOT NULL ORDER BY encounter"
    return [encounter for (encounter,) in _from_either(db, query, [])]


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


def stored_setting(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return None if row is None else str(row[0])


def setting(db: Connection, name: str, default: str) -> str:
    db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", [name, default])
    return str(stored_setting(db, name))


def library(db: Connection) -> dict[str, bytes]:
    """Read the library. On damage, fetch each row alone, so that a page costs only its own."""
    query = "SELECT id, CAST(item AS BLOB) FROM library"
    rows = unless_damaged(db, query)
    if rows is None:
        rows = []
        for key, place in _from_either(db, "SELECT id, rowid FROM library {} ORDER BY id", []):
            rows += unless_damaged(db, f"{query} WHERE rowid = ?", [place]) or [(key, b"")]
    return dict(rows)


def swap_library(db: Connection, swaps: Swaps) -> bool:
    for key, (old, _) in swaps.items():
        row = db.execute("SELECT CAST(item AS BLOB) FROM library WHERE id = ?", [key]).fetchone()
        if (row or (None,)) != (old,):
            return False
    db.executemany("DELETE FROM library WHERE id = ?", [(key,) for key in swaps])
    kept = [(key, new) for key, (_, new) in swaps.items() if new is not None]
    db.executemany("INSERT INTO library VALUES (?, ?)", kept)
    return True


def announce(db: Connection, encounter: str, node: str, note: str, seconds: float) -> list[str]:
    now = time.time()
    db.execute("REPLACE INTO presence VALUES (?, ?, ?, ?)", [encounter, node, note, now + seconds])
    db.execute("DELETE FROM presence WHERE until <= ?", [now])
    rows = db.execute(
        "SELECT note FROM presence WHERE encounter = ? AND node != ?", [encounter, node]
    )
    return [other for (other,) in rows]


def ping(db: Connection, encounter: str | None) -> None:
    """Append an entry to the encounter's log or to a new one, and take it away again.

    A transaction that writes nothing would succeed on a full disk.
    """
    log = None if encounter is None else _find(db, encounter)
    probed = start_draft(db) if log is None else log
    add_entries(db, probed, _last_seq(db, probed), [_PROBE])
    db.execute("DELETE FROM entries WHERE rowid = last_insert_rowid()")
    if log is None:
        db.execute("DELETE FROM logs WHERE id = ?", [probed])


def _find(db: Connection, encounter: str) -> int | None:
    rows = _from_either(db, "SELECT id FROM logs {} WHERE encounter = ?", [encounter])
    return int(rows[0][0]) if rows else None


def _require(db: Connection, encounter: str) -> int:
    log = _find(db, encounter)
    if log is None:
        raise NoSuchEncounterError(encounter)
    return log


def _last_seq(db: Connection, log: int) -> int:
    [(seq,)] = _from_either(db, "SELECT max(seq) FROM entries {} WHERE log = ?", [log])
    return int(seq or 0)


def _end(db: Connection, log: int) -> Head:
    seq = _last_seq(db, log)
    return Head.at(seq, next(iter(read_log(db, log, seq - 1, 1)), UNREADABLE))


def read_log(db: Connection, log: int, after: int, limit: int) -> list[Entry]:
    """Read a log by its id. On damage, fetch each row alone, so that a page costs only its own."""
    where = "WHERE log = ? AND seq > ? ORDER BY seq LIMIT ?"
    rows = unless_damaged(db, f"{_ENTRIES} {where}", [log, after, limit])
    if rows is None:
        rows = []
        places = _from_either(
            db, f"SELECT seq, rowid FROM entries {{}} {where}", [log, after, limit]
        )
        for seq, place in places:
            found = unless_damaged(db, f"{_ENTRIES} WHERE rowid = ? AND log = ?", [place, log])
            rows += found or [(seq, None, None)]
    entries = {
        seq: Entry(key, payload) if isinstance(key, str) and payload is not None else UNREADABLE
        for seq, key, payload in rows
        if isinstance(seq, int)
    }
    return in_order(entries, after, limit)


def unless_damaged(
    db: Connection, query: str, parameters: Sequence[object] = ()
) -> list[Any] | None:
    """Return a query's rows, or None if it meets a damaged page."""
    try:
        return db.execute(query, parameters).fetchall()
    except DatabaseError as error:
        if not is_damage(error):
            raise
        return None


def _from_either(db: Connection, query: str, parameters: Sequence[object]) -> list[Any]:
    """Answer a query from an index, or from its table if the index is damaged.

    The query has `{}` after the table's name, and asks only for what both of them hold.
    """
    rows = unless_damaged(db, query.format(""), parameters)
    return db.execute(query.format("NOT INDEXED"), parameters).fetchall() if rows is None else rows


def _note_change(db: Connection, log: int) -> None:
    db.execute("UPDATE logs SET version = version + 1 WHERE id = ?", [log])
