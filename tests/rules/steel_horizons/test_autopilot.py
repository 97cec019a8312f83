from random import Random

import pytest

from getaway_projections.position import Position
from getaway_rules.engine.autopilot import choose
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import play_out
from getaway_rules.rulesets.steel_horizons import RULESET
from getaway_rules.scenario.loader import open_encounter
from getaway_server.catalogue import examples
from tests.rules.steel_horizons.road import PISTOL, car, chase, cruiser, person, scenario
from tests.support import duels

RUNS = 40


def escapes(random_side):
    """One side may choose at random, short of giving up. A better Cruiser evens the chase."""
    cast = [person(name, bennies=1, weapons=[PISTOL]) for name in ("Hero", "Cop")]
    cast.append(cruiser(top_speed="130 mph", toughness=12))
    return duels.escapes(scenario(cast, {"kind": "chase"}, {}), random_side, RUNS)


def test_it_clearly_beats_random_choice_from_either_side():
    against_itself = escapes(None)
    assert escapes("quarry") < against_itself - 0.2
    assert escapes("pursuer") > against_itself + 0.2


@pytest.mark.parametrize("name", ["ring-road", "salt-flat-sprint", "dry-gulch", "river-pirates"])
def test_it_plays_every_example_to_an_outcome(name):
    start = Position().after(open_encounter(examples()[name]))
    assert all(play_out(start, FairDice(Random(seed)))[0].scene.outcome for seed in range(5))


def advice(road):
    offer, values = choose(RULESET, road.game, road.offer_index.engine.plays, road.up)
    return offer.action, values


@pytest.mark.parametrize("lead", ["close", "medium", "extreme"])
def test_masked_sheets_do_not_change_its_advice(lead):
    def against(die, **keys):
        hero = person("Hero", {"driving": die, "fighting": die, "smarts": die}, secrecy="masked")
        cast = hero, car(secrecy="masked", **keys), cruiser("Pal"), person("Pal", weapons=[PISTOL])
        road = chase(*cast, lead=lead)
        return advice(road.until("Cop")), advice(road.until("Pal"))

    assert against("d4", size=12, toughness=2) == against("d12+9", size=0, top_speed="900 mph")


def test_it_takes_the_wheel_and_rerolls_a_failure_but_not_a_success():
    assert advice(chase(car("Pal")).wound("Hero", 4)) == ("take-wheel", {})
    for face, action in ((3, "reroll"), (4, "keep")):
        assert (
            advice(chase(person("Hero", bennies=1)).roll("change-position", face, 2))[0] == action
        )
