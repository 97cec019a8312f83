import asyncio
import json

import pytest
from typer.testing import CliRunner

from getaway_clients import Client
from getaway_clients.watch import new_lines
from getaway_server.cli import app
from tests.support.relay import Relay

GETAWAY = ("-m", "getaway_server")


async def until(told, text):
    """The news up to and including the line with this text."""
    items = []
    async with asyncio.timeout(60):
        while not items or items[-1].line.text != text:
            items.append(await anext(told))
    return items


async def test_every_line_is_told_once_through_a_long_outage(gm, links, enter):
    relay = await enter(Relay(links["gm"]))
    told = new_lines(await enter(Client(relay.link)))
    await gm.chat("before")
    items = await until(told, "before")
    relay.cut(stay_down=True)
    await asyncio.gather(*(gm.chat(f"line {number}") for number in range(250)))
    relay.refusing = False
    items += await until(told, "line 249")
    assert [item.line for item in items] == gm.journal


async def test_an_undo_is_one_new_line_that_names_what_it_takes_back(gm):
    started = await gm.act("start")
    await gm.chat("before")
    await until(told := new_lines(gm), "before")
    await gm.undo()
    await gm.redo()
    await gm.chat("after")
    undo, redo, _ = (json.loads(item.as_json()) for item in await until(told, "after"))
    assert (undo["takes_back"], undo["brings_back"]) == ([started.seq], [])
    assert (redo["takes_back"], redo["brings_back"]) == ([], [started.seq])


async def test_a_pipe_gets_json_lines_as_they_happen(gm, links, python):
    async with python(*GETAWAY, "watch", links["spectator"]) as watcher:
        assert json.loads(await watcher.stdout.readline())["kind"] == "scene"
        await gm.chat("Zoë [b]ducks[/b]")
        while (line := json.loads(await watcher.stdout.readline()))["kind"] != "chat":
            pass
        assert line == {
            "seq": gm.seq,
            "kind": "chat",
            "text": "Zoë [b]ducks[/b]",
            "actor": "The GM",
        }


async def test_sentences_end_with_one_line_when_the_link_is_replaced(gm, links, python):
    await gm.chat("Zoë [b]ducks[/b] :smile:")
    async with python(*GETAWAY, "watch", "--text", links["spectator"]) as watcher:
        await watcher.stdout.readuntil("says: Zoë [b]ducks[/b] :smile:".encode())
        await gm.replace_link("spectator")
        _, errors = await watcher.communicate()
    assert watcher.returncode == 1
    assert errors.decode().splitlines() == ["The GM has withdrawn this link or seat."]


@pytest.mark.parametrize(
    ("command", "link", "cause"),
    [
        ("watch", "ring road", "not a Getaway link"),
        ("join", "127.0.0.1/gm/a#b", "needs a terminal"),
    ],
)
def test_a_command_that_cannot_start_says_why_in_one_line(command, link, cause):
    result = CliRunner().invoke(app, [command, link])
    [line] = result.stderr.splitlines()
    assert (result.exit_code, cause in line) == (1, True)
