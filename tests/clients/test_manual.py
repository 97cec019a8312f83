import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import get_args

from getaway_clients import Client, RefusedError
from getaway_events.wire.commands import ClientMessage
from getaway_events.wire.messages import CloseCode, Code, ServerMessage
from getaway_events.wire.panels import Panels
from getaway_server.app import make_app

DOCS = Path(__file__).parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text(encoding="utf-8")
CLIENT = (DOCS / "python-client.md").read_text(encoding="utf-8")
BOT = re.search(r"```python\n(.*?)```", CLIENT, re.DOTALL)[1]


async def test_the_manuals_bot_plays_a_chase_to_its_end(server, enter, python):
    links = (await server.create("harbour-road")).links
    gm = await enter(Client(links["gm"]))

    def others():
        return [offer for offer in gm.offers if offer.passes and offer.actor != "Night Nurse"]

    async with python("-c", BOT, links["player"], "Night Nurse") as bot:

        async def referee():
            while True:
                with suppress(RefusedError):  # the bot was quicker
                    await gm.act((await gm.wait_for(others))[0])

        refereeing = asyncio.create_task(referee())
        printed, errors = await bot.communicate()
        refereeing.cancel()
    await gm.wait_for(lambda: gm.outcome, 60)
    assert (printed.decode().splitlines()[-1], errors) == (f"The scene is over: {gm.outcome}", b"")
    assert any(line.roll and line.actor == "Night Nurse" for line in gm.journal)
    assert len(BOT.splitlines()) <= 20


def test_the_reference_has_a_row_for_every_message_panel_and_code():
    tags = [shape.__struct_config__.tag for shape in get_args(ClientMessage | ServerMessage)]
    names = {*tags, *Panels.__struct_fields__, *get_args(Code), *(str(int(c)) for c in CloseCode)}
    assert names - set(re.findall(r"^\| `?([\w-]+)`? \|", PROTOCOL, re.MULTILINE)) == set()


def test_the_reference_lists_exactly_the_routes_that_are_served(server):
    served = {
        (method, route.path.replace("{encounter}", "{id}").replace("/api/encounters/{id}/", "/"))
        for route in make_app(server.node).routes
        if route.path.startswith(("/api/", "/healthz", "/metrics"))
        for method in route.methods - {"HEAD"}
    }
    assert set(re.findall(r"^\| `([A-Z]+) (/\S+)`", PROTOCOL, re.MULTILINE)) == served


def test_the_manual_names_every_method_of_the_client():
    public = {name for name in dir(Client("127.0.0.1")) if not name.startswith("_")}
    assert public - set(re.findall(r"[`. ](\w+)[`(]", CLIENT)) == set()
