import asyncio
import json
import time

import pytest
from typer.testing import CliRunner

from getaway_clients import Client
from getaway_server.cli import app
from tests.support.rooftops import asked_to_scramble
from tests.support.samples import export_of


def getaway(*arguments, piped=None):
    return CliRunner().invoke(app, list(map(str, arguments)), piped, catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    (file := tmp_path / "saved.jsonl").write_bytes(export_of(asked_to_scramble()))
    return file


def test_a_log_moves_from_sqlite_to_redis_unchanged(tmp_path, redis_url, saved):
    redis_url += "/1"  # a database of its own, since it lists all that is there
    first = getaway("import", saved, "--data", tmp_path).output.split()[0]
    piped = getaway("export", first.upper(), "--data", tmp_path).stdout_bytes
    second = getaway("import", "-", "--redis-url", redis_url, piped=piped).output.split()[0]
    getaway("export", second, "--redis-url", redis_url, "-o", moved := tmp_path / "moved.jsonl")
    assert moved.read_bytes() == saved.read_bytes()
    assert second in [
        row["id"] for row in json.loads(getaway("list", "--json", "--redis-url", redis_url).output)
    ]
    assert getaway("recap", second, "--redis-url", redis_url).stdout.startswith("# Chimney Row\n")


async def test_the_list_gives_a_way_back_into_a_running_server(server, tmp_path, table):
    place = "--data", tmp_path / "data", "--public-url", server.url
    listed = (await asyncio.to_thread(getaway, "list", *place)).output
    assert "Chimney Row (rooftops)" in listed
    async with Client(listed.split()[-1]) as gm:
        assert gm.panels == table.gm.panels


def test_a_faulty_file_is_one_line_and_leaves_nothing(tmp_path, saved):
    saved.write_bytes(saved.read_bytes()[:-5])
    result = getaway("import", saved, "--data", tmp_path)
    assert (result.exit_code, result.output) == (
        1,
        "Line 5: the file is cut off here. Export it again. Nothing was imported.\n",
    )
    assert getaway("list", "--data", tmp_path).output == "There are no encounters in this store.\n"


def test_an_unknown_id_leaves_an_older_export_as_it_was(tmp_path, saved):
    before = saved.read_bytes()
    result = getaway("export", "nothing", "--data", tmp_path, "-o", saved)
    assert (result.exit_code, saved.read_bytes()) == (1, before)
    assert 'no encounter "nothing"' in result.output


async def test_the_recap_command_holds_back_what_has_not_aired(server, tmp_path, table):
    server.clock.now = time.time()
    await table.gm.act("set-options", options={"spectator_delay": 3600})
    await table.gm.act("set-secrecy", target="Sweep", secrecy="open")
    done = await asyncio.to_thread(getaway, "recap", table.made.id, "--data", tmp_path / "data")
    assert ("Burglar" in done.stdout, "Sweep" in done.stdout) == (True, False)
