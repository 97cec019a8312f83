import pytest

from getaway_clients import Client, RefusedError
from tests.support.sockets import bare, joined


@pytest.fixture
async def made(server):
    return await server.create("chimney-row")


@pytest.fixture
async def gm(made):
    async with Client(made.links["gm"], presence=True) as client:
        yield client


@pytest.fixture
async def burglar(made):
    async with Client(made.links["player"], "First") as client:
        await client.claim("Burglar")
        yield client


async def test_a_seat_token_leads_back_to_the_seat_and_its_offers(made, gm, burglar):
    await gm.act("start")
    async with Client(burglar.link, "Another name") as again:
        assert again.panels.you.characters == ("Burglar",)
        assert [offer.action for offer in again.offers] == ["leap", "end-turn"]
        assert len(again.panels.table.seats) == 1


async def test_a_hello_that_is_sent_again_takes_no_second_seat(server, made):
    tokens = set()
    for _ in range(2):
        async with joined(server, made, "player", name="First", id="hello") as socket:
            tokens.add(socket.frames[0]["seat_token"])
    assert len(tokens) == 1


async def test_nobody_can_sit_under_anothers_name(made, burglar):
    async with (
        Client(made.links["player"], "first"),
        Client(made.links["player"], "The GM"),
        Client(made.links["player"], "G\N{CYRILLIC CAPITAL LETTER EM}") as last,
    ):
        names = [seat.name for seat in last.panels.table.seats]
    assert names == ["First", "first (2)", "The GM (2)", "G\N{CYRILLIC CAPITAL LETTER EM} (2)"]


async def test_only_a_free_player_character_can_be_claimed(made, burglar):
    refusals = {}
    async with Client(made.links["player"], "Second") as second:
        for name in ("Burglar", "Watchman", "Sweep", "Nobody"):
            with pytest.raises(RefusedError) as refusal:
                await second.claim(name)
            refusals[name] = (refusal.value.code, refusal.value.message)
    assert refusals["Burglar"] == ("forbidden", "First plays Burglar. Ask the GM.")
    assert refusals["Watchman"][0] == "forbidden"
    assert refusals["Sweep"] == refusals["Nobody"]


async def test_seats_and_chat_never_rewind(gm, burglar):
    await gm.act("start")
    await burglar.chat("still here")
    await burglar.wait_for_seq((await gm.rewind(1)).seq)
    assert burglar.panels.you.characters == ("Burglar",)
    assert [line.undone for line in burglar.journal if line.kind == "chat"] == [False]


async def test_a_whisper_reaches_the_gm_alone_even_once_secrets_are_released(made, gm, burglar):
    await gm.wait_for_seq((await burglar.chat("/w I have the key")).seq)
    await gm.release_secrets()
    async with Client(made.links["player"], "Second") as second:
        heard = [
            any("the key" in line.text for line in who.journal) for who in (gm, burglar, second)
        ]
    assert heard == [True, True, False]


async def test_a_free_roll_has_dice_and_a_pasted_one_has_none(burglar):
    await burglar.chat("/R 2d6")
    await burglar.chat(burglar.journal[-1].text)
    assert [(line.kind, bool(line.roll)) for line in burglar.journal[-2:]] == [
        ("chat", True),
        ("chat", False),
    ]


async def test_a_character_that_is_handed_on_takes_its_offers_along(made, gm, burglar):
    await gm.act("start")
    async with Client(made.links["player"], "Second") as second:
        handed = await gm.hand("Burglar", second.seat)
        await second.wait_for_seq(handed.seq)
        await burglar.wait_for_seq(handed.seq)
        assert (len(second.offers), len(burglar.offers)) == (2, 0)


async def test_real_dice_are_asked_of_a_seat_that_the_gm_allows_them(gm, burglar):
    await gm.allow_typed_dice(burglar.seat)
    await gm.act("start")
    await gm.act("leap")
    await gm.act("dice", faces=[6])
    await gm.act("leap", actor="Watchman")
    assert "dice" not in [offer.action for offer in gm.offers]


