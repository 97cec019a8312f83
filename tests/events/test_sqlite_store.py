import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from getaway_events.log import StoreAwayError
from getaway_events.stores.sqlite import database, queries
from getaway_events.stores.sqlite.store import FILE_NAME
from tests.support.logs import entries, head_at

WRITER = """
import asyncio, pathlib, sys
from getaway_events.log import Entry
from getaway_events.stores.sqlite import SqliteStore

async def main(folder, name):
    store = await SqliteStore.open(pathlib.Path(folder))
    while True:
        head = await store.head("chase")
        if await store.append("chase", head, [Entry(f"{name}:{head.seq + 1}", b"")]):
            print(f"{name}:{head.seq + 1}", flush=True)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
async def store(open_store, tmp_path):
    store = await open_store(tmp_path)
    await store.create("chase", entries(1, 1), {})
    return store


@pytest.fixture
def outsider(tmp_path):
    """Another program that has the file open."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as db:
        yield db


async def test_two_processes_killed_in_mid_race_leave_one_log_with_all_they_were_told(
    store, tmp_path
):
    async def write_until_killed(name):
        writer = await asyncio.create_subprocess_exec(
            sys.executable, "-c", WRITER, tmp_path, name, stdout=subprocess.PIPE
        )
        lines = [await writer.stdout.readline() for _ in range(40)]
        writer.kill()
        rest, _ = await writer.communicate()
        return b"".join([*lines, rest]).decode().split()

    north, south = await asyncio.gather(write_until_killed("north"), write_until_killed("south"))
    keys = [entry.key for entry in await store.read("chase", 0, 10**6)]
    assert min(len(north), len(south)) >= 40
    assert {*north, *south} <= set(keys)
    assert [int(key.split(":")[1]) for key in keys] == list(range(1, len(keys) + 1))


async def test_many_servers_can_start_on_a_new_folder_at_once(open_store, tmp_path):
    stores = await asyncio.gather(*(open_store(tmp_path / "new" / "folder") for _ in range(6)))
    keys = await asyncio.gather(*(store.setting("key", str(n)) for n, store in enumerate(stores)))
    assert len(set(keys)) == 1


async def test_appends_that_arrive_together_share_one_synced_transaction(store):
    db, statements = store._db._writer, []
    assert db.execute("PRAGMA synchronous").fetchone() == (2,)
    assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
    assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    db.set_trace_callback(statements.append)
    appends = [store.append("chase", head_at(n), entries(n + 1, n + 1)) for n in range(1, 50)]
    assert all(await asyncio.gather(*appends))
    assert statements.count("COMMIT") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
async def test_only_the_owner_can_read_the_files(open_store, tmp_path):
    store = await open_store(tmp_path / "data")
    await store.create("chase", entries(1, 1), {"gm": "token"})
    paths = [tmp_path / "data", *(tmp_path / "data").iterdir()]
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o700, 0o600, 0o600, 0o600, 0o600]


async def test_waits_for_a_lock_without_holding_up_the_loop_or_reads(store, outsider):
    outsider.execute("BEGIN IMMEDIATE")
    append = asyncio.create_task(store.append("chase", head_at(1), entries(2, 2)))
    assert await store.head("chase") == head_at(1)
    outsider.execute("ROLLBACK")
    assert await append


async def test_is_away_while_the_file_stays_locked(open_store, tmp_path, outsider, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    store = await open_store(tmp_path)
    outsider.execute("BEGIN IMMEDIATE")
    with pytest.raises(StoreAwayError, match="locked"):
        await store.setting("key", "lost")
    outsider.execute("ROLLBACK")
    assert await store.setting("key", "kept") == "kept"


async def test_is_away_while_the_disk_is_full(store):
    store._db._writer.execute("PRAGMA max_page_count = 50")
    with pytest.raises(StoreAwayError, match="full"):
        await store.append("chase", head_at(1), entries(2, 5000))
    with pytest.raises(StoreAwayError, match="full"):
        await store.create("import", entries(1, 5000), {})
    assert await store.encounters() == ["chase"]
    assert await store.append("chase", head_at(1), entries(2, 1500))


async def test_nothing_is_left_of_a_deleted_log_or_an_abandoned_draft(
    open_store, tmp_path, store, outsider
):
    await store.append("chase", head_at(1), entries(2, 2000))
    await store.delete("chase")
    queries.add_entries(outsider, queries.start_draft(outsider), 0, entries(1, 5))
    outsider.execute("UPDATE logs SET started = started - 86400")
    await open_store(tmp_path)
    counts = "SELECT (SELECT count(*) FROM logs), (SELECT count(*) FROM entries)"
    assert outsider.execute(counts).fetchone() == (0, 0)


async def test_a_damaged_file_is_named_and_left_alone(open_store, tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, " * 100)
    with pytest.raises(StoreAwayError, match=f"{FILE_NAME}: file is not a database"):
        await open_store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "not a database, " * 100


async def test_a_folder_that_cannot_be_made_is_named(open_store, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(StoreAwayError, match=r"Cannot keep encounters in .*taken"):
        await open_store(tmp_path / "taken")
