"""Runs one rehearsal, and adds up the results of many."""

from collections import Counter
from math import sqrt
from random import Random
from typing import Final

from msgspec import Struct

from getaway_events.wire.http import Rehearsal, Share
from getaway_projections.position import Position
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import play_out

UNDECIDED: Final = "undecided"
_Z: Final = 1.959964  # for 95%


class Ending(Struct, frozen=True):
    outcome: str
    rounds: int
    fates: dict[str, str]  # by party, for those that left the scene
    wrecked: dict[str, bool]  # by vehicle
    wounds: dict[str, int]  # by actor


def rehearse_once(position: Position, seed: int, run: int) -> Ending:
    """Play one run.

    Its dice depend only on `seed` and `run`, so any worker gets the same result.
    """
    game, rounds = play_out(position, FairDice(Random(f"{seed}/{run}")))
    # Leave out hidden actors, who cannot enter play without a GM.
    cast = [n for n in (*game.vehicles, *game.characters) if not game.hidden(n)]
    return Ending(
        game.scene.outcome or UNDECIDED,
        position.game.initiative.round + rounds,
        game.scene.fates,
        {name: game.vehicles[name].wrecked for name in cast if name in game.vehicles},
        {name: game.actor(name).wounds for name in cast},
    )


class Tally:
    """Adds up runs.

    It sums only integers, so the order in which they arrive makes no difference.
    """

    def __init__(self, position: Position) -> None:
        self.runs = 0
        self._cast = (*position.game.vehicles, *position.game.characters)
        self._outcomes, self._rounds = Counter[str](), Counter[int]()
        self._wrecks, self._wounds = Counter[str](), Counter[str]()
        self._fates = Counter[tuple[str, str]]()

    def add(self, ending: Ending) -> None:
        self.runs += 1
        self._outcomes[ending.outcome] += 1
        self._rounds[ending.rounds] += 1
        self._fates.update(ending.fates.items())
        self._wrecks.update(ending.wrecked)
        self._wounds.update(ending.wounds)

    def report(self) -> Rehearsal:
        outcomes = dict(sorted(self._outcomes.items(), key=lambda row: (-row[1], row[0])))
        return Rehearsal(
            runs=self.runs,
            outcomes=outcomes,
            shares={outcome: share_of(times, self.runs) for outcome, times in outcomes.items()},
            rounds=dict(sorted(self._rounds.items())),
            wrecks=self._means(self._wrecks),
            wounds=self._means(self._wounds),
        )

    def fates(self) -> dict[str, dict[str, float]]:
        """Return, for each party, the share of runs in which it met each fate."""
        fates: dict[str, dict[str, float]] = {name: {} for name in self._cast}
        for (party, fate), times in sorted(self._fates.items(), key=lambda row: (-row[1], row[0])):
            fates[party][fate] = round(times / self.runs, 6)
        return {party: shares for party, shares in fates.items() if shares}

    def _means(self, totals: Counter[str]) -> dict[str, float]:
        return {name: round(totals[name] / self.runs, 6) for name in self._cast if name in totals}


def share_of(times: int, runs: int) -> Share:
    """Return a share with its 95% margin of error.

    The margin covers the Wilson interval, so ten out of ten still has a margin above zero.
    """
    share, pull = times / runs, _Z**2 / runs
    middle = (share + pull / 2) / (1 + pull)
    half = _Z * sqrt((share * (1 - share) + pull / 4) / runs) / (1 + pull)
    return Share(round(share, 6), round(half + abs(middle - share), 6))
