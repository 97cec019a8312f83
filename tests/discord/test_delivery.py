"""Outages, rate limits, restarts and other nodes."""

import time

import pytest

from getaway_clients import Client
from getaway_events.log import StoreAwayError
from getaway_server.discord import poster
from getaway_server.discord.poster import CLAIM
from getaway_server.room import registry
from tests.discord.mock import URL

ANA = "111111111111111111"


async def narrate(gm, *texts):
    for text in texts:
        await gm.act("narrate", text=text)


def told(table):
    return [post.removeprefix("**").split()[0] for post in table.discord.shown]


def statuses(table):
    return [status for *_, status in table.discord.requests]


async def test_play_goes_on_through_an_outage_and_the_posts_follow_in_order(table):
    gm = await table.open()
    table.discord.down = True
    await narrate(gm, "One", "Two", "Three")
    await table.until(lambda channel: channel.failures > 1)
    assert "cannot be reached" in (await gm.discord()).problem
    table.discord.down = False
    await table.posted()
    assert told(table) == ["One", "Two", "Three"]
    assert (await gm.discord()).problem is None


async def test_a_new_webhook_is_used_without_waiting_for_the_next_look(unserved, monkeypatch):
    monkeypatch.setattr(poster, "_IDLE_INTERVALS", 1_000_000)
    await unserved.serve()
    await narrate(await unserved.open(), "One")
    await unserved.posted()
    assert told(unserved) == ["One"]


async def test_a_backlog_pings_nobody_for_a_turn_that_is_over(table):
    gm = await table.open()
    await table.seat("Burglar", ANA)
    table.discord.down = True
    await gm.act("start")
    await gm.act("end-turn")
    table.discord.down = False
    assert len(await table.posted()) == 2
    assert table.discord.pings == []


async def test_it_keeps_within_the_rate_limit_that_the_headers_announce(table):
    table.discord.bucket = (2, 0.1)
    await narrate(await table.open(), *"abcde")
    await table.posted()
    assert told(table) == [*"abcde"]
    assert 429 not in statuses(table)


async def test_it_waits_as_long_as_a_429_asks(table):
    table.discord.mishaps.append((429, {"retry_after": 600.5, "global": True}, {}))
    await narrate(await table.open(), "One")
    await table.until(lambda channel: channel.outbox and channel.not_before > time.time() + 500)
    assert table.discord.shown == []
    table.skipped = 601
    await table.posted()
    assert told(table) == ["One"]


@pytest.mark.parametrize("status", [502, 307])
async def test_a_server_error_is_tried_again_and_a_redirect_is_not_followed(table, status):
    table.discord.mishaps.append((status, None, {"Location": f"{table.discord.address}/moved"}))
    await narrate(await table.open(), "One")
    await table.posted()
    assert told(table) == ["One"]
    assert statuses(table) == [200, status, 200, 200]


async def test_a_post_that_is_turned_down_does_not_block_the_next(table):
    table.discord.mishaps.append((400, {"code": 50035}, {}))
    await narrate(gm := await table.open(), "One")
    await table.posted()
    assert "50035" in (await gm.discord()).problem
    await narrate(gm, "Two")
    await table.posted()
    assert told(table) == ["Two"]


async def test_a_post_whose_answer_is_lost_is_not_sent_again(table):
    table.discord.mishaps.append("drop")
    await narrate(await table.open(), "One", "Two")
    await table.posted()
    assert told(table) == ["One", "Two"]


async def test_a_dead_webhook_is_left_alone_until_the_gm_pastes_one(table):
    table.discord.mishaps.append((404, {"code": 10015}, {}))
    await narrate(gm := await table.open(), "One")
    await table.until(lambda channel: channel.refused)
    await narrate(gm, "Two")
    status = await gm.discord()
    assert (status.connected, statuses(table)) == (False, [200, 404])
    assert "Make a new one" in status.problem
    await gm.set_discord(URL)
    await table.posted()
    assert told(table) == ["One", "Two"]


async def test_an_undo_of_a_post_that_a_moderator_deleted_is_no_problem(table):
    await narrate(gm := await table.open(), "One")
    await table.posted()
    table.discord.messages.clear()
    await gm.undo()
    assert len(await table.posted()) == 1
    assert (await gm.discord()).problem is None


async def test_pending_posts_keep_their_room_in_memory_and_then_let_it_go(table, monkeypatch):
    monkeypatch.setattr(registry, "POLL_SECONDS", 0.01)
    await narrate(gm := await table.open(), "One")
    await table.posted()
    table.discord.down = True
    await narrate(gm, "Two")
    await table.until(lambda channel: channel.failures)
    await gm.close()
    for _ in range(3):
        table.skipped += registry.IDLE / 2
        tried = (await table.channel()).failures
        await table.until(lambda channel, tried=tried: channel.failures > tried + 1)
    table.discord.down = False
    await table.posted()
    assert told(table) == ["One", "Two"]
    monkeypatch.setattr(registry, "IDLE", 0)
    await table.until(lambda _: not len(table.server.node.rooms))


async def test_a_restart_takes_up_pending_posts_unasked_and_can_still_edit_old_ones(unserved):
    table = unserved
    async with table.node():
        await narrate(gm := await table.open(), "One")
        await table.posted()
        table.discord.down = True
        await narrate(gm, "Two")
        await gm.close()
    table.discord.down, table.skipped = False, CLAIM
    server = await table.serve()
    await table.posted()
    assert told(table) == ["One", "Two"]
    async with Client(server.link(table.created.links["gm"])) as gm:
        await gm.rewind(1)
    assert [post.startswith("~~") for post in await table.posted()] == [True, True, False]


async def test_a_node_that_stops_in_the_middle_of_a_post_does_not_double_it(unserved):
    table = unserved
    table.discord.mishaps.append("hang")
    async with table.node():
        await narrate(gm := await table.open(), "One", "Two")
        await table.until(lambda _: table.discord.shown)
        await gm.close()
    table.skipped = CLAIM
    await table.serve()
    await table.posted()
    assert told(table) == ["One", "Two"]


async def test_two_nodes_post_each_action_once_and_in_order(unserved, redis_url):
    table = unserved
    other, _ = await table.serve(redis_url), await table.serve(redis_url)
    gms = [await table.open(), await table.join(other.link(table.created.links["gm"]))]
    texts = [f"n{number}" for number in range(12)]
    for number, text in enumerate(texts):
        await narrate(gms[number % 2], text)
    await table.posted()
    assert told(table) == texts


async def test_a_store_whose_answers_get_lost_costs_no_post(table, monkeypatch):
    gm, store = await table.open(), table.server.node.store
    swap = store.swap

    async def unanswered(*arguments):
        if await swap(*arguments):
            raise StoreAwayError
        return False

    monkeypatch.setattr(store, "swap", unanswered)
    await narrate(gm, "One", "Two")
    await table.posted()
    assert told(table) == ["One", "Two"]


async def test_a_post_under_a_fast_clock_does_not_hold_up_the_next(table):
    gm = await table.open()
    table.skipped = 3600
    await narrate(gm, "One")
    await table.posted()
    table.skipped = 0
    await narrate(gm, "Two")
    await table.posted()
    assert told(table) == ["One", "Two"]
