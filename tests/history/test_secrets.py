import pytest

from tests.support.rooftops import chimney_row
from tests.support.sockets import joined
from tests.support.tables import seated, seq_aside

NOTES = "Climbs out of a chimney"


async def given_with_watchman(server, legs, face):
    """He is masked, and lands his leap."""
    scenario = chimney_row()
    scenario["characters"][1]["legs"] = legs
    async with seated(server, scenario) as table:
        server.dice.append(face)
        for action in ("start", "end-turn", "leap"):
            await table.gm.act(action)
        await table.drain()
        for tried in ("t1.1/leap//Watchman", "t1.1/leap//Sweep", "t1.1/leap//Nobody"):
            await table.player.command("act", offer=tried)
        return [seq_aside(await table.all_given(role)) for role in table.outsiders]


async def test_nothing_that_outsiders_get_follows_from_a_masked_sheet_or_its_dice(server):
    assert await given_with_watchman(server, 0, 6) == await given_with_watchman(server, 3, 2)


async def test_somebody_hidden_is_refused_and_explained_like_somebody_who_does_not_exist(table):
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    answers = []
    for name in ("Sweep", "Nobody"):
        refusal = await table.player.command("claim", character=name)
        why = await table.get("player", f"/why?about=wounds:{name}")
        answers.append((seq_aside(refusal), why.json()))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(("role", "eyes"), [("player", "s1"), ("spectator", "spectator")])
async def test_the_gm_looking_through_somebodys_eyes_gets_just_what_they_get(table, role, eyes):
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    await table.play_usually(5)
    await table.drain()
    for route in ("/at/4", "/export", "/recap"):
        borrowed = await table.get("gm", f"{route}?as={eyes}")
        assert borrowed.text == (await table.get(role, route)).text
    # The GM keeps the log's own seqs, to rewind or fork by.
    seqs, own = await table.gm.steps(eyes=eyes), (await table.get(role, "/steps")).json()["seqs"]
    assert (seqs[-1], own[-1]) == (table.gm.seq, table.gm.seq - 1)
    ats = [(f"/at/{seq}", f"/at/{number}") for seq, number in zip(seqs, own, strict=True)]
    for gms, theirs in (*ats, ("/journal", "/journal")):
        borrowed = await table.get("gm", f"{gms}?as={eyes}")
        assert seq_aside(borrowed.json()) == seq_aside((await table.get(role, theirs)).json())
    view = await table.get("gm", f"/at/{table.gm.seq}?as={eyes}")
    assert view.json()["panels"] == table.outsiders[role].panels
    assert (await table.request(role, "GET", "/export?as=s1")).status_code == 403


async def test_released_secrets_show_in_the_past_too_but_notes_and_whispers_never(table):
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    await table.player.command("chat", text="/w I have the diamond")
    await table.gm.release_secrets()
    given = await table.all_given("spectator")
    assert all("Sweep takes 1 Wound" in text for text in given["texts"])
    assert "Sweep" in (await table.get("spectator", "/at/1")).text
    assert not any(secret in str(given) for secret in (NOTES, "diamond"))
    await table.gm.release_secrets(False)
    given = await table.all_given("spectator")
    assert "Sweep" not in str([given["views"], given["texts"], given["frames"][-1]])


async def test_a_secret_undo_does_not_answer_a_request_for_a_take_back(table):
    await table.player.command("ask-take-back")
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    await table.gm.undo()
    await table.drain()
    assert table.player.frames[-1]["type"] == "accepted"


async def test_a_fork_closes_the_secrets_and_passes_on_no_whisper(server, table):
    await table.player.command("chat", text="/w I have the diamond")
    await table.gm.act("set-options", options={"spectator_delay": 30})
    await table.gm.release_secrets()
    server.clock.now += 60
    fork = await table.gm.fork(table.gm.seq)
    for role in ("player", "spectator"):
        async with joined(server, fork, role, name="Ben") as socket:
            assert not any(secret in str(socket.frames) for secret in ("Sweep", "diamond"))
