"""Fatigue, Stunned, Entangled and Bound, the Wound Cap and Conviction."""

import pytest

from tests.rules.savage_worlds.firing_line import (
    SMG,
    afoot,
    applied,
    called,
    hurt,
    net,
    results,
    state,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, chase, cruiser, person

TOUGH = {"toughness": 30}


@pytest.mark.parametrize(
    ("fatigue", "wounds", "penalty"), [(1, 0, -1), (2, 0, -2), (1, 2, -3), (2, 3, -5)]
)
def test_sw_27_fatigue_is_on_trait_rolls_and_adds_to_wounds(fatigue, wounds, penalty):
    road = afoot(KNIFE, hero={"fatigue": fatigue, "wounds": wounds})
    assert applied(called(road, "Hero", "vigor")) == net(road) == penalty
    assert applied(road.roll("attack", 6, 2, 1, 1, modifier=-penalty).rolls()[-1]) == 0


def test_sw_27_exhausted_takes_the_place_of_fatigued_and_outlasts_turns():
    road = afoot().give("Hero", "fatigued").give("Hero", "exhausted").next_turn("Hero")
    assert net(road) == -2


def test_sw_27_a_third_level_incapacitates():
    road = chase(car("Pal"), person("Pal", fatigue=3))
    assert "incapacitated" in road.has("Pal")
    assert "Pal" not in road.cards()


def stunned(*faces):
    """Cop was Stunned in Hero's turn, and has made the roll that opens his own."""
    return afoot(PISTOL).give("Cop", "stunned").roll("end-turn", *faces)


def test_sw_28_a_stunned_person_is_prone_distracted_and_vulnerable():
    road = afoot(PISTOL).give("Cop", "stunned")
    assert (road.has("Cop"), net(road)) == ({"stunned", "prone", "distracted", "vulnerable"}, 2)


def test_sw_28_somebody_who_stays_stunned_can_neither_move_nor_act():
    assert stunned(5, 2).actions() == {"end-turn"}


def test_sw_28_distracted_ends_as_usual_but_vulnerable_stays():
    road = stunned(5, 2).end_turn()
    assert road.has("Cop") == {"stunned", "prone", "vulnerable"}
    assert road.roll("end-turn", 3, 2).rolls()[-1].total == 3
    assert road.end_turn().has("Cop") == {"stunned", "prone", "vulnerable"}


def test_sw_28_case_14_a_success_ends_stunned_and_leaves_the_turn_to_act_in():
    road = afoot(cop={"traits": {"vigor": "d10"}}).give("Cop", "stunned").roll("end-turn", 6, 2)
    assert (road.thrown(), road.rolls()[0].total) == ([(10, 6)], 4)
    assert road.has("Cop") == {"prone", "distracted", "vulnerable"}
    assert {"attack", "stand"} <= road.actions()


def test_sw_28_after_a_success_vulnerable_lasts_through_the_following_turn():
    road = stunned(6, 2).next_turn("Cop")
    assert road.has("Cop") == {"prone", "vulnerable"}
    assert road.end_turn().has("Cop") == {"prone"}


def test_sw_28_after_a_raise_vulnerable_ends_with_this_turn():
    road = stunned(8, 2, 2)
    assert "vulnerable" in road.has("Cop")
    assert road.end_turn().has("Cop") == {"prone"}


def test_sw_28_undo_brings_back_a_condition_that_lapsed():
    assert stunned(8, 2, 2).end_turn().undo().has("Cop") == {"prone", "distracted", "vulnerable"}


@pytest.mark.parametrize(
    ("condition", "brings"),
    [("entangled", {"vulnerable"}), ("bound", {"vulnerable", "distracted"})],
)
def test_sw_29_what_a_restraint_brings_lasts_as_long_as_it_does(condition, brings):
    road = afoot().give("Hero", condition).next_turn("Hero").next_turn("Hero")
    assert road.has("Hero") == {condition, *brings}


def test_sw_29_an_entangled_runner_can_attack_but_not_move():
    actions = afoot(PISTOL, lead="medium").give("Hero", "entangled").actions()
    assert {"attack", "break-free", "change-position", "flee", "evade"} & actions == {
        "attack",
        "break-free",
    }


def test_sw_29_a_bound_person_can_break_free_but_not_attack_or_move():
    road = afoot(SMG).act("set-shots", weapon="Hero: SMG", shots=5).give("Hero", "prone")
    physical = {"attack", "reload", "grapple", "stand", "change-position", "break-free"}
    assert physical & road.give("Hero", "bound").actions() == {"break-free"}


def test_sw_29_breaking_free_rolls_athletics_or_strength_at_minus_2():
    road = afoot().give("Hero", "entangled")
    assert [net(road, "break-free", trait=trait) for trait in ("athletics", "strength")] == [0, -2]


@pytest.mark.parametrize(
    ("held", "faces", "left"),
    [
        ("entangled", (3, 2), {"entangled"}),
        ("entangled", (4, 2), set()),
        ("bound", (5, 2), {"bound"}),
        (
            "bound",
            (6, 2),
            {
                "entangled",
            },
        ),
        ("bound", (8, 2, 2), set()),
    ],
)
def test_sw_29_a_success_improves_one_stage_and_a_raise_frees(held, faces, left):
    road = afoot().give("Hero", held).roll("break-free", *faces)
    assert road.has("Hero") & {"entangled", "bound"} == left


@pytest.mark.parametrize(
    ("faces", "held"),
    [
        ((3, 2), set()),
        ((5, 2, 5, 2), set()),
        ((5, 2, 4, 2), {"entangled"}),
        ((7, 2, 3, 2), {"bound"}),
    ],
)
def test_sw_29_a_grapple_is_opposed_athletics_and_a_raise_binds(faces, held):
    road = afoot(hero={"traits": {"athletics": "d10"}}, cop={"traits": {"athletics": "d12"}})
    assert road.roll("grapple", *faces).has("Cop") & {"entangled", "bound"} == held
    assert road.thrown() == [(10, 6), (12, 6)][: len(faces) // 2]


def test_sw_29_a_second_win_binds():
    road = afoot().roll("grapple", 5, 2, 4, 2).next_turn("Hero").roll("grapple", 3, 2, 4, 2)
    assert road.has("Cop") == {"bound", "vulnerable", "distracted"}


def test_sw_29_nobody_out_of_reach_can_be_grappled():
    assert "grapple" not in afoot(lead="short").actions()


@pytest.mark.parametrize(
    ("condition", "driverless"), [("stunned", True), ("bound", True), ("entangled", False)]
)
def test_sw_29_a_stunned_or_bound_driver_leaves_the_vehicle_driverless(condition, driverless):
    road = chase(cruiser("Mate")).give("Cop", condition)
    assert ("Cruiser" in road.cards()) == driverless


def test_sw_29_a_passenger_can_take_the_wheel_from_a_bound_driver():
    road = chase(car("Pal")).until("Pal").dice(3, 3).give("Hero", "bound").act("take-wheel")
    assert road.row("Car").driver == "Pal"


@pytest.mark.parametrize(
    ("options", "after"),
    [
        ({}, (3, {"shaken"})),
        ({"wound_cap": True}, (3, {"shaken"})),
        ({"wound_cap": False}, (6, {"incapacitated"})),
    ],
)
def test_sw_32_case_15_the_wound_cap_cuts_a_hit_to_four_before_the_soak(options, after):
    road = hurt(afoot(cop={"toughness": 5, "bennies": 1}, **options), "Cop", 34).roll("soak", 5, 2)
    assert state(road, "Cop") == after


def test_sw_32_a_soak_takes_the_penalty_of_old_wounds_only():
    road = hurt(afoot(cop={"bennies": 1, "wounds": 1}), "Cop", 14).roll("soak", 5, 2)
    assert (applied(road.rolls()[-1]), road.wounds("Cop")) == (-1, 2)


def convinced(*weapons, hero=None):
    road = afoot(*weapons, hero=hero, cop=TOUGH, conviction=True)
    return road.act("set-conviction", target="Hero", points=2).act("conviction")


def has_conviction(road, name="Hero"):
    return "Conviction" in {effect.name for effect in road.game.actor(name).effects}


def test_sw_33_there_is_no_conviction_unless_it_is_switched_on_and_awarded():
    assert "set-conviction" not in {tool.action for tool in afoot().offers(kind="gm")}
    road = afoot(conviction=True)
    assert "conviction" not in road.actions()
    assert "conviction" in road.act("set-conviction", target="Hero", points=1).actions()
    assert "conviction" not in road.act("set-conviction", target="Hero", points=0).actions()


def test_sw_33_spending_a_point_adds_an_acing_d6_to_every_trait_and_damage_total():
    road = convinced(PISTOL).roll("attack", 2, 3, 2, 1, 1, 6, 3)
    called(road, "Hero", "vigor", 2, 3, 6, 1)
    assert [roll.total for roll in road.rolls()] == [5, 11, 10]
    assert road.game.actor("Hero").counters["Conviction"] == 1


def test_sw_33_conviction_adds_to_each_die_of_a_burst():
    road = convinced(SMG).roll("attack", 2, 3, 2, 2, rof=2)
    assert [roll.total for roll in road.rolls()] == [2, 3]


def test_sw_33_conviction_does_not_save_a_critical_failure():
    assert results(convinced().roll("other", 1, 1, 5)) == ["a Critical Failure"]


def test_sw_33_it_ends_as_the_spenders_next_turn_starts_and_undo_brings_it_back():
    road = convinced().end_turn()
    assert has_conviction(road)
    assert not has_conviction(road.end_turn())
    assert has_conviction(road.undo())


@pytest.mark.parametrize("turns", [0, 2])
def test_sw_33_spent_out_of_turn_it_also_ends_as_the_next_turn_starts(turns):
    road = afoot(conviction=True).act("set-conviction", target="Cop", points=1)
    for _ in range(turns):
        road.end_turn()
    assert has_conviction(road.act("conviction", "Cop"), "Cop")
    assert not has_conviction(road.end_turn(), "Cop")


def test_sw_33_a_benny_extends_it_for_one_round():
    road = convinced(hero={"bennies": 1}).end_turn().end_turn().act("extend-conviction")
    assert (has_conviction(road.end_turn()), road.bennies("Hero")) == (True, 0)
    assert not has_conviction(road.end_turn())


def test_sw_33_declining_to_extend_it_costs_nothing():
    road = convinced(hero={"bennies": 1}).end_turn().end_turn().act("decline")
    assert (has_conviction(road), road.bennies("Hero")) == (False, 1)


PLAYER = {"player": True, "bennies": 2}


def test_sw_32_the_label_of_a_damage_roll_counts_no_wounds_past_the_cap():
    road = afoot(PISTOL, hero=PLAYER).roll("attack", 4, 2).roll("keep", 6, 6, 6, 6, 5, 5)
    assert road.offer("keep").label == "Keep 34: 4 Wounds"


def test_sw_29_an_entangled_person_cannot_stand_since_that_is_moving():
    assert "stand" not in afoot().give("Hero", "prone").give("Hero", "entangled").actions()


@pytest.mark.parametrize("action", ["test", "support"])
def test_sw_29_a_bound_person_has_no_physical_action_but_breaking_free(action):
    road = afoot(others=[person("Pal", side="quarry")]).give("Hero", "bound")
    offered = road.choices(action, "skill") if action in road.actions() else []
    assert not {"fighting", "shooting", "athletics"} & set(offered)


def test_sw_27_setting_wounds_does_not_wake_somebody_whom_fatigue_has_felled():
    road = chase(car("Pal"), person("Pal", fatigue=3, wounds=1)).wound("Pal", 0)
    assert "incapacitated" in road.has("Pal")
