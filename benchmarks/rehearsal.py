"""Times `getaway simulate` on the two main examples, as a GM would run it.

python benchmarks/rehearsal.py [--runs 1000] [--repeats 3]
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import time
from importlib.resources import files

EXAMPLES = {"ring-road": "steel_horizons", "harbour-road": "after_sundown"}


def simulate(name: str, runs: int) -> tuple[float, float, dict[str, int]]:
    """Seconds on the clock, seconds of CPU in all of its processes, and the outcomes."""
    file = files(f"getaway_rules.rulesets.{EXAMPLES[name]}") / "examples" / f"{name}.toml"
    command = ["simulate", str(file), "--runs", str(runs), "--seed", "1", "--json"]
    cpu, began = _children_cpu(), time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-m", "getaway_server", *command])
    return time.perf_counter() - began, _children_cpu() - cpu, json.loads(printed)["outcomes"]


def _children_cpu() -> float:
    times = os.times()  # Windows gives 0 for both
    return times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in EXAMPLES:
        tries = [simulate(name, options.runs) for _ in range(options.repeats)]
        clock, cpu, outcomes = zip(*tries, strict=True)
        if any(other != outcomes[0] for other in outcomes):
            sys.exit(f"{name}: the same seed gave different results: {outcomes}")
        print(
            f"{name}: {options.runs} runs in {statistics.median(clock):.1f} s "
            f"({min(clock):.1f} to {max(clock):.1f}), {statistics.median(cpu):.1f} s of CPU, "
            f"{outcomes[0]}"
        )


if __name__ == "__main__":
    main()
