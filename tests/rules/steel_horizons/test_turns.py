import pytest

from getaway_events.cast import ConditionLost
from getaway_rules.steps import ForbiddenError, StaleError
from tests.rules.steel_horizons.road import car, chase, cruiser, person, vehicle
from tests.support.play import player


@pytest.mark.parametrize(("actions", "penalty"), [(1, 0), (2, -2), (3, -4)])
def test_sh_8_each_action_of_a_multi_action_takes_the_penalty(actions, penalty):
    road = chase().roll("other", 3, 2, actions=actions)
    for _ in range(actions - 1):
        road.roll("other", 3, 2)
    assert [roll.total for roll in road.rolls()] == [3 + penalty] * actions
    assert "other" not in road.actions()
    assert road.offer("end-turn").usual


def test_sh_8_a_multi_action_costs_nothing_when_resisting():
    road = chase().act("evade", actions=2).end_turn().roll("board", 5, 2, 5, 2)
    assert road.rolls()[-1].modifiers == ()


def test_sh_9_distracted_is_two_less_and_vulnerable_two_more_for_the_other():
    road = chase().give("Hero", "distracted").give("Cop", "vulnerable")
    assert road.modifiers("test") == {"Distracted": -2, "Vulnerable target": 2}
    assert road.modifiers("ram") == {"Distracted": -2, "Vulnerable target": 2}


@pytest.mark.parametrize("condition", ["distracted", "vulnerable"])
def test_sh_9_a_condition_ends_with_the_victims_next_turn(condition):
    road = chase().give("Cop", condition).end_turn()
    assert road.has("Cop") == {condition}
    assert road.end_turn().has("Cop") == set()


def test_sh_9_a_condition_gained_in_ones_own_turn_lasts_through_the_next():
    road = chase().give("Hero", "distracted").next_turn("Hero")
    assert road.has("Hero") == {"distracted"}
    assert road.end_turn().has("Hero") == set()


@pytest.mark.parametrize(("face", "recovers"), [(3, False), (4, True)])
def test_sh_9_the_shaken_roll_spirit_as_their_turn_starts_or_have_only_free_actions(face, recovers):
    road = chase(person("Cop", {"spirit": "d10"})).give("Cop", "shaken").dice(face, 2).end_turn()
    assert road.thrown() == [(10, 6)]
    assert (road.has("Cop") == set()) == recovers
    assert (road.actions() != {"let-go", "give-up", "end-turn"}) == recovers


@pytest.mark.parametrize(
    ("faces", "bonus"), [((3, 2), 0), ((4, 2), 1), ((8, 2, 7), 2), ((1, 1), -2)]
)
def test_sh_10_support_modifies_the_allys_first_roll_of_that_trait(faces, bonus):
    road = chase(car("Pal"), cards=["2S", "AS", "3S"]).roll(
        "support", *faces, target="Hero", trait="agility"
    )
    road.until("Hero").roll("other", 3, 2, actions=2, trait="agility").roll(
        "other", 3, 2, trait="agility"
    )
    assert [roll.total for roll in road.rolls()[-2:]] == [1 + bonus, 1]


def test_sh_10_support_adds_four_at_most():
    road = chase(car("A", "B", "C"), cards=["2S", "AS", "KS", "QS", "3S"])
    for _ in "ABC":
        road.roll("support", 8, 2, 1, target="Hero").end_turn()
    assert road.until("Hero").modifiers("change-position") == {"Support": 4}


@pytest.mark.parametrize(
    ("theirs", "gained"), [(7, set()), (4, {"vulnerable"}), (3, {"vulnerable", "shaken"})]
)
def test_sh_10_a_test_is_opposed_by_the_linked_attribute(theirs, gained):
    road = chase(person("Hero", {"taunt": "d8"}), person("Cop", {"smarts": "d12"}))
    road.roll("test", 7, 2, theirs, 2, skill="taunt", effect="vulnerable")
    assert (road.thrown(), road.has("Cop")) == ([(8, 6), (12, 6)], gained)


def test_sh_10_any_other_action_is_a_roll_that_the_gm_interprets():
    road = chase(person("Hero", {"spellcasting": "d10"})).roll("other", 9, 2, trait="spellcasting")
    assert road.story().endswith("Hero's attempt: a success with a raise.")


def test_undo_brings_back_a_condition_a_benny_and_a_once_a_turn_action():
    road = chase(person("Cop", bennies=1), lead="short").give("Cop", "distracted").end_turn()
    road.roll("change-position", 2, 2).roll("reroll", 7, 2).end_turn()
    assert (road.has("Cop"), road.bennies("Cop"), road.lead()) == (set(), 0, "close")
    road.undo().undo()
    assert (road.has("Cop"), road.bennies("Cop"), road.lead()) == ({"distracted"}, 1, "short")
    assert "change-position" in road.actions("Cop")


def test_undo_takes_back_an_action_together_with_its_complication():
    road = chase().roll("change-position", 5, 1).roll("complication", 3, 3).undo()
    assert (road.lead(), road.has("Hero")) == ("close", set())
    assert "change-position" in road.actions("Hero")


def test_only_its_own_player_ends_a_turn_and_it_ends_once():
    road = chase(car("Pal"))
    end = road.offer("end-turn")
    with pytest.raises(ForbiddenError):
        road.take(end, viewer=player("Pal"))
    road.take(end, viewer=player("Hero"))
    with pytest.raises(StaleError):
        road.take(end)
    assert road.up == "Pal"


def test_wrecking_the_last_car_on_its_own_turn_repeats_and_skips_nothing():
    road = (
        chase(cruiser(), vehicle("Van", "pursuer", "Last")).until("Last").give("Hero", "distracted")
    )
    road.wound("Van", 4)
    assert (road.game.initiative.round, road.has("Hero")) == (2, {"distracted"})
    assert [road.up, road.end_turn().up] == ["Hero", "Cop"]
    assert len(road.events(ConditionLost)) == 1


@pytest.mark.parametrize(("card", "order"), [("Joker", ["Late", "Last"]), ("2C", ["Last", "Late"])])
def test_a_pursuer_who_arrives_in_mid_round_gets_one_turn(card, order):
    road = chase(cruiser("Last")).until("Cop").give("Cop", "distracted")
    road.lots(card).act("add-character", character=person("Late", side="pursuer"))
    assert [road.up, road.end_turn().up, road.end_turn().up] == ["Cop", *order]
    assert (road.has("Cop"), road.end_turn().game.initiative.round) == ({"distracted"}, 2)


def test_a_car_that_is_wrecked_and_mended_in_one_round_gets_no_second_turn():
    road = chase(vehicle("Van", "pursuer", "First"), cards=["2S", "AS", "KS"]).end_turn()
    road.wound("Van", 4).wound("Van", 0)
    assert [road.up, road.end_turn().up, road.end_turn().game.initiative.round] == [
        "Cop",
        "Hero",
        2,
    ]
    assert "First" in road.cards()
