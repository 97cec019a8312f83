"""Copies all that can be read into new tables, when a damaged page is in the way of writes."""

import secrets
from sqlite3 import Connection, DatabaseError
from typing import Any, Final

from getaway_events.log import UNREADABLE, Entry
from getaway_events.stores.sqlite import queries
from getaway_events.stores.sqlite.connections import SCHEMA
from getaway_events.stores.sqlite.failures import is_damage

_TABLES: Final = ("logs", "entries", "log_values", "presence", "settings", "library")
_COPIED_AT_ONCE: Final = 1000


def rebuild(db: Connection, old: Connection) -> str:
    """Rebuild inside the transaction of `db`, and return the prefix that the old tables now have.

    They are renamed and not dropped, so nothing is lost that a recovery tool could still find.
    `old` is a second connection to read them by, since SQLite refuses further writes in a
    transaction that has met damage.
    """
    prefix = f"damaged_{secrets.token_hex(4)}_"
    for table in _TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO {prefix}{table}")
    for statement in SCHEMA.split(";"):
        if "CREATE TABLE" in statement:
            db.execute(statement)
    db.execute("UPDATE sqlite_sequence SET name = 'logs' WHERE name = ?", [f"{prefix}logs"])
    settings = queries.unless_damaged(old, "SELECT * FROM settings") or []
    db.executemany("INSERT INTO settings VALUES (?, ?)", settings)
    db.executemany("INSERT INTO library VALUES (?, ?)", queries.library(old).items())
    for row in _logs(old):
        db.execute("INSERT INTO logs VALUES (?, ?, ?, ?)", row)
        _copy_log(db, old, row[0])
    return prefix


def _logs(old: Connection) -> list[Any]:
    """Return the rows of the encounters and of the drafts that are being written.

    If their table is damaged, its index still has each encounter's id.
    """
    query = "SELECT * FROM logs WHERE encounter IS NOT NULL OR started > 0"
    rows = queries.unless_damaged(old, query)
    if rows is None:
        rows = old.execute("SELECT id, encounter, 0, 0 FROM logs WHERE encounter > ''").fetchall()
    return rows


def _copy_log(db: Connection, old: Connection, log: int) -> None:
    """Copy a log and its values, with an empty entry for each lost one so that the loss shows."""
    after = 0
    while found := _read(old, log, after):
        kept = [
            Entry(f"lost #{seq}", b"") if entry == UNREADABLE else entry
            for seq, entry in enumerate(found, after + 1)
        ]
        queries.add_entries(db, log, after, kept)
        after += len(found)
        if set(found) == {UNREADABLE}:  # A damaged seq can make a gap that has no end.
            break
    values = queries.unless_damaged(old, "SELECT * FROM log_values WHERE log = ?", [log]) or []
    db.executemany("INSERT INTO log_values VALUES (?, ?, ?)", values)


def _read(old: Connection, log: int, after: int) -> list[Entry]:
    try:
        return queries.read_log(old, log, after, _COPIED_AT_ONCE)
    except DatabaseError as error:
        if not is_damage(error):
            raise
        return [UNREADABLE]
