"""The host's library, through its routes and commands."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from typer.testing import CliRunner

from getaway_clients import Client, RefusedError
from getaway_events.stores.sqlite import SqliteStore
from getaway_events.stores.sqlite.store import FILE_NAME
from getaway_events.wire.http import LibraryItem
from getaway_server.catalogue import examples
from getaway_server.cli import app
from getaway_server.library import library
from tests.support.damage import damage_page
from tests.support.logs import entries

WREN = {"name": "Wren", "edges": ["Ace"], "traits": {"driving": "d10"}, "notes": "Owes the Baron"}
CAB = {"name": "Night Cab", "top_speed": "90 mph", "toughness": 10}


def character(sheet=WREN, ruleset="steel-horizons", **changes):
    return LibraryItem("character", ruleset, sheet | changes)


def scenario(name, **changes):
    return LibraryItem("scenario", examples()[name]["ruleset"], examples()[name] | changes)


def names(matches):
    return [item.content.get("name") or item.content["title"] for item in matches.items]


def getaway(*arguments, piped=None):
    return CliRunner().invoke(app, ["library", *map(str, arguments)], piped, catch_exceptions=False)


@pytest.fixture
async def host(server):
    async with server.host() as host:
        yield host


async def test_every_example_and_its_whole_cast_go_in_and_play_from_there(host):
    for name, example in examples().items():
        sheets = [
            LibraryItem(kind, example["ruleset"], sheet)
            for kind in ("character", "vehicle")
            for sheet in example.get(f"{kind}s", ())
        ]
        await host.save_to_library(scenario(name), *sheets, if_taken="keep-both")
        kept = (await host.library(example["title"], kind="scenario")).items[0]
        assert (await host.check(kept.content)) == (await host.check(example))


async def test_a_sheet_leaves_its_side_crew_and_secrecy_behind(host):
    placed = CAB | {"Side": "quarry", "driver": "Wren", "passengers": ["Bo"], "secrecy": "hidden"}
    await host.save_to_library(LibraryItem("vehicle", "Steel Horizons", placed))
    [kept] = (await host.library()).items
    assert (kept.ruleset, kept.content) == ("steel-horizons", CAB)


async def test_a_search_needs_every_word_and_puts_names_first(host):
    await host.save_to_library(
        character(),
        character({"name": "Zoë’s  Baron"}),  # noqa: RUF001
        character({"name": "Baron"}, "after-sundown"),
        LibraryItem("vehicle", "steel-horizons", CAB),
    )
    assert names(await host.library("BARON", ruleset="steel-horizons")) == ["Zoë’s Baron", "Wren"]  # noqa: RUF001
    assert names(await host.library(" ace  owes ")) == ["Wren"]
    assert names(await host.library("ace cab")) == []
    assert (await host.library("zoe\N{COMBINING DIAERESIS}'s")).total == 1
    assert names(await host.library(kind="vehicle")) == ["Night Cab"]


async def test_the_savage_worlds_rulesets_share_their_sheets_but_not_their_scenarios(host):
    cab = LibraryItem("vehicle", "steel-horizons", CAB)
    await host.save_to_library(character(), cab, scenario("ring-road"))
    assert names(await host.library(ruleset="swade")) == ["Night Cab", "Wren"]
    assert names(await host.library(ruleset="after-sundown")) == []


async def test_a_taken_name_is_never_overwritten_unasked(host):
    await host.save_to_library(character())
    assert (await host.save_to_library(character())).changed == 0  # as after a double click
    advanced = character(name="WREN", edges=["Ace", "Quick"])
    with pytest.raises(RefusedError, match='a different character called "WREN"') as refused:
        await host.save_to_library(character(name="Bo"), advanced)
    assert (refused.value.status, names(await host.library())) == (409, ["Wren"])

    for changed in (1, 0):
        saved = await host.save_to_library(advanced, if_taken="keep-both")
        assert (saved.names, saved.changed) == (("WREN 2",), changed)
    await host.save_to_library(advanced, if_taken="replace")
    assert names(await host.library("quick")) == ["WREN", "WREN 2"]


async def test_saves_at_the_same_moment_all_land(host):
    rivals = [character(notes=f"Draft {number}") for number in range(8)]
    await asyncio.gather(*(host.save_to_library(one, if_taken="keep-both") for one in rivals))
    kept = (await host.library()).items
    assert sorted(item.content["notes"] for item in kept) == [
        one.content["notes"] for one in rivals
    ]


async def test_unfinished_prep_is_kept_but_a_faulty_sheet_is_not(host):
    await host.save_to_library(scenario("ring-road", characters=[], title=" Next  week "))
    with pytest.raises(RefusedError) as refused:
        await host.save_to_library(character(), character(traits={"driving": "d7"}))
    assert refused.value.field == "items[1].content.traits.driving"
    assert names(await host.library()) == ["Next week"]


async def test_only_the_host_key_opens_it(server, host):
    await host.save_to_library(character())
    [kept] = (await host.library()).items
    export = await host.export_library()
    for token in (None, *(await server.create("ring-road")).tokens.values()):
        async with server.http(token) as http:
            answers = [
                await http.get("/api/library"),
                await http.get("/api/library/export"),
                await http.post("/api/library", content=export),
                await http.delete(f"/api/library/items/{kept.id}"),
            ]
        assert [answer.status_code for answer in answers] == [401] * 4
    for _ in range(2):
        await host.delete_from_library(kept.id)
    assert (await host.library()).total == 0


async def test_an_encounter_is_only_a_copy(server, host):
    await host.save_to_library(scenario("ring-road"))
    before = await host.library()
    async with Client((await host.create(before.items[0].content)).links["gm"]) as gm:
        await gm.act("set-wounds", target="Coupe", wounds=2)
    assert await host.library() == before


async def test_past_its_limits_nothing_is_added(host, monkeypatch):
    monkeypatch.setattr(library, "MAX_ITEMS", 2)
    await host.save_to_library(character())
    with pytest.raises(RefusedError, match="at most 2 items"):
        await host.save_to_library(character(name="Bo"), character(name="Cy"))
    with pytest.raises(RefusedError, match="larger than 1 MiB"):
        await host.save_to_library(scenario("ring-road", options={"x": "x" * 1024**2}))
    assert names(await host.library()) == ["Wren"]


async def test_no_value_anywhere_breaks_the_server_or_the_library(server, host):
    odd = [None, True, -1, 1e999, 10**400, "", "\ud800", [], [[]], {}, {"name": 1}]
    odd.append(json.loads("[" * 200 + "]" * 200))
    random = Random(0)
    async with server.http() as http:
        for _ in range(150):
            item = random.choice([character(), scenario("harbour-road")])
            row = {
                "kind": item.kind,
                "ruleset": item.ruleset,
                "saved": 1,
                "content": {**item.content},
            }
            holder = random.choice([row, row["content"], row["content"]])
            holder[random.choice(list(holder))] = random.choice(odd)
            body = json.dumps({"items": [row]})
            answer = await http.post("/api/library?if_taken=replace", content=body)
            assert answer.status_code in (200, 400), body
            assert (await http.get("/api/library?q=e")).json()["unreadable"] == []


def test_an_export_moves_whole_from_sqlite_to_redis(tmp_path, redis_url):
    redis_url += "/2"  # a database of its own, since the library is all of it
    given = [{"kind": "character", "ruleset": "steel-horizons", "content": WREN, "saved": 5.0}]
    given.append(
        {"kind": "scenario", "ruleset": "after-sundown", "content": examples()["back-alley"]}
    )
    typed = json.dumps({"items": given}, indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    assert "added: 2" in getaway("import", "-", "--data", tmp_path, piped=typed).output
    first = getaway("export", "--data", tmp_path).stdout_bytes
    for said in ("added: 2", "already: 2"):
        assert said in getaway("import", "-", "--redis-url", redis_url, piped=first).output
    assert getaway("export", "--redis-url", redis_url).stdout_bytes == first
    assert (
        getaway("list", "ace", "baron", "--data", tmp_path).output
        == "Wren (character, steel-horizons)\n"
    )


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("", "empty"),
        ("title = 'Ring Road'", "not valid JSON"),
        ('{"title": "Ring Road"}', "not a Getaway library"),
        ('{"format": 99, "things": []}', "later release"),
    ],
)
def test_another_kind_of_file_is_named_as_that(tmp_path, file, cause):
    result = getaway("import", "-", "--data", tmp_path, piped=file)
    assert (result.exit_code, cause in result.output) == (1, True)


async def test_an_altered_item_is_listed_and_never_left_out_in_silence(tmp_path, host):
    await host.save_to_library(character(), character({"name": "Bo"}))
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as db, db:
        db.execute("UPDATE library SET item = replace(item, 'd10', 'd12')")
    found = await host.library()
    assert (names(found), len(found.unreadable)) == (["Bo"], 1)
    with pytest.raises(RefusedError, match="would be incomplete"):
        await host.export_library()
    await host.delete_from_library(found.unreadable[0])
    assert b"Bo" in await host.export_library()


async def test_a_damaged_page_costs_only_its_own_items_even_through_a_rebuild(tmp_path):
    store = await SqliteStore.open(sound := tmp_path / "sound")
    stored = {f"item {number}": bytes([number]) * 1500 for number in range(8)}
    await store.swap_library({key: (None, item) for key, item in stored.items()})
    await store.close()
    with closing(sqlite3.connect(sound / FILE_NAME)) as db:
        [(pages,)] = db.execute("PRAGMA page_count")
        [(root,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'library'")

    for page in range(root + 1, pages + 1):
        folder = shutil.copytree(sound, tmp_path / str(page))
        damage_page(folder, page)
        store = await SqliteStore.open(folder)
        found = await store.library()
        lost = {key: (b"", None) for key in stored if found[key] != stored[key]}
        assert len(lost) <= 2
        assert await store.swap_library(lost | {"new": (None, b"new")})
        await store.create("encounter", entries(1, 1), {})
        assert await store.library() == {k: v for k, v in stored.items() if k not in lost} | {
            "new": b"new"
        }
        await store.close()
