"""An outsider's numbers stay as they were given, whatever becomes of the secrets behind them."""

from getaway_clients import Client
from getaway_clients.watch import new_lines
from getaway_projections.journal import pages
from getaway_server.catalogue import examples
from tests.support.play import Play
from tests.support.servers import serving
from tests.support.sockets import joined
from tests.support.tables import seated


async def wound_the_sweep(gm, times=1):
    for turn in range(times):
        await gm.act("set-wounds", target="Sweep", wounds=(turn + 1) % 2)


async def test_everybody_has_the_gms_numbers_until_something_is_secret(table):
    await table.play_usually(3)
    await table.gm.undo()
    await table.drain()
    assert table.player.seq == table.spectator.seq == (seq := table.gm.seq)
    await wound_the_sweep(table.gm)
    whispered = await table.player.command("chat", text="/w Is he there?")
    await table.gm.chat("Who?")
    await table.drain()
    assert whispered["seq"] == seq + 1
    assert (table.spectator.seq, table.player.seq, table.gm.seq) == (seq + 1, seq + 2, seq + 3)


async def test_a_command_sent_again_keeps_its_number_after_a_release_and_a_restart(store):
    async with serving(store) as server, seated(server, "chimney-row") as table:
        await wound_the_sweep(table.gm, 2)
        first = await table.player.command("chat", id="once", text="Hello")
        await table.gm.hand("Sweep", "s1")
        await table.gm.release_secrets()
        await table.drain()
    async with serving(store) as server, joined(server, table.made, table.tokens["player"]) as ana:
        assert ana.seq == table.player.seq == first["seq"] + 2
        assert await ana.command("chat", id="once", text="Hello") == first


async def test_a_seat_that_is_handed_somebody_hidden_reads_their_past(table):
    before = table.player.seq
    await wound_the_sweep(table.gm)
    await table.gm.hand("Sweep", "s1")
    await table.drain()
    last = [(line["seq"], line["text"]) for line in table.player.frames[-1]["journal"][-2:]]
    wounded = "Sweep takes 1 Wound (the GM's ruling)."
    assert last == [(before, wounded), (before + 1, "Ana now plays Sweep.")]
    assert table.spectator.seq == before


async def test_paging_back_through_released_secrets_gives_each_line_once(table, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 2)
    monkeypatch.setattr(pages, "REACH", 4)
    for times in (2, 6):
        await table.gm.chat("Wait")
        await wound_the_sweep(table.gm, times)
    await table.gm.release_secrets()
    async with Client(table.made.links["spectator"]) as fan:
        while fan.earlier:
            await fan.load_earlier()
    assert [line.text for line in fan.journal] == [line.text for line in table.gm.journal]


async def test_a_released_secret_that_was_undone_is_not_taken_for_its_neighbour(table):
    gm = table.gm
    await wound_the_sweep(gm)
    await gm.undo()
    await gm.release_secrets()
    await gm.act("narrate", text="Rain")
    async with Client(table.made.links["spectator"]) as fan:
        told = new_lines(fan)
        while "Rain" not in (rain := await anext(told)).line.text:
            pass
        await gm.undo()
        assert (await anext(told)).takes_back == (rain.line.seq,)


def test_an_offers_id_does_not_count_the_open_questions_that_are_secret():
    play = Play(examples()["ring-road"])
    for target in ("Sergeant", "Sergeant", "Courier"):
        play.dice(2, 2).act("call-roll", target=target)
    assert len(play.timeline.head.position.open) == 3
    assert play.offer("keep", "Courier").id == "q1.1/keep//Courier"
