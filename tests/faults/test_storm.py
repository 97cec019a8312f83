import sys

import pytest
from msgspec.structs import replace

from getaway_events.wire.messages import Snapshot
from getaway_server.catalogue import examples
from tests.faults.history import History, Screen, check
from tests.faults.rig import NODE_FAULTS, REPLICA_FAULTS, STORE_FAULTS
from tests.faults.storm import storm
from tests.support.play import Play

EVERY_FAULT = {*NODE_FAULTS, *STORE_FAULTS, *REPLICA_FAULTS}


def kinds(breaches):
    return {breach.partition(":")[0] for breach in breaches}


async def test_no_fault_loses_repeats_or_misshows_a_command(tmp_path):
    sizes = {"faults": len(EVERY_FAULT), "commands": 300, "tables": 2}
    report = await storm(tmp_path, set_up="sentinel", seed=1, **sizes)
    assert (report.breaches, set(report.faults)) == ([], EVERY_FAULT)


async def test_the_checker_catches_faults_that_are_planted_in_the_nodes(tmp_path):
    program = sys.executable, "-m", "tests.faults.planted"
    report = await storm(
        tmp_path, set_up="one", seed=1, faults=0, commands=150, tables=1, program=program
    )
    assert kinds(report.breaches) >= {"lost", "repeated", "denied", "misled"}
    # A crash can mislead a viewer too, so check that the dropped frames are what was caught.
    assert "crashed" not in kinds(report.breaches)
    assert any("a spectator was told other lines" in breach for breach in report.breaches)


@pytest.mark.parametrize(
    ("kind", "tamper"),
    [
        (None, lambda history, log: history.sent.add("unanswered")),
        ("moved", lambda history, log: history.acknowledged["2"].add(3)),
        ("invented", lambda history, log: history.sent.remove("3")),
        (
            "diverged",
            lambda history, log: log.append(replace(log[-1], seq=4, id="late", events=())),
        ),
        ("broken", lambda history, log: log.pop(1)),
    ],
)
def test_the_checker_catches_a_history_that_is_tampered_with(kind, tamper):
    play = Play(examples()["ring-road"]).act("start").pass_once()
    log = [play.timeline[seq].commit for seq in (1, 2, 3)]
    history = History(sent={"2", "3", "late"}, screens=[screen := Screen("gm")])
    history.acknowledged["2"].add(2)
    screen.note(Snapshot(seq=3, panels=play.panels(), journal=()))
    tamper(history, log)
    assert kinds(check(history, log)) == {kind} - {None}
