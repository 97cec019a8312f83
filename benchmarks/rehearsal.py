"""`getaway simulate` on the two main examples, as a GM would run it."""

import asyncio
import json
import os
import sys
from importlib.resources import files
from time import perf_counter

from benchmarks import report

_EXAMPLES = {"ring-road": "steel_horizons", "harbour-road": "after_sundown"}
_RUNS = 1000


async def _simulate(name):
    """What it took, in all of its processes, and the outcomes."""
    file = files(f"getaway_rules.rulesets.{_EXAMPLES[name]}") / "examples" / f"{name}.toml"
    command = "-m", "getaway_server", "simulate", file, f"--runs={_RUNS}", "--seed=1", "--json"
    cpu, began = _children_cpu(), perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, *map(str, command), stdout=asyncio.subprocess.PIPE
    )
    outcomes = json.loads((await process.communicate())[0])["outcomes"]
    assert sum(outcomes.values()) == _RUNS
    return {"seconds": perf_counter() - began, "CPU seconds": _children_cpu() - cpu}, outcomes


def _children_cpu():
    times = os.times()
    return times.children_user + times.children_system


async def rehearse(repeats):
    report.heading(f"Rehearsal: {_RUNS:,} runs")
    runs = {}
    for name in _EXAMPLES:
        runs[name], outcomes = zip(*[await _simulate(name) for _ in range(repeats)], strict=True)
        assert outcomes.count(outcomes[0]) == repeats, f"one seed, and these results: {outcomes}"
    report.table(runs)
