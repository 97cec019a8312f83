"""The autopilot in a running server."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from getaway_clients import Client
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_rules.rulesets import rulesets
from getaway_server import autopilot
from getaway_server.autopilot import Autopilot
from getaway_server.catalogue import examples
from tests.support.servers import serving


class Pace:
    """Holds the autopilot in each of its pauses until the test lets it go on."""

    def __init__(self):
        self._pauses = asyncio.Queue()

    async def __call__(self, seconds):
        self._pauses.put_nowait((seconds, over := asyncio.Event()))
        await over.wait()

    @property
    def idle(self):
        """The autopilot is not about to make another move."""
        return self._pauses.empty()

    async def paused(self):
        self.seconds, self._over = await asyncio.wait_for(self._pauses.get(), 60)

    async def go_on(self):
        """Returns once the autopilot has had its chance: the room decides commands in turn."""
        self._over.set()
        await asyncio.sleep(0)


async def at_once(seconds):
    await asyncio.sleep(0)


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def start(stack, tmp_path):
    async def start(sleep=at_once, redis_url=None):
        store = await (RedisStore.open(redis_url) if redis_url else SqliteStore.open(tmp_path))
        stack.push_async_callback(store.close)
        return await stack.enter_async_context(serving(store, background_tasks=[Autopilot(sleep)]))

    return start


@pytest.fixture
def join(stack):
    return lambda link, name=None: stack.enter_async_context(Client(link, name))


async def commits(server, created):
    async with server.node.rooms.use(created.id) as room:
        await room.refresh()
        return [room.timeline[seq].commit for seq in range(1, room.head.seq + 1)]


async def moves(server, created):
    return [commit for commit in await commits(server, created) if commit.by == "autopilot"]


async def play_to_the_end(table):
    while table.outcome is None:
        await table.wait_for(lambda: table.outcome or [o for o in table.offers if o.passes], 60)
        if own := [offer for offer in table.offers if offer.passes]:
            await table.act(own[0])


@pytest.mark.parametrize("dice", ["server", "typed"])
async def test_it_plays_a_whole_chase_and_rolls_its_own_dice(start, join, dice):
    server = await start()
    created = await server.create(examples()["harbour-road"] | {"options": {"dice": dice}})
    gm = await join(created.links["gm"])
    await gm.set_autopilot(*(row.name for row in gm.panels.characters))
    await gm.wait_for(lambda: gm.outcome, 60)
    assert [commit.by for commit in await commits(server, created)][2:] == ["autopilot"] * (
        gm.seq - 2
    )


async def test_one_player_can_play_alone_once_the_gm_has_left(start, join):
    server = await start()
    created = await server.create("chimney-row")
    async with Client(created.links["gm"]) as gm:
        await gm.set_autopilot("Watchman")
    ana = await join(created.links["player"], "Ana")
    await ana.claim("Burglar")
    await play_to_the_end(ana)
    assert ana.outcome == "caught"


async def test_an_undo_stops_it_until_the_gm_resumes(start, join):
    server = await start(pace := Pace())
    created = await server.create("chimney-row")
    gm = await join(created.links["gm"])
    await gm.act("start")
    await gm.set_autopilot("Burglar", "Watchman")
    await pace.paused()
    await pace.go_on()
    await pace.paused()  # it has moved, and is about to move again
    await gm.undo()
    await pace.go_on()
    await gm.chat("Not like that.")
    assert gm.panels.table.autopilot_stopped
    assert pace.idle
    assert len(await moves(server, created)) == 1
    await gm.set_autopilot("Burglar", "Watchman")
    await pace.paused()
    await pace.go_on()
    await pace.paused()
    assert len(await moves(server, created)) == 2


async def test_a_pause_holds_back_even_the_move_that_it_was_about_to_make(start, join):
    server = await start(pace := Pace())
    created = await server.create("chimney-row")
    gm = await join(created.links["gm"])
    await gm.act("start")
    await gm.set_autopilot("Burglar")
    await pace.paused()
    await gm.pause()
    await pace.go_on()
    await gm.pause(False)
    assert await moves(server, created) == []
    await pace.paused()


async def test_it_leaves_an_archived_encounter_alone_until_that_is_reopened(start, join):
    server = await start(pace := Pace())
    created = await server.create("chimney-row")
    gm = await join(created.links["gm"])
    await gm.act("start")
    await gm.archive()
    await gm.set_autopilot("Burglar")
    await gm.join()
    assert pace.idle
    await gm.archive(False)
    await pace.paused()


async def test_its_pause_after_a_secret_move_tells_nothing_of_that_move(start, join):
    server = await start(pace := Pace())
    created = await server.create("chimney-row")
    gm = await join(created.links["gm"])
    await gm.act("start")
    await gm.act("set-wounds", target="Sweep", wounds=1)
    await gm.set_autopilot("Burglar")
    await pace.paused()
    assert pace.seconds == autopilot.BASE_PAUSE


async def test_it_leaves_time_to_read_and_gives_way_to_the_gm(start, join):
    server = await start(pace := Pace())
    created = await server.create("chimney-row")
    gm = await join(created.links["gm"])
    await gm.set_autopilot("Burglar", "Watchman")
    await pace.paused()
    assert pace.seconds == autopilot.PAUSE_FOR_GM
    await gm.act("start")
    await pace.go_on()
    await pace.paused()
    assert autopilot.BASE_PAUSE < pace.seconds <= autopilot.LONGEST_PAUSE
    assert await moves(server, created) == []


async def test_two_nodes_make_a_move_once(start, join, redis_url):
    paces = Pace(), Pace()
    one, other = [await start(pace, redis_url) for pace in paces]
    created = await one.create("chimney-row")
    gm = await join(created.links["gm"])
    await join(other.link(created.links["spectator"]))
    await gm.act("start")
    await gm.set_autopilot("Burglar", "Watchman")
    await asyncio.gather(*(pace.paused() for pace in paces))
    await asyncio.gather(*(pace.go_on() for pace in paces))
    await asyncio.gather(*(pace.paused() for pace in paces))
    assert len(await moves(other, created)) == 1


async def test_a_gm_on_another_node_keeps_their_own_questions(start, join, redis_url):
    one, other = [await start(redis_url=redis_url) for _ in range(2)]
    created = await one.create("chimney-row")
    async with other.node.rooms.use(created.id) as room:
        assert not await autopilot.gm_is_here(room)
        async with Client(created.links["gm"], presence=True) as gm:
            async with one.node.rooms.use(created.id) as own:
                await own.presence.report(own.broadcaster.presence(), own.clock())
            assert gm.online
            assert await autopilot.gm_is_here(room)


async def test_it_does_not_run_on_for_ever_with_nobody_at_the_table(start, join, monkeypatch):
    idle = replace(rulesets()["rooftops"], advise=lambda game, knows, offers: (offers[-1], {}))
    monkeypatch.setitem(rulesets(), "rooftops", idle)
    monkeypatch.setattr(autopilot, "MAX_UNWATCHED_MOVES", 5)
    server = await start(pace := Pace())
    created = await server.create("chimney-row")
    async with Client(created.links["gm"]) as gm:
        await gm.set_autopilot("Burglar", "Watchman")
    async with server.node.rooms.use(created.id) as room, asyncio.timeout(60):
        for _ in range(5):
            await pace.paused()
            await pace.go_on()
        while room.users > 1:  # it stays in the room for as long as it has a move to make
            await asyncio.sleep(0.01)
    assert len(await moves(server, created)) == 5
    await join(created.links["gm"])
    await pace.paused()


async def test_faulty_advice_leaves_the_move_to_the_gm(start, join, monkeypatch, caplog):
    def advise(game, knows, offers):
        return offers[0], {"wings": True} if offers[0].actor == "Burglar" else {}

    monkeypatch.setitem(rulesets(), "rooftops", replace(rulesets()["rooftops"], advise=advise))
    server = await start()
    created = await server.create("chimney-row")
    gm = await join(created.links["gm"])
    await gm.act("start")
    await gm.set_autopilot("Burglar", "Watchman")
    async with asyncio.timeout(60):
        while "leaves a move to the GM" not in caplog.text:
            await asyncio.sleep(0.01)
    await gm.act("end-turn")
    await gm.wait_for(lambda: any(line.text == "Watchman leaps." for line in gm.journal), 60)


async def test_a_suggestion_is_for_the_gm_and_changes_nothing(server, join):
    created = await server.create("ring-road")
    gm = await join(created.links["gm"])
    seq = (await gm.act("start")).seq
    trial = await gm.suggestion()
    assert (await gm.act(trial.offer, trial.values)).seq == seq + 1
    assert await gm.suggestion("Bounty Hunter") is None
    await gm.act("end-scene")
    assert await gm.suggestion() is None
    async with server.http(created.tokens["player"]) as http:
        assert (await http.get(f"/api/encounters/{created.id}/suggestion")).status_code == 403
