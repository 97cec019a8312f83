"""Trait rolls: modifiers, several dice, Support, a player's own modifier, real dice."""

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from getaway_rules.systems.savage_worlds.traits import trait_die
from tests.rules.savage_worlds.firing_line import (
    HERO,
    SMG,
    afoot,
    applied,
    called,
    hurt,
    net,
    results,
    riding,
    runner,
    shots,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, chase, person

BRACED = SMG | {"rof": 6, "shots": 100, "notes": ["bipod"]}
TOUGH = {"toughness": 30}


@pytest.mark.parametrize(
    ("die", "faces", "total"),
    [("d8+2", (5, 2), 7), ("d8+2", (2, 5), 7), ("d8-1", (5, 2), 4), ("d8-1", (2, 5), 4)],
)
def test_sw_1_a_traits_modifier_counts_whichever_die_is_kept(die, faces, total):
    assert called(afoot(hero={"traits": {"notice": die}}), "Hero", "notice", *faces).total == total


def test_sw_1_case_1_a_larger_wild_die_aces_on_its_own_top_face():
    road = afoot(hero={"traits": {"notice": "d8-1"}, "wild_dice": {"notice": "d10"}})
    assert called(road, "Hero", "notice", 5, 10, 2).total == 11
    assert (road.thrown(), results(road)) == ([(8, 10), (10,)], ["a success with a raise"])


def test_sw_1_a_wild_die_is_for_its_own_trait_and_may_be_smaller():
    road = afoot(hero={"wild_dice": {"spirit": "d4"}})
    called(road, "Hero", "spirit")
    called(road, "Hero", "vigor")
    assert road.thrown() == [(8, 4), (8, 6)]


def test_sw_1_a_skill_of_any_name_can_be_rolled():
    road = afoot(hero={"traits": {"Lion Taming": "d10+1"}})
    assert road.roll("other", 4, 2, trait="lion taming").rolls()[0].total == 5


@pytest.mark.parametrize(
    ("die", "steps", "stepped"),
    [
        ("d4", 1, "d6"),
        ("d6", 3, "d12"),
        ("d12", 1, "d12+1"),
        ("d10", 3, "d12+2"),
        ("d12+2", -1, "d12+1"),
        ("d12+1", -2, "d10"),
        ("d4", -1, "d4"),
        ("d6", -3, "d4"),
        ("d8+2", 1, "d10+2"),
    ],
)
def test_sw_1_die_steps_run_past_d12_and_never_below_d4(die, steps, stepped):
    assert str(trait_die(die).stepped(steps)) == stepped


def test_sw_2_case_9_one_wild_die_replaces_the_lowest_and_each_die_is_judged_alone():
    road = afoot(SMG, cop=TOUGH).roll("attack", 7, 5, 2, 6, 4, *[1] * 5, rof=3)
    assert [roll.total for roll in road.rolls()[:3]] == [5, 3, 8]
    assert results(road) == ["a success", "a failure", "a success with a raise"]
    assert road.thrown() == [(8, 8, 8, 6), (6,), (6, 6), (6, 6, 6)]
    assert shots(road) == 20


@pytest.mark.parametrize(("faces", "totals"), [((3, 3, 2), [3, 3]), ((2, 2, 3), [3, 2])])
def test_sw_2_the_wild_die_replaces_one_die_at_most_and_never_a_better_one(faces, totals):
    assert [r.total for r in afoot(BRACED).roll("attack", *faces, rof=2).rolls()] == totals


def test_sw_2_each_die_takes_every_modifier():
    road = afoot(SMG, lead="medium").wound("Hero", 1).roll("attack", 7, 6, 5, 2, rof=3)
    assert [roll.total for roll in road.rolls()] == [2, 1, 0]


def test_sw_2_an_extra_rolls_no_wild_die_with_several_dice():
    road = afoot(SMG, hero={"wild_card": False}).roll("attack", 2, 3, 4, rof=3)
    assert road.thrown() == [(8, 8, 8)]


@pytest.mark.parametrize(
    ("faces", "critical"),
    [
        ((1, 3, 1), True),
        ((1, 1, 2), False),
        ((3, 3, 1), False),
        ((1, 3, 3, 1), False),
        ((1, 1, 3, 1), True),
        ((1, 1, 1, 2), False),
        ((1, 1, 3, 3, 1), True),
        ((1, 3, 3, 3, 1), False),
    ],
)
def test_sw_2_a_critical_failure_needs_most_dice_on_1_and_the_wild_die_among_them(faces, critical):
    road = afoot(BRACED).roll("attack", *faces, rof=len(faces) - 1)
    assert set(results(road)) == {"a Critical Failure" if critical else "a failure"}


def test_sw_2_a_critical_failure_spoils_even_a_die_that_would_hit():
    road = afoot(BRACED, hero={"bennies": 1}).roll("attack", 1, 7, 1, rof=2)
    assert road.thrown("damage") == []
    assert "reroll" not in {offer.action for offer in road.offers()}


def test_sw_2_a_benny_rerolls_all_the_dice_and_spends_no_more_shots():
    road = afoot(SMG, hero={"bennies": 1}, cop=TOUGH).roll("attack", 2, 2, 2, 2, rof=3)
    road.roll("reroll", 6, 3, 3, 2, 1, 1)
    assert road.thrown() == [(8, 8, 8, 6), (8, 8, 8, 6), (6, 6)]
    assert (shots(road), road.bennies("Hero")) == (20, 0)


def test_sw_2_the_first_throw_stands_if_the_reroll_is_worse():
    road = afoot(SMG, hero={"bennies": 1}, cop=TOUGH).roll("attack", 6, 2, 2, rof=2)
    assert results(road.roll("reroll", 3, 3, 3, 1, 1)) == ["a success", "a failure"]


def test_sw_3_no_other_roll_uses_a_modifier_up():
    road = afoot(PISTOL, cop=TOUGH).act("add-modifier", target="Hero", value=4, rolls="damage")
    assert applied(called(road, "Hero", "spirit")) == 0
    road.roll("attack", 4, 2, 1, 1)
    assert [applied(roll) for roll in road.rolls()] == [0, 0, 4]


@pytest.mark.parametrize(("handling", "sum_"), [(1, 1), (0, 0), (-1, 0), (-2, 0), (-3, -1)])
def test_sw_3_ignoring_2_points_cancels_penalties_and_gives_no_bonus(handling, sum_):
    road = chase(car(handling=handling), person("Hero", edges=["Ace"]))
    assert net(road, "change-position") == sum_


def test_sw_3_a_free_reroll_comes_once_a_roll_and_the_best_total_stands():
    road = afoot(hero={"traits": {"persuasion": "d8"}, "edges": ["Charismatic"], "bennies": 1})
    road.roll("other", 5, 2, trait="persuasion").roll("reroll", 2, 2)
    assert road.bennies("Hero") == 1
    road.roll("reroll", 3, 2)
    assert (road.bennies("Hero"), results(road)) == (0, ["a success"])


def test_sw_3_a_critical_failure_gets_no_free_reroll():
    road = afoot(hero={"traits": {"persuasion": "d8"}, "edges": ["Charismatic"]})
    assert results(road.roll("other", 1, 1, trait="persuasion")) == ["a Critical Failure"]


def test_sw_3_a_turn_allows_one_limited_action():
    road = afoot(KNIFE, hero={"edges": ["Frenzy", "Sweep"]})
    assert "sweep" in road.actions()
    road.roll("attack", 2, 2, 2, actions=2)
    assert "sweep" not in road.actions()
    road.roll("attack", 2, 2).next_turn("Hero").roll("attack", 2, 2, 2)
    assert road.thrown() == [(8, 8, 6), (8, 6), (8, 8, 6)]


def test_sw_3_a_free_action_takes_no_multi_action_penalty():
    road = afoot(KNIFE).give("Hero", "berserk").roll("other", 2, 2, actions=2)
    assert "Multi-Action" in road.modifiers("other")
    assert "Multi-Action" not in road.modifiers("calm-down")


def supported(*faces, trait="shooting", **pal):
    """Hero has Supported Pal, and is still up."""
    cast = car("Pal"), person("Pal", weapons=[SMG], **pal), runner("Cop", **TOUGH)
    return chase(*cast).roll("support", *faces, target="Pal", trait=trait, skill="athletics")


def test_sw_4_case_2_support_for_shooting_passes_over_a_recovery_roll():
    road = supported(8, 2, 1).give("Pal", "shaken").roll("end-turn", 4, 2).roll("attack", 2, 2)
    helped, recovery, shot = road.rolls()
    assert (helped.total, recovery.modifiers) == (9, ())
    assert {m.name: m.value for m in shot.modifiers}["Support"] == 2


@pytest.mark.parametrize(
    ("faces", "bonus"), [((3, 2), 0), ((4, 2), 1), ((8, 2, 7), 2), ((1, 1), -2)]
)
def test_sw_4_support_goes_to_the_first_roll_of_its_trait_only(faces, bonus):
    road = supported(*faces, trait="spirit").pass_questions()
    rolls = [called(road, "Pal", trait) for trait in ("vigor", "spirit", "spirit")]
    assert [applied(roll) for roll in rolls] == [0, bonus, 0]


def test_sw_4_support_for_shooting_does_not_land_on_a_soak():
    road = hurt(supported(4, 2, bennies=1), "Pal", 10).roll("soak", 4, 2)
    assert applied(road.rolls()[-1]) == 0
    assert road.end_turn().modifiers("attack")["Support"] == 1


def test_sw_4_support_for_strength_does_not_add_to_damage():
    road = supported(4, 2, trait="strength").end_turn()
    assert road.roll("attack", 7, 2, 3, weapon="Unarmed", modifier=2).rolls()[-1].total == 3


def test_sw_4_unused_support_lapses_when_the_allys_next_turn_ends():
    road = supported(4, 2).end_turn()
    assert "Support" in road.modifiers("attack")
    assert applied(called(road.end_turn(), "Pal", "shooting")) == 0


def test_sw_4_support_for_an_ally_who_has_acted_waits_for_the_next_round():
    road = riding().roll("support", 4, 2, target="Hero", trait="driving").next_turn("Hero")
    assert road.modifiers("change-position")["Support"] == 1


def test_sw_4_support_lasts_while_the_ally_is_on_hold():
    road = supported(4, 2).end_turn().act("hold").end_turn().act("resume").end_turn()
    assert (road.up, road.modifiers("attack")["Support"]) == ("Pal", 1)


def test_sw_4_support_reaches_every_die_of_the_roll_and_its_reroll():
    road = supported(4, 2, bennies=1).end_turn().roll("attack", 2, 2, 2, rof=2)
    assert [applied(roll) for roll in road.roll("reroll", 3, 3, 2).rolls()[1:]] == [-3] * 4


def test_sw_4_undo_brings_back_support_that_lapsed_or_was_used():
    road = supported(4, 2).end_turn()
    assert road.end_turn().undo().modifiers("attack")["Support"] == 1
    assert road.roll("attack", 2, 2).undo().modifiers("attack")["Support"] == 1


def test_trial_18_three_bennies_on_one_roll_leave_its_modifiers_the_same():
    road = supported(4, 2, bennies=3).act("add-modifier", target="Pal", name="Dust", value=-1)
    road.end_turn().roll("attack", 2, 2, modifier=1, reason="Braced", called_shot="limb")
    for _ in range(3):
        road.roll("reroll", 3, 2)
    first, *rerolls = (roll.modifiers for roll in road.rolls()[1:])
    assert {"Support", "Dust", "Braced"} <= {modifier.name for modifier in first}
    assert (rerolls, road.bennies("Pal")) == ([first] * 3, 0)


def test_trial_18_a_reroll_that_is_refused_costs_no_benny():
    road = afoot(PISTOL, hero={"bennies": 3}).roll("attack", 2, 2)
    with pytest.raises(RefusedError):
        road.act("reroll", modifier=4)
    assert (road.bennies("Hero"), len(road.rolls())) == (3, 1)


@pytest.mark.parametrize("secrecy", ["open", "masked"])
def test_a_players_own_modifier_and_its_reason_are_for_everybody_to_see(secrecy):
    road = afoot(PISTOL, hero={"player": True, "secrecy": secrecy}, cop=TOUGH).dice(2, 2, 1, 1)
    road.take(road.offer("attack"), {"modifier": 2, "reason": "High ground"}, HERO)
    assert [roll.total for roll in road.rolls()] == [4, 2]
    assert "+2 (High ground)" in road.story(SPECTATOR)


@pytest.mark.parametrize("action", ["attack", "other", "test", "change-position", "grapple"])
def test_a_players_own_modifier_is_in_the_odds_of_one_action_only(action):
    road = afoot(PISTOL, hero={"player": True})
    assert road.modifiers(action, modifier=-3, reason="Mud")["Mud"] == -3
    road.roll(action, 2, 2, modifier=-3, reason="Mud", actions=2)
    assert "Mud" not in road.modifiers("other")


@pytest.mark.parametrize("modifier", [21, -21, 1.5, "lots"])
def test_an_own_modifier_that_is_no_small_whole_number_is_refused(modifier):
    with pytest.raises(RefusedError):
        afoot(PISTOL).act("attack", modifier=modifier)


def test_sw_2_real_dice_are_asked_for_together_with_the_wild_die_last():
    road = afoot(SMG, hero={"wild_dice": {"shooting": "d10"}}, dice="typed").act("attack", rof=3)
    assert road.offer("dice").dice == (8, 8, 8, 10)
    assert road.act("dice", faces=[8, 5, 2, 10]).offer("dice").dice == (8, 10)
    road.act("dice", faces=[1, 4])
    assert [roll.total for roll in road.rolls()] == [7, 3, 12]
    assert road.offer("dice").dice == (6, 6)
    assert road.act("dice", faces=[1, 1]).offer("dice").dice == (6, 6, 6)


@pytest.mark.parametrize("faces", [[7, 5], [7, 5, 2], [7, 5, 2, 8], [7, 5, 2, 3, 3]])
def test_sw_2_real_dice_that_do_not_fit_the_burst_are_refused(faces):
    road = afoot(SMG, dice="typed").act("attack", rof=3)
    with pytest.raises(RefusedError):
        road.act("dice", faces=faces)
    assert (road.offer("dice").dice, road.rolls()) == ((8, 8, 8, 6), [])


def test_the_label_of_a_reroll_follows_the_toughness_that_the_gm_corrects_meanwhile():
    road = afoot(PISTOL, hero={"bennies": 1}).roll("attack", 5, 2).roll("keep", 5, 5)
    road.act("edit-character", target="Cop", character={"toughness": 11})
    assert road.offer("keep").label == "Keep 10: no harm"


def test_sw_2_real_dice_of_a_frenzy_still_hit_the_first_target_if_the_second_has_been_removed():
    road = afoot(KNIFE, hero={"edges": ["Frenzy"]}, others=[runner("Mate")], dice="typed")
    road.act("attack", target_2="Mate").act("remove", target="Mate")
    assert road.act("dice", faces=[7, 7, 2]).act("dice", faces=[3, 3]).has("Cop") == {"shaken"}
