"""The preview of the next scene, and finding one's way in a campaign's past, over HTTP."""

import tomli_w

from tests.campaign.weeks import prep
from tests.rules.steel_horizons.road import person, vehicle
from tests.support.secrets import SECRET
from tests.support.tables import seated

BIKER = vehicle("Bike", "pursuer", "Biker"), person("Biker")
AMBUSH = vehicle(f"{SECRET} Van", "pursuer", SECRET, secrecy="hidden"), person(SECRET)


async def two_sessions(gm):
    await gm.act("start")
    await gm.act("narrate", {"text": "The bridge is up."})
    await gm.act("set-wounds", {"target": "Parcel Van", "wounds": 2})
    await gm.act("set-wounds", {"target": "Black Bike", "wounds": 1})
    await gm.act("end-scene", {"outcome": "escaped"})
    await gm.act("load-scenario", {"scenario": prep(*BIKER, *AMBUSH, title="Undone")})
    await gm.undo()
    await gm.act("load-scenario", {"scenario": prep(*BIKER, *AMBUSH)})
    await gm.act("new-session")
    await gm.act("start")
    await gm.act("narrate", {"text": "Fog rolls in."})
    await gm.act("recover", {"target": "Parcel Van"})


async def test_the_preview_is_the_gms_and_changes_nothing(server):
    async with seated(server, "ring-road") as table:
        seq, toml = table.gm.seq, "\ufeff" + tomli_w.dumps(prep()).replace("\n", "\r\n")

        async def ask(role, content=toml, **query):
            return await table.request(role, "POST", "/next-scene", content=content, params=query)

        shown = (await ask("gm", keep=["sergeant"], new_session="true")).json()
        fates = {row["name"]: row["fate"] for row in shown["cast"]}
        expected = {"Coupe": "stays", "Sergeant": "stays", "Cruiser One": "leaves", "Bike": "joins"}
        assert fates.items() >= expected.items()
        assert [(await ask(role)).status_code for role in table.outsiders] == [403, 403]
        assert (await ask("gm", "[scene]\nkind = 'duel'")).json()["field"] == "scene.kind"
        wordy = [person(f"Thug {n}", side="pursuer", notes="x" * 4000) for n in range(33)]
        assert "128 KiB" in (await ask("gm", tomli_w.dumps(prep(*wordy)))).json()["message"]
        assert table.gm.seq == seq

        await table.gm.act("load-scenario", shown["values"])
        there = {row.name for row in (*table.gm.panels.characters, *table.gm.panels.vehicles)}
        assert there == {name for name, fate in fates.items() if fate != "leaves"}


async def test_scenes_sessions_and_recaps_tell_each_part_and_no_secret(server):
    async with seated(server, "ring-road") as table:
        await two_sessions(table.gm)
        told = await table.all_text("player")
        for role in ("gm", *table.outsiders):
            scenes = (await table.get(role, "/scenes")).json()["scenes"]
            listed = [(row["title"], row["session"], row.get("outcome")) for row in scenes]
            assert listed == [("Ring Road", 1, "escaped"), ("The Docks", 2, None)]
            then, before = [
                (await table.get(role, f"/at/{scenes[1]['seq'] - back}")).json() for back in (0, 1)
            ]
            assert [each["panels"]["chase"].get("title") for each in (before, then)] == [
                None,
                "The Docks",
            ]
            first, second = [(await table.get(role, f"/sessions/{n}")).json() for n in (1, 2)]
            assert [scene["highlights"] for scene in (*first["scenes"], *second["scenes"])] == [
                ["The bridge is up.", "Parcel Van: 2 Wounds."],
                ["Fog rolls in.", "Parcel Van: no damage left."],
            ]
        one, two = [await table.gm.recap(session=number) for number in (1, 2)]
        assert ["bridge" in one, "Fog" in one, "bridge" in two, "Fog" in two] == [1, 0, 0, 1]
        assert "| Parcel Van | quarry | 2 |" in one
        assert "## The Docks: chase" in await table.gm.recap(scene=2)
        assert SECRET not in told + one + two
        assert (await table.request("player", "GET", "/recap?session=3")).status_code == 404
        assert (await table.request("player", "GET", "/sessions/x")).status_code == 400


async def test_the_list_says_where_a_campaign_stands_and_a_saved_cast_keeps_its_harm(server):
    async with seated(server, "ring-road") as table, server.http() as host:
        await two_sessions(table.gm)
        await table.gm.undo()
        (row,) = (await host.get("/api/encounters")).json()
        assert (row["title"], row["session"], row["scene_title"]) == ("Ring Road", 2, "The Docks")
        for query, wounds in (("", 2), ("?harm=false", None)):
            saved = (await table.get("gm", f"/scenario{query}")).json()["scenario"]
            assert saved["vehicles"][0].get("wounds") == wounds
        checked = await host.post("/api/scenarios/check", json=prep(party="Quarry"))
        assert checked.json()["scenario"]["party"] == "quarry"
