"""A long chase that is small enough to solve with pencil and paper, against its rehearsal."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb, sqrt

import pytest

from getaway_projections.position import Position
from getaway_rules.rehearsal.tally import Tally, rehearse_once
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario.loader import open_encounter
from getaway_server.autopilot import suggest
from tests.support.play import Play

RUNS = 1200
LEADS = ["caught", "narrow", "wide", "escaped"]  # AS-25
POOLS = {"Fox": {"narrow": 7, "wide": 5}, "Hound": {"narrow": 6, "wide": 8}}  # AS-31
DUEL = {
    "title": "Fox and Hound",
    "ruleset": "after-sundown",
    "scene": {"kind": "long-chase", "lead": "narrow"},
    "vehicles": [
        {"name": "Coupe", "side": "quarry", "top_speed": "140 km/h", "driver": "Fox"},
        {"name": "Saloon", "side": "pursuer", "top_speed": "160 km/h", "driver": "Hound"},
    ],
    "characters": [
        {"name": "Fox", "traits": {"intuition": 3, "drive": 4, "stealth": 2}},
        {"name": "Hound", "traits": {"intuition": 4, "drive": 2, "stealth": 4}},
    ],
}


def hits(dice):
    """AS-1: each die hits one time in three."""
    return {n: Fraction(comb(dice, n) * 2 ** (dice - n), 3**dice) for n in range(dice + 1)}


def one_round(plan, lead):
    """Where the lead goes. A plan says who stunts at each lead and how hard; the other matches."""
    at = LEADS.index(lead)
    if plan[lead] is None:
        return {LEADS[at - 1]: Fraction(1)}  # AS-30: the Saloon is faster
    first, threshold = plan[lead]
    second = "Hound" if first == "Fox" else "Fox"
    chances = Counter()
    for (fox, p), (hound, q) in product(*(hits(POOLS[who][lead]).items() for who in POOLS)):
        rolled = {"Fox": fox, "Hound": hound}
        if failed := [who for who in (first, second) if rolled[who] < threshold]:  # AS-28
            chances["caught" if failed[0] == "Fox" else "escaped"] += p * q
        else:  # AS-29
            chances[LEADS[at + (fox > hound) - (fox < hound)]] += p * q
    return chances


def solve(plan):
    """From narrow: the chance of escape, and the mean number of rounds. Two equations each."""
    n, w = Counter(one_round(plan, "narrow")), Counter(one_round(plan, "wide"))
    determinant = (1 - n["narrow"]) * (1 - w["wide"]) - n["wide"] * w["narrow"]
    escape = (n["escaped"] * (1 - w["wide"]) + n["wide"] * w["escaped"]) / determinant
    return escape, (1 - w["wide"] + n["wide"]) / determinant


def following(plan):
    def advise(game, knows, offers):
        by_action = {offer.action: offer for offer in offers}
        if "match" in by_action:
            return by_action["match"], {}
        who, threshold = plan[game.scene.leads["Coupe", "Saloon"]] or (None, None)
        if who == offers[0].actor:
            return by_action["stunt"], {"threshold": threshold}
        return by_action["decline"], {}

    return replace(rulesets()["after-sundown"], advise=advise)


def rehearse():
    position = Position().after(open_encounter(DUEL))
    tally = Tally(position)
    for run in range(RUNS):
        tally.add(rehearse_once(position, 1, run))
    return tally.report()


def agrees(rehearsal, plan):
    """Within three and a half standard errors."""
    escape, rounds = map(float, solve(plan))
    lengths = list(Counter(rehearsal.rounds).elements())
    mean = sum(lengths) / RUNS
    spread = sqrt(sum((length - mean) ** 2 for length in lengths) / RUNS)
    assert set(rehearsal.outcomes) == {"escaped", "caught"}
    error = sqrt(escape * (1 - escape) / RUNS)
    assert rehearsal.shares["escaped"].share == pytest.approx(escape, abs=3.5 * error)
    assert rehearsal.shares["escaped"].margin == pytest.approx(1.96 * error, rel=0.1)
    assert mean == pytest.approx(rounds, abs=3.5 * spread / sqrt(RUNS))


def autopilots_plan(lead):
    play = Play(DUEL | {"scene": {"kind": "long-chase", "lead": lead}}).act("start")
    if threshold := suggest(play.offer_index, "Fox").values.get("threshold"):
        return "Fox", threshold
    threshold = suggest(play.act("decline").offer_index, "Hound").values.get("threshold")
    return threshold and ("Hound", threshold)


def test_the_autopilots_rehearsal_agrees_with_the_exact_solution_for_its_choices():
    agrees(rehearse(), {lead: autopilots_plan(lead) for lead in ("narrow", "wide")})


@pytest.mark.parametrize(
    "plan",
    [
        {"narrow": ("Hound", 1), "wide": ("Hound", 3)},
        {"narrow": ("Fox", 1), "wide": None},
    ],
    ids=["the pursuer stunts", "speed decides at wide"],
)
def test_so_does_one_with_other_choices(plan, monkeypatch):
    monkeypatch.setitem(rulesets(), "after-sundown", following(plan))
    agrees(rehearse(), plan)
