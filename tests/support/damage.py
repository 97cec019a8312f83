"""Damages what a store holds, from outside Getaway."""

import sqlite3
from contextlib import closing

import redis

from getaway_events.stores.sqlite.store import FILE_NAME


def alter_commit(place, encounter, seq, change):
    """Store `change(payload)` in a commit's place, or with None for `change`, remove the commit."""
    if isinstance(place, str):
        return _alter_in_redis(place, f"getaway:{{{encounter}}}:log", seq, change)
    row = "seq = ? AND log = (SELECT id FROM logs WHERE encounter = ?)"
    with closing(sqlite3.connect(place / FILE_NAME)) as db, db:
        if change is None:
            db.execute(f"DELETE FROM entries WHERE {row}", [seq, encounter])
        else:
            db.create_function("change", 1, change)
            db.execute(
                f"UPDATE entries SET payload = change(payload) WHERE {row}", [seq, encounter]
            )
    return None


def damage_page(folder, page):
    """Overwrite one page of a closed SQLite file. The first is 1."""
    with (folder / FILE_NAME).open("r+b") as file:
        size = int.from_bytes(file.read(18)[16:])
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def _alter_in_redis(url, log, seq, change):
    with redis.Redis.from_url(url, protocol=2) as client, client.pipeline() as rewrite:
        rewrite.delete(log)
        for position, fields in client.xrange(log):
            if position != b"%d-0" % seq:
                rewrite.xadd(log, fields, position)
            elif change:
                rewrite.xadd(log, fields | {b"commit": change(fields[b"commit"])}, position)
        rewrite.execute()
