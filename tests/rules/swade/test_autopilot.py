import os
from random import Random

import pytest

from getaway_projections.position import Position
from getaway_rules.engine.autopilot import choose
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import play_out
from getaway_rules.rulesets.swade import RULESET
from getaway_rules.scenario.loader import open_encounter
from getaway_server.catalogue import examples
from tests.rules.steel_horizons.road import PISTOL, car, cruiser, person
from tests.rules.swade.table import chase, race, swade
from tests.support.duels import escapes

RUNS = int(os.environ.get("GETAWAY_RUNS", "30"))
EXAMPLES = [name for name, example in examples().items() if example["ruleset"] == "swade"]


def test_it_clearly_beats_random_choice_from_either_side():
    cast = [person(name, bennies=1, weapons=[PISTOL]) for name in ("Hero", "Cop")]
    cast.append(cruiser(top_speed="130 mph", toughness=12))  # which evens the chase
    duel = swade(cast, {"kind": "chase"})
    shares = {side: escapes(duel, side, RUNS) for side in (None, "quarry", "pursuer")}
    print(shares)
    assert shares["quarry"] < shares[None] - 0.2
    assert shares["pursuer"] > shares[None] + 0.2


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_plays_every_example_to_an_outcome(name):
    start = Position().after(open_encounter(examples()[name]))
    assert all(play_out(start, FairDice(Random(seed)))[0].scene.outcome for seed in range(3))


def advice(table):
    offer, values = choose(RULESET, table.game, table.offer_index.engine.plays, table.up)
    return offer.action, values


def test_it_presses_on_unless_the_move_can_lead_to_a_better_action():
    assert advice(race()) == ("change-position", {"as_action": True})
    assert advice(chase(lead=1).until("Cop")) == ("change-position", {})
    table = chase(lead=3)
    assert advice(table) == ("change-position", {})
    assert advice(table.roll("change-position", 4, 2)) == ("evade", {})
    assert advice(table.act("evade")) == ("flee", {})


def test_it_holds_steady_for_a_gunner_and_drops_back_to_a_quarry_that_it_has_passed():
    table = chase(car("Pal"), person("Pal", weapons=[PISTOL]))
    assert advice(table.roll("change-position", 2, 2, as_action=True)) == ("hold-steady", {})
    assert advice(table.put("Cruiser", 6).until("Cop")) == ("drop-back", {})


@pytest.mark.parametrize("lead", [0, 2, 5])
def test_masked_sheets_do_not_change_its_advice(lead):
    def against(die, **keys):
        hero = person("Hero", {"driving": die, "fighting": die, "smarts": die}, secrecy="masked")
        cast = hero, car(secrecy="masked", **keys), person("Cop", weapons=[PISTOL])
        table = chase(*cast, lead=lead).until("Cop")
        return advice(table), advice(table.act("evade"))

    assert against("d4", toughness=2) == against("d12+9", top_speed="900 mph")
