import asyncio
import socket

import pytest

from getaway_clients import Client, ClosedError, RefusedError
from getaway_events.log import StoreAwayError
from getaway_events.wire.commands import Chat
from tests.support.relay import Relay

SOON = 60


def rolls(table):
    return [line.roll for line in table.journal if line.roll]


@pytest.mark.parametrize("losing", ["losing_answers", "losing_commands"])
async def test_a_cut_between_sending_and_accepted_gives_one_roll(server, enter, losing):
    links = (await server.create("harbour-road")).links
    gm, relay = await enter(Client(links["gm"])), await enter(Relay(links["player"]))
    player = await enter(Client(relay.link, name="Ana"))
    await player.claim("Night Nurse")
    await player.wait_for_seq((await gm.act("start")).seq, SOON)
    before, seq = len(rolls(player)), player.seq

    setattr(relay, losing, True)
    acting = asyncio.create_task(player.act("stunt"))
    await asyncio.wait_for(relay.lost.wait(), SOON)
    if losing == "losing_answers":
        await gm.wait_for_seq(seq + 1, SOON)  # the dice have been seen before the cut
    relay.cut()

    assert (await asyncio.wait_for(acting, SOON)).seq == seq + 1
    assert (await gm.chat("Back?")).seq == seq + 2
    [roll] = rolls(player)[before:]
    assert roll == next(line.roll for line in gm.journal if line.seq == seq + 1 and line.roll)


async def test_a_lost_welcome_takes_no_second_seat(relay, enter):
    relay.losing_answers = True
    joining = asyncio.create_task(enter(Client(relay.link, name="Ana")))
    await asyncio.wait_for(relay.lost.wait(), SOON)
    relay.cut()
    player = await joining
    assert [seat.name for seat in player.panels.table.seats] == ["Ana"]


async def test_after_an_outage_the_table_is_as_everybody_else_has_it(relay, gm, enter):
    player = await enter(Client(relay.link, name="Ana"))
    relay.cut(stay_down=True)
    await player.wait_for(lambda: not player.online, SOON)
    kept = asyncio.gather(player.claim("Courier"), player.chat("one"), player.chat("two"))
    await gm.act("start")
    await gm.undo()
    relay.refusing = False
    await asyncio.wait_for(kept, SOON)
    fresh = await enter(Client(player.link))
    assert (player.panels, player.journal) == (fresh.panels, fresh.journal)
    assert [line.text for line in player.journal[-2:]] == ["one", "two"]


async def test_a_command_is_sent_again_while_the_store_is_away(server, gm, monkeypatch):
    async def away(*_):
        raise StoreAwayError("the disk is full")

    monkeypatch.setattr(server.node.store, "append", away)
    seq, saying = gm.seq, asyncio.create_task(gm.chat("Anybody?"))
    await gm.wait_for(lambda: gm.store_away, SOON)
    monkeypatch.undo()
    assert (await asyncio.wait_for(saying, SOON)).seq == seq + 1
    assert not gm.store_away


async def test_a_removed_seat_gives_up_and_fails_what_it_had_waiting(relay, gm, enter):
    player = await enter(Client(relay.link, name="Ana"))
    relay.cut(stay_down=True)
    saying = asyncio.create_task(player.chat("Hello?"))
    await gm.remove_seat(player.seat)
    relay.refusing = False
    with pytest.raises(ClosedError) as ending:
        await asyncio.wait_for(saying, SOON)
    assert (ending.value.code, ending.value.close_code) == ("wrong-token", 4401)


async def test_a_command_too_large_for_a_frame_is_not_sent_for_ever(gm):
    with pytest.raises(RefusedError, match="too large"):
        await asyncio.wait_for(gm.act("narrate", text="x" * 200_000), SOON)
    await asyncio.wait_for(gm.chat("Shorter, then"), SOON)


async def test_an_id_that_no_answer_could_name_is_refused(gm):
    with pytest.raises(RefusedError, match="id is faulty"):
        await gm.send(Chat("x" * 201, "Hello"))


async def test_joining_where_nothing_listens_fails_with_the_address():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        server = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ClosedError, match=f"Cannot join at {server}"):
            await Client(f"{server}/gm/abc#token").join()
