"""Undo, rewind and fixing the past, as the people at the table meet them."""

import pytest

from getaway_clients import Client, RefusedError
from tests.support.sockets import joined


def texts(lines):
    return [line.text for line in lines]


async def leap(table, *faces):
    for face in faces:
        table.server.dice.append(face)
        await table.gm.act("leap")


async def test_play_goes_on_when_the_escape_is_undone(table):
    for _ in range(3):
        await leap(table, 6, 6)
    await leap(table, 6)
    assert table.gm.outcome == "escaped"
    await table.gm.undo()
    await table.drain()
    assert table.spectator.panels["chase"]["outcome"] is None
    assert (await table.player.act("end-turn"))["type"] == "accepted"


async def test_an_answer_that_crosses_an_undo_is_stale_and_all_wait_for_the_same_person(table):
    await leap(table, 1)
    await table.drain()
    await table.gm.undo()
    assert (await table.player.act("scramble"))["code"] == "stale"
    await table.drain()
    waiting = [{"actor": "Burglar", "prompt": "to act"}]
    assert table.player.panels["waiting"] == table.spectator.panels["waiting"] == waiting
    assert [row.actor for row in table.gm.panels.waiting] == ["Burglar"]


@pytest.mark.parametrize("how", ["rewind", "amend"])
async def test_going_back_ten_turns_is_one_frame(table, how):
    for _ in range(10):
        await table.gm.act("end-turn")
    await table.drain()
    table.player.frames.clear()
    await (
        table.gm.rewind(4) if how == "rewind" else table.gm.amend(4, "gm/narrate//", text="Rain")
    )
    await table.drain()
    (frame,) = table.player.frames
    assert (frame["type"], frame["panels"]["waiting"][0]["actor"]) == ("snapshot", "Burglar")


async def test_a_player_who_misses_five_actions_and_an_undo_comes_back_to_a_fresh_page(table):
    async with Client(table.made.links["player"], "Ben") as away:
        await away.close()
        await table.play_usually(5)
        await table.gm.undo()
        await away.join()
        async with Client(away.link) as fresh:
            assert (away.panels, away.journal) == (fresh.panels, fresh.journal)
        assert any(line.undone for line in away.journal)


async def test_a_fix_does_what_its_preview_showed_and_only_once(server, table):
    await leap(table, 6, 3)
    gm, values = table.gm, {"target": "Watchman", "character": {"legs": 3}}
    shown = await gm.preview_amend(4, "gm/edit-character//", values)
    fix = {"id": "fix", "seen": gm.seq, "at": 4, "offer": "gm/edit-character//", "values": values}
    async with joined(server, table.made, "gm") as socket:
        first, again = await socket.command("amend", **fix), await socket.command("amend", **fix)
    await gm.wait_for_seq(first["seq"], 60)
    new = [line for line in gm.journal if line.seq > fix["seen"]]
    assert texts(new[1:]) == [line.text for row in shown.actions for line in row.after]
    assert first == again


async def test_only_the_gm_previews_or_fixes_the_past(table):
    fix = {"at": 4, "offer": "gm/narrate//", "values": {"text": "Rain"}}
    assert (await table.player.command("amend", **fix))["code"] == "forbidden"
    for role in table.outsiders:
        assert (await table.request(role, "POST", "/amend", json=fix)).status_code == 403
        assert (await table.request(role, "GET", "/rewind/1")).status_code == 403


async def test_a_faulty_fix_names_its_field(table):
    with pytest.raises(RefusedError) as refusal:
        await table.gm.preview_amend(4, "gm/edit-character//", character={"legs": 9})
    assert (refusal.value.status, refusal.value.field) == (400, "character.legs")


async def test_a_rewind_preview_has_what_goes_what_returns_and_the_secrets_seen(table):
    gm = table.gm
    undone = await gm.act("narrate", text="Rain")
    await gm.undo()
    await gm.act("set-secrecy", target="Sweep", secrecy="masked")
    await gm.act("set-secrecy", target="Sweep", secrecy="hidden")
    last = await gm.act("set-secrecy", target="Watchman", secrecy="open")
    shown = await gm.preview_rewind(undone.seq)
    assert texts(shown.brought_back) == ["Rain (the GM's ruling)."]
    assert texts(shown.taken_back)[0] == "Sweep joins the encounter (the GM's ruling)."
    assert (shown.revealed, shown.more) == (("Sweep", "Watchman"), False)
    assert (await gm.preview_rewind(last.seq - 1)).revealed == ("Watchman",)


async def test_a_long_rewind_preview_is_cut_short_but_misses_no_secret(table):
    await table.gm.act("set-secrecy", target="Watchman", secrecy="open")
    for _ in range(80):
        await table.gm.act("end-turn")
    shown = await table.gm.preview_rewind(1)
    assert (shown.revealed, shown.more) == (("Watchman",), True)


async def test_the_steps_of_a_replay_are_the_seqs_at_which_a_frame_came(table):
    await table.get("spectator", "/steps")
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    await table.play_usually(6)
    await table.gm.undo()
    await table.drain()
    seqs = (await table.get("spectator", "/steps")).json()["seqs"]
    assert seqs == [1, *(frame["seq"] for frame in table.spectator.frames)]
    assert 5 in set(await table.gm.steps()) - set(await table.gm.steps(eyes="spectator"))


async def test_a_number_is_explained_by_the_live_actions_that_changed_it(table):
    await leap(table, 1)
    await table.gm.act("scramble")
    await leap(table, 6, 5)
    await table.gm.undo()
    assert texts((await table.gm.why("place:Burglar")).journal) == [
        "Burglar leaps.",
        "Burglar rolls a leap: 1 on a d6, Legs +1, for 2 against 5.",
        "Burglar scrambles across.",
        "Burglar's leap: across.",
        "Burglar reaches roof 3.",
    ]
    assert "Legs" not in (await table.get("player", "/why?about=place:Watchman")).text
    assert (await table.get("gm", "/why?about=place:Burglar&at=4")).json()["journal"] == []


async def test_wounds_are_explained_across_scenes_and_places_are_not(table):
    await leap(table, 6)
    await table.gm.act("set-wounds", target="Burglar", wounds=1)
    await table.gm.act("new-scene")
    wounds, place = [await table.gm.why(f"{kind}:Burglar") for kind in ("wounds", "place")]
    assert (texts(wounds.journal), place.journal) == (
        ["Burglar takes 1 Wound (the GM's ruling)."],
        (),
    )
