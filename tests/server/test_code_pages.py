"""Every subcommand writes UTF-8 to a pipe, to which Windows gives an old code page."""

import asyncio
import json

import pytest
from typer.testing import CliRunner

from getaway_server.catalogue import examples
from getaway_server.cli import app

POLISH = "Pościg w Łodzi"
SCENARIO = examples()["ring-road"] | {"title": POLISH}


def written(*arguments):
    """Return all the output, read as UTF-8, of a command whose streams began as cp1252."""
    runner = CliRunner(charset="cp1252")
    result = runner.invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return (result.stdout_bytes + result.stderr_bytes).decode()


def test_a_scenario_is_checked_and_simulated(tmp_path):
    (file := tmp_path / "row.json").write_text(json.dumps(SCENARIO))
    assert written("check", file).startswith(f"{POLISH} is ready to play")
    assert POLISH in written("simulate", file, "--runs", 1)


async def test_an_encounter_is_listed_told_exported_and_imported(server, tmp_path):
    made, data = await server.create(SCENARIO), ("--data", tmp_path / "data")
    for command in (["list"], ["list", "--json"], ["recap", made.id], ["export", made.id]):
        output = await asyncio.to_thread(written, *command, *data)
        assert POLISH in output
    (file := tmp_path / "log.jsonl").write_text(output, encoding="utf-8")
    assert POLISH in await asyncio.to_thread(written, "import", file, *data)


@pytest.mark.parametrize(
    "command", [["check"], ["odds", "s8"], ["sheet", "--ruleset", "steel-horizons"]], ids=" ".join
)
def test_a_message_quotes_what_was_typed(command):
    assert POLISH in written(*command, POLISH)
