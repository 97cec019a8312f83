"""Getaway beside its peers: `python -m benchmarks [ROW ...]`. Exits with 1 on a missed target."""

import argparse
import asyncio
import os
import platform
import resource
import sys
from functools import partial

import uvloop

from benchmarks import history, neighbours, rehearsal, report, rooftops, scaling, spectators, tables

ROWS = {
    "spectators-1000": partial(spectators.fan_out, 1000),
    "spectators-5000": partial(spectators.fan_out, 5000),
    "same-game": rooftops.same_game,
    "commands": tables.commands,
    "latency": tables.latency,
    "idle": spectators.idle,
    "large-cast": scaling.large_cast,
    "actors": scaling.actors,
    "tables": scaling.tables,
    "tables-paced": scaling.tables_at_a_pace,
    "log": scaling.log,
    "opening": scaling.opening,
    "neighbours": neighbours.neighbours,
    "history-redis": history.on_redis,
    "history-sqlite": history.on_sqlite,
    "rehearsal": rehearsal.rehearse,
}
_PATIENCE = 300  # seconds for one run of a row


async def _bounded(row, repeats):
    async with asyncio.timeout(_PATIENCE * repeats):
        await row(repeats)


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; 3 by default")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}. The rows are {', '.join(ROWS)}.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    for row in options.rows or ROWS:
        uvloop.run(_bounded(ROWS[row], options.repeats))
    if report.misses:
        sys.exit(f"\nMissed: {'; '.join(report.misses)}")


main()
