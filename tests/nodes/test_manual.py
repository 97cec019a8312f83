"""The page on running Getaway says what the code does."""

import re
from pathlib import Path

import typer
from prometheus_client import generate_latest

from getaway_events.wire import commands
from getaway_rules import notation
from getaway_rules.scenario import sections
from getaway_server.access import rate_limits
from getaway_server.cli import app
from getaway_server.history import copies, logfile
from getaway_server.room import seating
from getaway_server.sockets import handshake
from getaway_server.transport import http_protocol, ws_reader, ws_writer

PAGE = (Path(__file__).parents[2] / "docs" / "running.md").read_text(encoding="utf-8")
KIB, MIB = 1024, 1024**2


def test_it_has_every_option_with_its_variable():
    options = typer.main.get_command(app).commands["serve"].params
    listed = re.findall(r"^\| `(--[\w-]+)` \| `(\w+)`", PAGE, re.MULTILINE)
    assert listed == [(option.opts[0], option.envvar) for option in options]


def test_it_has_every_metric():
    exposed = re.findall(r"# TYPE (getaway_\w+)", generate_latest().decode())
    assert set(re.findall(r"`(getaway_\w+)`", PAGE)) == set(exposed)


def test_it_has_the_limits_as_they_are():
    section = PAGE.partition("## Limits")[2].partition("\n## ")[0]
    rows = re.findall(r"^\|[^|]+\| (\d[^|]*)\|", section, re.MULTILINE)
    stated = [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", " ".join(rows))]
    assert stated == [
        *(ws_reader.MAX_FRAME / KIB, ws_reader.MAX_NON_MESSAGES, handshake.HELLO_SECONDS),
        ws_writer.MAX_BACKLOG / MIB,
        *(number for rate in rate_limits.RATES.values() for number in rate),
        *(
            rate_limits.REFUSALS,
            http_protocol.MAX_HEADERS / KIB,
            http_protocol.MAX_PIPELINE,
            http_protocol.MAX_TINY_CHUNKS,
        ),
        *(http_protocol.TIMEOUT, http_protocol.MIN_PROGRESS / KIB),
        *(size / MIB for size in (sections.MAX_SCENARIO, logfile.MAX_IMPORT, logfile.MAX_LINE)),
        *(logfile.MAX_NESTING, commands.MAX_NAME, commands.MAX_TEXT),
        *(notation.MAX_DICE, notation.MAX_SIDES, notation.MAX_RESULTS, notation.MAX_LENGTH),
        sections.MAX_ACTORS,
        *(seating.MAX_SEATS, rate_limits.NEWCOMERS, copies.MAX_FORKS),
    ]
