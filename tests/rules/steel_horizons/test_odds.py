from random import Random

import icepool
import pytest

from getaway_events.dice import Resolved
from getaway_rules.engine.free_rolls import read_request
from getaway_rules.engine.randomness import FairDice
from getaway_rules.steps import RefusedError
from getaway_rules.systems.savage_worlds.odds import Dice, against_defender, against_target
from tests.rules.steel_horizons.road import car, chase, person

CRITICAL = -1000


def dice(sides, wild, modifier):
    return Dice(sides, 6 if wild else 0, modifier)


def totals(sides, wild, modifier):
    """An independent model of a trait roll."""
    trait = icepool.d(sides).explode(depth=12)
    other = icepool.d(6).explode(depth=12) if wild else icepool.d(6)

    def total(one, two):
        return CRITICAL if one == two == 1 else (max(one, two) if wild else one) + modifier

    return icepool.map(total, trait, other)


@pytest.mark.parametrize(
    ("roll", "percent"),
    [("s4", 62.5), ("s6", 75), ("s8", 81.25), ("s10", 85), ("S12", 87.5), ("s4 - 2", 32.29)],
)
def test_sh_2_a_wild_cards_chance_of_four(roll, percent):
    assert read_request(roll).notation.odds(None).success * 100 == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
def test_the_odds_of_a_trait_roll_agree_with_icepool(sides, wild):
    plain = totals(sides, wild, 0)
    for modifier in range(-6, 7):
        for target in (2, 4, 7, 13):
            odds = against_target(dice(sides, wild, modifier), target)
            needed = target - modifier
            assert odds.success == pytest.approx(plain.probability(">=", needed), abs=1e-7)
            assert odds.raised == pytest.approx(plain.probability(">=", needed + 4), abs=1e-7)
            assert odds.critical_failure == pytest.approx(plain.probability(CRITICAL))


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [((8, True, 1), (6, False, 0)), ((4, False, -2), (12, True, 2)), ((6, True, 4), (4, True, 6))],
)
def test_the_odds_of_an_opposed_roll_agree_with_icepool(mine, theirs):
    def degree(actor, defender):
        if actor < 4 or defender >= actor:
            return 0
        return 2 if actor - (1 + theirs[2] if defender == CRITICAL else defender) >= 4 else 1

    degrees = icepool.map(degree, totals(*mine), totals(*theirs))
    odds = against_defender(dice(*mine), dice(*theirs))
    assert odds.success == pytest.approx(degrees.probability(">=", 1), abs=1e-6)
    assert odds.raised == pytest.approx(degrees.probability(2), abs=1e-6)


@pytest.mark.parametrize("action", ["change-position", "board"])
def test_the_odds_on_an_offer_agree_with_rolling_it(action):
    road, randomness, runs = (
        chase(car(handling=-1), person("Cop", wild_card=False)),
        FairDice(Random(1)),
        1000,
    )
    offer = next(offer for offer in road.offer_index.plays.values() if offer.action == action)
    events = (
        event for _ in range(runs) for event in road.offer_index.engine.play(offer, {}, randomness)
    )
    results = [event.result for event in events if isinstance(event, Resolved) and event.success]
    odds = road.offer(action).preview.odds
    assert len(results) / runs == pytest.approx(odds.success, abs=0.04)
    assert sum("raise" in text for text in results) / runs == pytest.approx(odds.raised, abs=0.04)


@pytest.mark.parametrize(("roll", "cause"), [("s7", "not 7"), ("e6+5000", "A modifier runs")])
def test_impossible_shorthand_is_refused_with_its_cause(roll, cause):
    with pytest.raises(RefusedError, match=cause):
        read_request(roll)
