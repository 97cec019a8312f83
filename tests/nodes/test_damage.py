"""A damaged commit or page is named, costs no other encounter, and leaves the good part usable."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from getaway_events.stores.sqlite import SqliteStore
from getaway_events.stores.sqlite.store import FILE_NAME
from getaway_server.cli import app
from getaway_server.history.listing import list_encounters
from getaway_server.room.damage import DamagedEncounterError
from getaway_server.room.log import load
from tests.support.damage import alter_commit, damage_page
from tests.support.logs import entries
from tests.support.servers import ServerProcess
from tests.support.sockets import bare, joined

DAMAGES = {
    "cut off": lambda payload: payload[:40],
    "one letter": lambda payload: payload.replace(b"line 4", b"line 5"),
    "its format": lambda payload: payload.replace(b'"format":2', b'"format":3'),
    "not UTF-8": lambda payload: b"\xff" * len(payload),
    "missing": None,
}


@pytest.fixture(params=["sqlite", "redis"])
def place(request, tmp_path, redis_url):
    return tmp_path if request.param == "sqlite" else f"{redis_url}/7"


async def played(site, place, last=6, filler=""):
    """Return an encounter whose commits 2 to `last` are chat, and that no node has in memory."""
    async with type(site)() as aside:
        node = await aside.node(place)
        made = await node.create("ring-road")
        gm = await aside.join(node, made.links["gm"])
        for seq in range(2, last + 1):
            await gm.chat(f"line {seq}{filler}")
    return made


async def getaway(*arguments):
    invoke = CliRunner().invoke
    return await asyncio.to_thread(invoke, app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("damage", DAMAGES)
async def test_the_gm_is_told_the_commit_and_exports_or_forks_all_before_it(site, place, damage):
    made, other = await played(site, place), await played(site, place)
    alter_commit(place, made.id, 4, DAMAGES[damage])
    node, routes = await site.node(place), f"/api/encounters/{made.id}"
    async with node.http(made.tokens["gm"]) as gm, node.host() as host:
        rows = {row.id: row for row in await host.encounters()}
        assert f"{made.id} is damaged: commit 4 " in rows[made.id].damage
        assert (rows[made.id].title, rows[other.id].damage) == (rows[other.id].title, "")
        for route in "/export", "/at/1", "/recap", "/invites":
            answer = await gm.get(routes + route)
            assert (answer.status_code, answer.json()["last_good"]) == (409, 3)
            assert answer.json()["message"] == rows[made.id].damage
        assert (await gm.post(f"{routes}/fork", json={"at": 4})).status_code == 409

        saved = (await gm.get(f"{routes}/export?at=3")).content
        async with node.http() as http:
            imported = await http.post("/api/encounters/import", content=saved)
        for copy in imported, await gm.post(f"{routes}/fork", json={"at": 3}):
            again = await site.join(node, copy.json()["links"]["gm"])
            assert (again.seq, "line 3" in again.journal[-1].text) == (3, True)
            await again.act("start")
        await (await site.join(node, other.links["gm"])).act("start")
        await host.delete(made.id)


async def test_outsiders_learn_of_the_damage_and_nothing_more(site, tmp_path):
    made = await played(site, tmp_path)
    alter_commit(tmp_path, made.id, 4, None)
    node, routes = await site.node(tmp_path), f"/api/encounters/{made.id}"
    for token in made.tokens["player"], made.tokens["spectator"], "wrong":
        async with node.http(token) as http, bare(node, made.id) as socket:
            await socket.send({"type": "hello", "token": token})
            code, reason = await socket.closed()
            assert (code, any(map(str.isdigit, reason))) == (4409, False)
            export = await http.get(f"{routes}/export?at=3")
            fork = await http.post(f"{routes}/fork", json={"at": 3})
            assert export.json() == fork.json() == {"code": "damaged", "message": reason}


async def test_a_link_that_was_replaced_after_the_damage_stays_withdrawn(site, tmp_path):
    made = await played(site, tmp_path)
    async with type(site)() as aside:
        gm = await aside.join(await aside.node(tmp_path), made.links["gm"])
        new = (await gm.replace_link("gm")).token
    alter_commit(tmp_path, made.id, 4, None)
    node = await site.node(tmp_path)
    for token, status in (made.tokens["gm"], 409), (new, 200):
        async with node.http(token) as http:
            assert (await http.get(f"/api/encounters/{made.id}/export?at=3")).status_code == status


async def test_half_of_a_command_is_not_good(site, tmp_path):
    made = await played(site, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE entries SET key = '1+' || key WHERE seq = 3")
    alter_commit(tmp_path, made.id, 4, None)
    async with (await site.node(tmp_path)).http(made.tokens["gm"]) as gm:
        assert (await gm.get(f"/api/encounters/{made.id}/at/1")).json()["last_good"] == 2


async def test_an_open_table_is_closed_and_listed_as_damaged_until_it_is_restored(site, tmp_path):
    made, node = await played(site, tmp_path, last=4), await site.node(tmp_path)
    async with node.host() as host, joined(node, made, "gm") as gm:
        await gm.command("chat", text="line 5")
        assert [row.damage for row in await host.encounters()] == [""]
        alter_commit(tmp_path, made.id, 5, lambda payload: payload[::-1])
        async with node.http(made.tokens["gm"]) as http:
            assert (await http.get(f"/api/encounters/{made.id}/at/1")).status_code == 409
        assert (await gm.closed())[0] == 4409
        alter_commit(tmp_path, made.id, 5, lambda payload: payload[::-1])

        alter_commit(tmp_path, made.id, 2, lambda payload: payload[::-1])
        async with node.http(made.tokens["gm"]) as http:
            await http.get(f"/api/encounters/{made.id}/at/1")
        assert "commit 2 " in (await host.encounters())[0].damage
        alter_commit(tmp_path, made.id, 2, lambda payload: payload[::-1])
        assert [row.damage for row in await host.encounters()] == [""]


async def test_the_export_command_writes_the_good_part_and_fails(site, tmp_path):
    made = await played(site, tmp_path)
    alter_commit(tmp_path, made.id, 4, DAMAGES["cut off"])
    result = await getaway("export", made.id, "--data", tmp_path)
    assert (result.exit_code, json.loads(result.stdout.splitlines()[-1])["end"]) == (1, 3)
    assert f"{made.id} is damaged: commit 4 " in result.stderr
    assert "commit 4 " in (await getaway("list", "--data", tmp_path)).stdout


async def good_commits(store, encounter):
    try:
        timeline, whole = (await load(store, encounter)).timeline, True
    except DamagedEncounterError as damage:
        timeline, whole = damage.good, False
    return [timeline[seq].commit for seq in range(1, timeline.head.seq + 1)], whole


async def test_whichever_page_is_damaged_all_are_listed_and_no_loss_is_silent(site, tmp_path):
    sound = tmp_path / "sound"
    ids = [(await played(site, sound, last=12, filler="x" * 900)).id for _ in range(3)]
    store = await SqliteStore.open(sound)
    stored = {encounter: (await good_commits(store, encounter))[0] for encounter in ids}
    await store.close()
    with closing(sqlite3.connect(sound / FILE_NAME)) as db:
        [(pages,)] = db.execute("PRAGMA page_count")
        roots = dict(db.execute("SELECT name, rootpage FROM sqlite_master"))

    for page in range(2, pages + 1):  # The first has the schema, without which no SQLite opens.
        folder = shutil.copytree(sound, tmp_path / "damaged")
        damage_page(folder, page)
        store = await SqliteStore.open(folder)
        rows = await list_encounters(store, "")
        assert {row.id for row in rows} == set(ids)
        cut_short = 0
        for row in rows:
            commits, whole = await good_commits(store, row.id)
            assert commits == stored[row.id][: None if whole else len(commits)]
            assert whole or f"{row.id} is damaged: commit {len(commits) + 1} " in row.damage
            assert row.link or "links are lost" in row.damage
            cut_short += not whole
        assert cut_short <= 2 or page == roots["entries"]  # Two logs can meet on one page.

        before = [await good_commits(store, encounter) for encounter in ids]
        if page != roots["sqlite_sequence"]:  # SQLite's own table cannot be made anew.
            await store.create("fork", entries(1, 3), {"secret": "s"})
        assert [await good_commits(store, encounter) for encounter in ids] == before
        for encounter, (_, whole) in zip(ids, before, strict=True):
            if whole:
                assert await store.append(encounter, await store.head(encounter), entries(13, 13))
        for encounter in ids:
            await store.delete(encounter)
        assert not set(ids) & set(await store.encounters())
        await store.close()
        shutil.rmtree(folder)


async def test_a_server_starts_with_a_new_host_key_if_its_page_is_damaged(site, tmp_path):
    made = await played(site, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'settings'")
    damage_page(tmp_path, page)
    with ServerProcess("--data", tmp_path, env={"GETAWAY_HOST_KEY": ""}) as server:
        async with server.http(server.printed.partition("#")[2]) as host:
            assert [row["id"] for row in (await host.get("/api/encounters")).json()] == [made.id]
