"""Rehearsals in real worker processes: the command, and the routes."""

import asyncio
import json
import multiprocessing
import subprocess
from importlib.resources import files

import pytest
from typer.testing import CliRunner

from getaway_clients import Client, GetawayError
from getaway_projections.position import Position
from getaway_rules.rehearsal.tally import Tally, rehearse_once
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples
from getaway_server.cli import app
from getaway_server.rehearsal.queue import MAX_RUNS, BusyError, RehearsalQueue
from getaway_server.rehearsal.workers import WorkerLostError, endings
from tests.support.servers import ServerProcess

RING_ROAD = files("getaway_rules.rulesets.steel_horizons") / "examples" / "ring-road.toml"


def opening(name):
    return Position().after(open_encounter(examples()[name]))


def simulate(*arguments):
    return CliRunner().invoke(app, ["simulate", *map(str, arguments)])


async def until(condition):
    async with asyncio.timeout(60):
        while not (value := condition()):
            await asyncio.sleep(0.02)
    return value


def test_a_seed_gives_the_same_result_however_many_workers_share_it():
    position = opening("ring-road")
    tally = Tally(position)
    for run in range(7):
        tally.add(rehearse_once(position, 42, run))
    done = simulate(RING_ROAD, "--runs", 7, "--seed", 42, "--workers", 2, "--json")
    printed, alone = json.loads(done.stdout), tally.report()
    assert (printed["runs"], printed["seed"], done.stderr) == (7, 42, "")
    assert (printed["outcomes"], printed["wounds"]) == (alone.outcomes, alone.wounds)


def test_the_command_draws_a_chart():
    printed = simulate(RING_ROAD, "--runs", 1, "--seed", 1).stdout
    assert printed.startswith("Ring Road: 1 run, seed 1\n")
    assert "100.0% ± 79.3" in printed


def test_a_faulty_file_is_named_with_its_cause(tmp_path):
    (file := tmp_path / "bad.toml").write_text('title = "Only a title"')
    done = simulate(file)
    assert (done.exit_code, done.stdout) == (1, "")
    assert '"ruleset" is missing' in done.stderr


def test_a_worker_that_is_killed_ends_the_rehearsal_with_an_error():
    played = endings(opening("harbour-road"), 10**6, 0, workers=1)
    next(played)
    (worker,) = multiprocessing.active_children()
    worker.kill()
    with pytest.raises(WorkerLostError):
        list(played)


async def test_the_host_rehearses_a_scenario_and_the_gm_the_live_position(server):
    async with server.host() as host:
        assert sum((await host.rehearse(examples()["harbour-road"], runs=9)).outcomes.values()) == 9
    async with Client((await server.create("harbour-road")).links["gm"]) as gm:
        await gm.act("end-scene", outcome="mixed")
        assert (await gm.rehearse(runs=1)).outcomes == {"mixed": 1}
        with pytest.raises(GetawayError, match=f"between 1 and {MAX_RUNS}"):
            await gm.rehearse(runs=MAX_RUNS + 1)


async def test_nobody_else_may_rehearse(server):
    created = await server.create("harbour-road")
    async with server.http(created.tokens["player"]) as http:
        assert (await http.post(f"/api/encounters/{created.id}/rehearse")).status_code == 403
        assert (await http.post("/api/scenarios/rehearse")).status_code == 401


async def test_a_full_queue_refuses_and_giving_up_ends_the_workers():
    rehearsals, position = RehearsalQueue(seconds=600, places=2), opening("ring-road")
    queued = [asyncio.create_task(rehearsals.rehearse(position, MAX_RUNS, 0)) for _ in range(2)]
    await until(multiprocessing.active_children)
    with pytest.raises(BusyError):
        await rehearsals.rehearse(position, 1, 0)
    for task in queued:
        task.cancel()
    await until(lambda: not multiprocessing.active_children())
    assert rehearsals.free == 2


async def test_a_rehearsal_with_no_run_done_in_time_says_so():
    with pytest.raises(RefusedError, match="Not one run ended"):
        await RehearsalQueue(seconds=0).rehearse(opening("ring-road"), MAX_RUNS, 0)


def test_the_runs_that_are_done_count_when_time_is_up():
    done = []
    done.extend(endings(opening("harbour-road"), 10**6, 0, 1, should_stop=lambda: len(done) >= 5))
    assert len(done) == 5
    assert not multiprocessing.active_children()


def running(pids):
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, check=True)
    rows = map(str.split, listed.stdout.decode().splitlines())
    return {
        int(pid)
        for pid, parent, state in rows
        if {int(pid), int(parent)} & pids and state[0] != "Z"
    }


async def test_play_goes_on_during_a_rehearsal_and_kill_9_leaves_no_worker(tmp_path):
    with ServerProcess("--data", tmp_path) as server:
        async with Client((await server.create("ring-road")).links["gm"]) as gm:
            rehearsing = asyncio.create_task(gm.rehearse(runs=MAX_RUNS))
            # The server, Python's resource tracker, and at least one worker.
            await until(lambda: len(running({server.process.pid})) > 2)
            await gm.act("start")
            assert not rehearsing.done()
            family = running({server.process.pid})
            server.kill()
            await until(lambda: not running(family))
            with pytest.raises(GetawayError):
                await rehearsing
