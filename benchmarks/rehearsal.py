"""`getaway simulate` on the first release's two main examples, now and as that release ran it."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from benchmarks import report

_ROOT = Path(__file__).parents[1]
_FIRST_RELEASE = "39d3541"
_LAYERS = "events", "projections", "rules", "server", "clients"
_TARGETS = {"ring-road": 1.5, "harbour-road": None}  # times as fast as the first release
_RUNS = 1000
_CPU = "CPU seconds"


@contextmanager
def _first_release():
    """A folder with its source, from the checkout's history."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", _FIRST_RELEASE, *_LAYERS], cwd=_ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        yield Path(folder)


async def _simulate(name, source):
    """What it took, in all of its processes, and the outcomes."""
    file = _ROOT / "tests" / "samples" / "format-1" / f"{name}.toml"
    command = "-m", "getaway_server", "simulate", file, f"--runs={_RUNS}", "--seed=1", "--json"
    path = os.pathsep.join(str(source / layer) for layer in _LAYERS)
    cpu, began = _children_cpu(), perf_counter()
    process = await asyncio.create_subprocess_exec(
        *map(str, (sys.executable, *command)),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path},
    )
    outcomes = json.loads((await process.communicate())[0])["outcomes"]
    assert sum(outcomes.values()) == _RUNS
    return {"seconds": perf_counter() - began, _CPU: _children_cpu() - cpu}, outcomes


def _children_cpu():
    times = os.times()
    return times.children_user + times.children_system


async def rehearse(repeats):
    with _first_release() as released:
        for name, least in _TARGETS.items():
            report.heading(f"Rehearsing {name}: {_RUNS:,} runs")
            runs, outcomes = {"The first release": [], "Now": []}, []
            for _ in range(repeats):
                runs["The first release"].append((await _simulate(name, released))[0])
                figures, ended = await _simulate(name, _ROOT)
                runs["Now"].append(figures)
                outcomes.append(ended)
            assert outcomes.count(outcomes[0]) == repeats, f"one seed, and these: {outcomes}"
            report.table(runs)
            ratios = report.ratios(runs, *runs, _CPU)
            report.target(f"times as fast as the first release, on {name}", ratios, least=least)