async def test_a_pause_stops_players_but_not_the_gm(gm, burglar):
    await gm.act("start")
    await burglar.wait_for_seq((await gm.pause()).seq)
    with pytest.raises(RefusedError, match="paused"):
        await burglar.act("leap")
    await gm.act("leap")


async def test_an_undo_answers_a_request_for_a_take_back(gm, burglar):
    await gm.act("start")
    await gm.wait_for_seq((await burglar.ask_take_back()).seq)
    assert gm.panels.table.take_back == burglar.seat
    await gm.undo()
    assert gm.panels.table.take_back is None


async def test_a_player_cannot_use_the_gms_table_commands(burglar):
    for command in (burglar.pause, burglar.release_secrets, lambda: burglar.replace_link("gm")):
        with pytest.raises(RefusedError, match="Only the GM"):
            await command()


async def test_a_seat_can_neither_play_nor_free_anothers_character(made, gm, burglar):
    await gm.act("start")
    async with Client(made.links["player"], "Second") as second:
        for command in (lambda: second.act(gm.offer("leap")), lambda: second.hand("Burglar", None)):
            with pytest.raises(RefusedError) as refusal:
                await command()
            assert refusal.value.code == "forbidden"
    await burglar.hand("Burglar", None)
    assert burglar.panels.you.characters == ()


async def test_a_player_cannot_turn_time(gm, burglar):
    await burglar.wait_for_seq((await gm.act("start")).seq)
    for command in (burglar.undo, burglar.redo, lambda: burglar.rewind(1)):
        with pytest.raises(RefusedError, match="Only the GM"):
            await command()


async def test_nobody_plays_or_talks_in_an_archived_encounter_until_it_is_reopened(gm, burglar):
    await gm.act("start")
    await burglar.wait_for_seq((await gm.archive()).seq)
    for command in (gm.undo, lambda: burglar.act("leap"), lambda: burglar.chat("Anybody?")):
        with pytest.raises(RefusedError, match="archived"):
            await command()
    await gm.archive(False)
    await burglar.act("leap")


async def test_a_removed_seat_is_closed_at_once_and_cannot_come_back(server, made, gm):
    async with joined(server, made, "player", name="Unwelcome") as socket:
        await gm.remove_seat(socket.panels["you"]["seat"])
        assert (await socket.closed())[0] == 4401
    async with bare(server, made.id) as again:
        await again.send({"type": "hello", "token": socket.frames[0]["seat_token"]})
        assert (await again.closed())[0] == 4401


async def test_replacing_a_link_closes_its_sockets_and_leaves_the_seats(server, made, gm, burglar):
    async with joined(server, made, "spectator") as spectator:
        await gm.replace_link("player")
        await gm.replace_link("spectator")
        assert (await spectator.closed())[0] == 4401
    await burglar.chat("still seated")
    async with Client((await gm.invites()).links["spectator"].url) as spectator:
        assert spectator.journal[-1].text == "still seated"


async def test_a_gm_who_replaces_their_own_link_is_the_only_one_given_the_new(server, made, gm):
    async with joined(server, made, "gm") as other:
        await gm.replace_link("gm")
        assert (await other.closed())[0] == 4401
    await gm.act("start")
    assert (await gm.invites()).links["gm"].url.endswith(gm.token)
    assert gm.token != made.tokens["gm"]


async def test_a_co_gm_can_run_the_game_but_not_take_it_over(gm):
    async with Client((await gm.invites()).links["co-gm"].url) as co_gm:
        await co_gm.act("start")
        assert "gm" not in (await co_gm.invites()).links
        with pytest.raises(RefusedError, match="Only the GM"):
            await co_gm.replace_link("gm")


async def test_the_gm_is_told_who_is_connected(made, gm, burglar):
    async with Client(made.links["spectator"]):
        await gm.wait_for(lambda: gm.presence and gm.presence.spectators == 1, 60)
    assert gm.presence.seats == (burglar.seat,)
