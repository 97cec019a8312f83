"""The ruleset as a whole: its manual, its sheets, and its way into a fight and back."""

import re
from pathlib import Path
from random import Random

import pytest

from getaway_server.catalogue import examples, rulebooks
from tests.rules.steel_horizons.road import KNIFE, person
from tests.rules.swade.table import Table, chase, runner
from tests.support.play import Play
from tests.support.random_play import (
    SEEDS,
    check_offers,
    correct_at_random,
    example,
    play_at_random,
    turn_time_at_random,
)

HERE = Path(__file__).parent
RULES = set(map(str, range(1, 21)))


def test_each_rule_is_in_the_manual_and_is_cited_by_a_test():
    manual = (HERE.parents[2] / "docs" / "rules" / "swade-chase.md").read_text("utf-8")
    tests = "".join(file.read_text("utf-8") for file in HERE.glob("test_*.py"))
    assert set(re.findall(r"^\*\*CH-(\d+)\*\*", manual, re.MULTILINE)) == RULES
    assert set(re.findall(r"def test_ch_(\d+)_", tests)) == RULES
    assert rulebooks()["swade"].credit.split(". This")[0] in " ".join(manual.split())


@pytest.mark.parametrize("name", ["ring-road", "dry-gulch", "river-pirates"])
def test_a_steel_horizons_cast_and_lead_work_unchanged(name):
    there = examples()[name]
    here = Table(there | {"ruleset": "swade", "options": {}})
    assert (here.game.characters, here.game.vehicles) == (
        Play(there).game.characters,
        Play(there).game.vehicles,
    )
    assert "Round 1" in here.start().story()


def test_a_lead_can_be_a_range_band():
    assert [chase(lead=lead).place("Car") for lead in ("close", " Medium", "4")] == [1, 3, 5]


def test_a_chase_turns_into_a_fight_and_back_with_one_card_for_one_band():
    table = chase(finish=12, increment=25).wound("Hero", 1).act("evade").act("start-fight")
    assert table.game.scene.leads["Hero", "Cop"] == "medium"
    table.act("start-chase")
    assert [table.place(party) for party in ("Cruiser", "Car")] == [1, 3]
    assert (table.wounds("Hero"), table.has("Car")) == (1, set())
    assert (len(table.row_of_cards), all(table.row_of_cards)) == (9, True)
    assert [fact.text for fact in table.panels().chase.facts] == ['25"', "card 12"]


def test_the_row_reaches_everybody_who_comes_from_a_fight():
    table = chase(runner(), runner("Cop", "pursuer"), lead=0).act("start-fight")
    table.act("set-lead", quarry="Hero", pursuer="Cop", lead="long").act("start-chase")
    assert (table.place("Cop"), table.place("Hero"), len(table.row_of_cards)) == (1, 4, 9)


def test_a_fight_has_no_complication_no_running_penalty_and_no_roll_to_keep_control():
    table = chase(person("Hero", weapons=[KNIFE]), lead=0).lots("7C", "2D").act("start-fight")
    assert "running" not in table.modifiers("attack")
    assert table.act("deal-damage", target="Cruiser", damage=11).thrown() == []


def test_a_runner_who_leaves_a_melee_draws_a_free_attack():
    table = chase(runner(), runner("Cop", "pursuer"), lead=0)
    table.act("set-engaged", target="Hero", foe="Cop").dice(4, 2, 2, 2).act("change-position")
    assert [roll.what.split()[0] for roll in table.pass_questions().rolls()] == [
        "Athletics",
        "Fighting",
    ]
    assert (table.place("Hero"), table.game.scene.engaged) == (2, ())


@pytest.mark.parametrize("kinds", [("mount", "wagon"), ("boat", "bicycle")])
def test_a_race_of_any_kinds_has_no_dead_end_and_everybody_stays_on_the_row(kinds):
    for seed in SEEDS:
        scenario = example("night-deposit", seed) | {"scene": {"kind": "race", "round_limit": 3}}
        for vehicle, kind in zip(scenario["vehicles"], kinds, strict=False):
            vehicle["kind"] = kind
        play, random = Play(scenario, seed), Random(seed)
        for _ in range(100):
            check_offers(play)
            scene = play.game.scene
            if scene.track.style == "cards":
                assert all(1 <= at <= len(scene.track.labels) for at in scene.places.values())
            moves = [correct_at_random, turn_time_at_random, play_at_random]
            random.choices(moves, [1, 0.5, 9 * bool(play.offers())])[0](play, random)
