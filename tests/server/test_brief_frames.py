"""A client that asks for brief frames ends up with the same screen, from far fewer bytes."""

import json
from contextlib import AsyncExitStack
from random import Random

import pytest

from tests.support.armed_cast import SCENARIO
from tests.support.sockets import joined


def without_odds_of_choices(panels):
    """Brief rows differ only in these."""

    def plain(field):
        kept = {key: value for key, value in field.items() if not key.startswith("odds")}
        return kept | {"choices": [(each["value"], each["label"]) for each in field["choices"]]}

    offers = [offer | {"fields": [*map(plain, offer["fields"])]} for offer in panels["offers"]]
    return panels | {"offers": offers}


async def random_command(gm, random):
    offers = gm.panels["offers"]
    plays = [offer for offer in offers if offer["kind"] == "play" and "confirm" not in offer]
    match random.choices(["play", "tool", "undo", "redo", "rewind", "chat"], [12, 3, 3, 2, 1, 1]):
        case ["play"] if plays:
            await gm.command("act", offer=random.choice(plays)["id"])
        case ["tool"]:
            target = random.choice(gm.panels["characters"])["name"]
            if random.random() < 0.5:
                await gm.act("set-points", values={"target": target, "points": random.randrange(4)})
            else:
                secrecy = random.choice(["open", "masked", "hidden"])
                await gm.act("set-secrecy", values={"target": target, "secrecy": secrecy})
        case ["rewind"]:
            await gm.command("rewind", to=random.randint(1, gm.seq))
        case ["chat"]:
            await gm.command("chat", text="Psst", whisper=random.random() < 0.5)
        case [kind]:
            await gm.command("redo" if kind == "redo" else "undo")


@pytest.mark.parametrize("example", ["ring-road", "harbour-road"])
async def test_every_viewer_has_the_screen_of_a_client_that_is_sent_whole_panels(server, example):
    made, random = await server.create(example), Random(example)
    async with AsyncExitStack() as stack:

        async def pair(role, **hello):
            whole = await stack.enter_async_context(joined(server, made, role, **hello))
            token = whole.frames[0].get("seat_token", role)
            return whole, await stack.enter_async_context(joined(server, made, token, brief=True))

        pairs = [await pair("gm"), await pair("player", name="Ana"), await pair("spectator")]
        gm, player = pairs[0][0], pairs[1][0]
        played = next(who["name"] for who in gm.panels["characters"] if who["player"])
        await player.command("claim", character=played)
        for _ in range(120):
            await gm.drain()
            await random_command(gm, random)
            for whole, brief in pairs:
                await whole.drain()
                await brief.drain()
                assert without_odds_of_choices(brief.panels) == without_odds_of_choices(
                    whole.panels
                )
                assert brief.seq == whole.seq
                shared = min(len(brief.journal), len(whole.journal))
                assert brief.journal[-shared:] == whole.journal[-shared:]
        for whole, brief in pairs:
            assert any(
                line.get("undone") for frame in brief.frames[2:] for line in frame["journal"]
            )
            assert len(json.dumps(brief.frames)) < len(json.dumps(whole.frames)) / 2


async def test_an_undo_sends_no_line_again_for_a_secret_move_that_it_takes_back(server):
    async def after_a_rewind(*, secret):
        made = await server.create("ring-road")
        async with (
            joined(server, made, "gm") as gm,
            joined(server, made, "spectator", brief=True) as spectator,
        ):
            await gm.command("chat", text="Ready?")
            start = gm.seq
            if secret:
                await gm.act("set-points", values={"target": "Bounty Hunter", "points": 5})
            await gm.act("set-points", values={"target": "Courier", "points": 5})
            await gm.command("rewind", to=start)
            await spectator.drain()
            return spectator.frames[-1]

    plain = await after_a_rewind(secret=False)
    assert [line["kind"] for line in plain["journal"]] == ["action", "rewind"]
    assert await after_a_rewind(secret=True) == plain


async def test_a_brief_row_has_the_odds_of_its_buttons_and_marks_the_fields_that_lack_theirs(
    server,
):
    made = await server.create(SCENARIO)
    async with joined(server, made, "gm") as whole, joined(server, made, "gm", brief=True) as brief:
        await whole.act("start")
        seen = set()
        for _ in range(30):
            await brief.drain()
            for full, row in zip(whole.panels["offers"], brief.panels["offers"], strict=True):
                assert row.get("preview") == full.get("preview")
                for weighed, field in zip(full["fields"], row["fields"], strict=True):
                    choices = weighed["choices"]
                    has_odds = any("odds" in choice for choice in choices)
                    buttons = row.get("usual") and "advanced" not in field and 2 < len(choices) < 7
                    if has_odds and not buttons:
                        assert field.get("odds_on_request")
                        assert not any("odds" in choice for choice in field["choices"])
                    elif has_odds:
                        assert field == weighed
                    seen.add((has_odds, bool(buttons)))
            passing = next(offer for offer in whole.panels["offers"] if offer["pass"])
            await whole.command("act", offer=passing["id"])
        assert {(True, True), (True, False)} <= seen
