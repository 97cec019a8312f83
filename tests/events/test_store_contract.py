"""What every store promises, on SQLite, one Redis, a Sentinel set and a Cluster."""

import asyncio
from uuid import uuid4

import pytest

from getaway_events.log import (
    EncounterExistsError,
    Entry,
    Head,
    NoSuchEncounterError,
    StoreAwayError,
)
from tests.support.logs import Alarm, entries, head_at
from tests.support.redis_servers import Cluster, SentinelSet


@pytest.fixture(scope="session")
def sentinel_url(tmp_path_factory):
    with SentinelSet(tmp_path_factory.mktemp("sentinel"), replicas=1) as set_:
        yield set_.url


@pytest.fixture(scope="session")
def cluster_url(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.url


@pytest.fixture(params=["tmp_path", "redis_url", "sentinel_url", "cluster_url"])
def place(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def store(open_store, place):
    return await open_store(place)


@pytest.fixture
async def other(open_store, place):
    """A second node on the same store."""
    return await open_store(place)


@pytest.fixture
async def log(store):
    """An encounter of three entries."""
    name = uuid4().hex
    await store.create(name, entries(1, 3), {"gm": "token"})
    return name


async def test_library_items_change_together_and_only_from_their_old_values(store, other):
    van, cab, absent = (uuid4().hex for _ in range(3))

    async def held():
        library = await other.library()
        return [library.get(key) for key in (van, cab, absent)]

    assert await store.swap_library({van: (None, b"=\xff"), cab: (None, b"")})
    assert await held() == [b"=\xff", b"", None]
    for wrong in ({van: (None, b"new")}, {cab: (None, b"new")}, {van: (b"old", None)}):
        assert not await store.swap_library({absent: (None, b"new")} | wrong)
    assert await held() == [b"=\xff", b"", None]
    assert await store.swap_library({van: (b"=\xff", b"new"), cab: (b"", None)})
    assert await held() == [b"new", None, None]


async def test_a_new_log_is_there_for_every_node(other, log):
    await other.ping()
    assert await other.read(log, 0, 10) == entries(1, 3)
    assert await other.head(log) == head_at(3)
    assert await other.values(log) == {"gm": "token"}
    assert log in await other.encounters()


async def test_reads_any_stretch_of_a_long_log(store):
    name = uuid4().hex
    await store.create(name, entries(1, 2500), {})
    assert await store.read(name, 0, 10**9) == entries(1, 2500)
    assert await store.read(name, 999, 1002) == entries(1000, 2001)
    assert await store.read(name, 1500, 2000) == entries(1501, 2500)
    assert await store.read(name, 2500, 5) == await store.read(name, 9000, 5) == []
    assert await store.read(name, 0, 0) == []
    assert await store.values(name) == {}


async def test_a_long_log_appears_whole_or_not_at_all(store, other):
    name, seen = uuid4().hex, set()
    creating = asyncio.create_task(store.create(name, entries(1, 10_000), {"gm": "token"}))
    while not creating.done():
        try:
            seen.add((await other.head(name)).seq)
        except NoSuchEncounterError:
            seen.add(None)
    await creating
    assert seen - {10_000} == {None}
    assert await store.append(name, head_at(10_000), entries(10_001, 10_001))


async def test_never_creates_over_another_log(store, log):
    with pytest.raises(EncounterExistsError):
        await store.create(log, entries(7, 8), {"gm": "usurper"})
    assert await store.read(log, 0, 10) == entries(1, 3)
    assert await store.values(log) == {"gm": "token"}


@pytest.mark.parametrize("faulty", [[], entries(1, 2) + entries(1, 1)], ids=["empty", "repeat"])
async def test_a_faulty_new_log_leaves_nothing(store, faulty):
    name = uuid4().hex
    with pytest.raises(ValueError, match="log"):
        await store.create(name, faulty, {"gm": "token"})
    assert name not in await store.encounters()


async def test_appends_at_the_head(store, other, log):
    assert await store.append(log, head_at(3), entries(4, 5))
    assert await other.read(log, 3, 10) == entries(4, 5)
    assert await other.head(log) == head_at(5)


async def test_refuses_an_append_anywhere_else(store, log):
    [second, third] = entries(2, 3)
    others = second, Entry("lost", third.payload), Entry(third.key, b"rolled anew")
    for after in head_at(2), head_at(4), head_at(0), *(Head.at(3, last) for last in others):
        assert not await store.append(log, after, entries(9, 9))
    assert await store.read(log, 0, 10) == entries(1, 3)


async def test_refuses_a_whole_append_that_repeats_a_command(store, log):
    for repeat in entries(1, 1), entries(4, 4):
        assert not await store.append(log, head_at(3), entries(4, 4) + repeat)
    assert await store.append(log, head_at(3), entries(4, 4))
    assert not await store.append(log, head_at(4), entries(4, 4))


async def test_keeps_any_bytes_and_any_name(store):
    name = "}{" + uuid4().hex + " é*"
    odd = [Entry("seat:🎲 \0\r\n", bytes(range(256))), Entry("", b""), Entry("1", b"x" * 2_000_000)]
    await store.create(name, odd[:1], {"né": "", "": "=ü"})
    assert await store.append(name, Head.at(1, odd[0]), odd[1:])
    assert await store.read(name, 0, 10) == odd
    assert await store.values(name) == {"né": "", "": "=ü"}
    assert name in await store.encounters()


async def test_one_of_many_racing_appends_wins(store, other, log):
    racers = [(node, Entry(f"p:{n}", b"")) for n, node in enumerate([store, other] * 10)]
    won = await asyncio.gather(*(node.append(log, head_at(3), [entry]) for node, entry in racers))
    assert won.count(True) == 1
    assert await store.read(log, 3, 30) == [racers[won.index(True)][1]]


async def test_appends_that_share_a_write_each_get_their_own_answer(store):
    names = [uuid4().hex for _ in range(150)]
    await asyncio.gather(*(store.create(name, entries(1, 1), {}) for name in names))
    appends = [
        store.append(name, head_at(1 + n % 2), entries(2, 3)) for n, name in enumerate(names)
    ]
    assert await asyncio.gather(*appends) == [True, False] * 75
    assert await asyncio.gather(*map(store.head, names)) == [head_at(3), head_at(1)] * 75


async def test_a_caller_that_gives_up_disturbs_no_other(store, log):
    quitter = asyncio.create_task(store.append(log, head_at(1), entries(9, 9)))
    stayer = asyncio.create_task(store.append(log, head_at(3), entries(4, 4)))
    await asyncio.sleep(0)
    quitter.cancel()
    assert await stayer


async def test_a_deleted_log_is_like_one_that_never_was(store, log):
    await store.delete(log)
    assert log not in await store.encounters()
    for name in log, "never-was", "":
        await store.delete(name)
        assert not await store.append(name, head_at(3), entries(4, 4))
        assert not await store.append(name, head_at(0), entries(1, 1))
        calls = store.head(name), store.read(name, 0, 1), store.values(name)
        for call in *calls, store.swap(name, "gm", None, "new"):
            with pytest.raises(NoSuchEncounterError):
                await call
    await store.create(log, entries(1, 1), {})
    assert await store.append(log, head_at(1), entries(2, 2))
    assert await store.values(log) == {}


async def test_swaps_a_value_only_from_what_it_is(store, other, log):
    assert not await store.swap(log, "gm", "stale", "new")
    assert not await store.swap(log, "gm", None, "new")
    assert not await store.swap(log, "seat", "", "new")
    assert await store.swap(log, "seat", None, "")
    assert not await store.swap(log, "seat", None, "new")
    assert await store.swap(log, "gm", "token", None)
    assert await other.values(log) == {"seat": ""}


async def test_all_nodes_agree_on_a_setting(store, other):
    name = uuid4().hex
    first, second = await asyncio.gather(store.setting(name, "a"), other.setting(name, "b"))
    assert first == second == await store.setting(name, "c") in ("a", "b")


async def test_nodes_see_each_others_latest_notes_until_they_run_out(store, other, log):
    assert await store.announce(log, "north", "Ada", 600) == []
    assert await store.announce(log, "north", "Ada and\nBo", 600) == []
    assert await other.announce(log, "south", "Cy", 0.01) == ["Ada and\nBo"]
    async with asyncio.timeout(60):
        while await store.announce(log, "north", "Ada", 600):
            pass
    assert await other.announce(log, "south", "", 600) == ["Ada"]


async def test_another_nodes_changes_wake_a_watcher(store, other, log):
    alarm, stopped = Alarm(), Alarm()
    other.watch(log, alarm)
    other.watch(log, stopped)()
    for seq in 4, 5:
        await store.append(log, head_at(seq - 1), entries(seq, seq))
        await alarm.follow(other, log, seq)
    await store.swap(log, "gm", "token", "new")
    await alarm.rung()
    await store.delete(log)
    await alarm.rung()
    assert stopped.rings == 0


async def test_a_closed_store_is_away(store, log):
    await store.close()
    with pytest.raises(StoreAwayError):
        await store.append(log, head_at(3), entries(4, 4))
