"""Long work at one table comes in slices, between which the others go on."""

import asyncio
import sys

import pytest

from getaway_projections.journal import pages
from getaway_projections.journal.telling import tell
from getaway_projections.timeline import Timeline
from getaway_rules.history import amend
from getaway_server import scheduling
from getaway_server.api import history
from getaway_server.broadcast import frames
from tests.support.rooftops import started
from tests.support.waiting import until


@pytest.fixture
def thin_slices(monkeypatch):
    monkeypatch.setattr(scheduling, "_SLICE", -1)
    monkeypatch.setattr(scheduling, "_RELEASE", 1)


async def test_many_long_jobs_cost_a_turn_of_the_event_loop_no_more_than_one(thin_slices):
    done = []

    async def job():
        async for item in scheduling.paced(range(5)):
            done.append(item)

    jobs = asyncio.gather(*(job() for _ in range(20)))
    await asyncio.sleep(0)
    while not jobs.done():
        before = len(done)
        await asyncio.sleep(0)
        assert len(done) - before <= 1
    assert len(done) == 100


@pytest.mark.parametrize("way", ["amend", "preview_amend"])
async def test_a_fix_of_the_past_gives_way_after_each_action(
    site, server, thin_slices, monkeypatch, way
):
    gm = await site.join(server, (await server.create("ring-road")).links["gm"])
    for _ in range(5):
        await gm.act("narrate", text="Sirens")
    order, replay_action = [], amend.replay_action

    def noted(*arguments, **options):
        order.append("action")
        asyncio.get_running_loop().call_soon(order.append, "others")
        return replay_action(*arguments, **options)

    monkeypatch.setattr(amend, "replay_action", noted)
    await getattr(gm, way)(1, "gm/narrate//", {"text": "Rain"})
    assert order == ["action", "others"] * 5


async def test_a_log_is_freed_a_slice_at_a_time_and_only_once_nobody_reads_it(thin_slices):
    played, timeline = started().act("end-turn").timeline, Timeline()
    scheduling.free_in_slices_when_unused(timeline)
    for seq in range(1, played.head.seq + 1):
        timeline.append(played[seq].commit)
    first, reader = timeline[1], timeline.live(timeline.head.tip)
    held = sys.getrefcount(first)
    del timeline
    await asyncio.sleep(0)
    assert [moment.seq for moment in reader] == [3, 2, 1]
    assert sys.getrefcount(first) == held
    await until(lambda: sys.getrefcount(first) < held)


async def test_tables_take_turns_however_many_long_jobs_one_of_them_has(
    site, server, thin_slices, monkeypatch
):
    crowded, other = [
        await site.join(server, (await server.create("ring-road")).links["gm"]) for _ in range(2)
    ]
    slices = []

    def recap(timeline, *_, **__):
        name = "crowded" if timeline is next(iter(server.node.rooms)).timeline else "other"
        while slices.count("other") < 5:
            slices.append(name)
            yield ""

    monkeypatch.setattr(history, "recap", recap)
    crowd = [asyncio.create_task(crowded.recap()) for _ in range(10)]
    await until(lambda: len(slices) > 1000)
    await asyncio.gather(other.recap(), *crowd)
    between = "".join(name[0] for name in slices).strip("c")
    assert between.count("c") <= 10


async def test_a_snapshot_does_not_comb_through_a_flood_of_whispers(site, server, monkeypatch):
    monkeypatch.setattr(pages, "REACH", 5)
    made = await server.create("ring-road")
    gm = await site.join(server, made.links["gm"])
    await gm.chat("Ready?")
    for _ in range(5):
        await gm.chat("/w psst")
    visited = []
    monkeypatch.setattr(frames, "tell", lambda *at: visited.append(at[1].seq) or tell(*at))
    fan = await site.join(server, made.links["spectator"])
    assert (fan.journal[-1].text, fan.earlier, visited) == ("Ready?", False, [2, 1])


async def test_a_snapshot_does_not_comb_through_commits_with_no_line(site, server, monkeypatch):
    monkeypatch.setattr(pages, "REACH", 5)
    made = await server.create("ring-road")
    gm = await site.join(server, made.links["gm"])
    await gm.chat("Ready?")
    ana = await site.join(server, made.links["player"], "Ana")
    for _ in range(5):
        await ana.give_discord_id(None)
    await ana.join()
    assert (ana.journal, ana.earlier) == ([], True)
    await ana.load_earlier()
    assert (ana.journal[-2].text, ana.earlier) == ("Ready?", False)
