"""The special abilities of SW-34."""

import pytest

from tests.rules.savage_worlds.firing_line import (
    FLAMER,
    LAUNCHER,
    afoot,
    applied,
    called,
    drive_by,
    hurt,
    net,
    state,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, person


def facing(*abilities, weapon=PISTOL, scene=None, **keys):
    return afoot(weapon, cop={"abilities": list(abilities), **keys}, **(scene or {}))


def test_sw_34_trial_26_a_resilient_extra_stays_up_with_one_wound():
    road = hurt(facing("Resilient", wild_card=False, toughness=8), "Cop", 12)
    assert state(road, "Cop") == (1, {"shaken"})


@pytest.mark.parametrize(
    ("ability", "keys", "bears"),
    [
        ("Resilient", {"wild_card": False}, 1),
        ("Very Resilient", {"wild_card": False}, 2),
        ("Resilient", {"wild_card": False, "size": 4}, 2),
        ("Very Resilient", {}, 3),
    ],
)
def test_sw_34_the_wounds_that_a_resilient_extra_bears(ability, keys, bears):
    assert "incapacitated" not in hurt(facing(ability, **keys), "Cop", 6 + 4 * bears).has("Cop")
    assert "incapacitated" in hurt(facing(ability, **keys), "Cop", 10 + 4 * bears).has("Cop")


def test_sw_34_case_17_a_hardy_and_resilient_extra_who_is_shaken():
    road = facing("Hardy", "Resilient", wild_card=False, toughness=7).give("Cop", "shaken")
    assert state(hurt(road, "Cop", 9), "Cop") == (0, {"shaken"})
    assert state(hurt(road, "Cop", 11), "Cop") == (1, {"shaken"})
    assert "incapacitated" in hurt(road, "Cop", 11).has("Cop")


@pytest.mark.parametrize(("ability", "bonus"), [("Undead", 2), ("Construct", 2), ("Elemental", 0)])
def test_sw_34_the_undead_and_constructs_have_plus_2_to_recover_from_shaken_only(ability, bonus):
    road = facing(ability).give("Cop", "shaken").roll("end-turn", 3, 2)
    assert (applied(road.rolls()[0]), applied(called(road, "Cop", "spirit"))) == (bonus, 0)
    assert applied(facing(ability).give("Cop", "stunned").roll("end-turn", 3, 2).rolls()[0]) == -2


@pytest.mark.parametrize("ability", ["Undead", "Construct", "Elemental"])
def test_sw_34_one_point_of_wound_penalties_is_ignored_and_none_of_fatigue(ability):
    road = facing(ability, fatigue=1)
    rolls = [called(road.wound("Cop", wounds), "Cop", "agility") for wounds in range(4)]
    assert [applied(roll) for roll in rolls] == [-1, -1, -2, -3]


@pytest.mark.parametrize(
    ("abilities", "bonus"),
    [
        (["Undead"], 0),
        (["Construct"], 0),
        (["Elemental"], 0),
        (["Undead", "Construct"], 0),
        (["Undead", "Weakness (Head)"], 4),
        (["Weakness (Head)"], 4),
    ],
)
def test_sw_34_a_head_shot_adds_nothing_without_vitals_unless_the_head_is_a_weakness(
    abilities, bonus
):
    road = facing(*abilities).roll("attack", 4, 2, 1, 1, called_shot="head", modifier=4)
    assert applied(road.rolls()[-1]) == bonus
    assert applied(facing(*abilities).roll("attack", 4, 2, 1, 1).rolls()[-1]) == 0


def test_sw_34_toughness_as_printed_already_includes_being_undead():
    assert hurt(facing("Undead", toughness=7), "Cop", 1).rolls()[0].target == 7


def test_sw_34_the_fearless_are_immune_to_intimidation_but_not_to_taunts():
    road = facing("Fearless")
    assert road.preview("test", skill="intimidation").odds.success == pytest.approx(0, abs=1e-9)
    assert road.roll("test", 3, 5, skill="intimidation", modifier=10).has("Cop") == set()
    road = facing("Fearless").roll("test", 3, 5, 3, 2, skill="taunt", modifier=2)
    assert road.has("Cop") == {"distracted"}


def test_sw_34_the_unstoppable_take_one_wound_a_hit_at_most():
    assert state(hurt(facing("Unstoppable"), "Cop", 18), "Cop") == (1, {"shaken"})


@pytest.mark.parametrize(("damage", "wounds"), [(18, 1), (10, 0)])
def test_sw_34_unstoppable_counts_after_the_soak(damage, wounds):
    road = hurt(facing("Unstoppable", bennies=1), "Cop", damage).roll("soak", 4, 2)
    assert road.wounds("Cop") == wounds


def test_sw_34_an_attacker_with_a_joker_stops_the_unstoppable():
    road = facing("Unstoppable", scene={"cards": ["Joker"]})
    assert road.dice(2, 2, 6, 5, 1).act("attack").pass_questions().wounds("Cop") == 2


@pytest.mark.parametrize(
    ("ability", "weapon", "harmed"),
    [
        ("Ethereal", PISTOL, False),
        ("Ethereal", FLAMER, False),
        ("Ethereal", KNIFE | {"deals": "magic"}, True),
        ("Ethereal", PISTOL | {"deals": "Magic, fire"}, True),
        ("Swarm", PISTOL, False),
        ("Swarm", KNIFE, False),
        ("Swarm", KNIFE | {"deals": "blunt"}, True),
        ("Swarm", FLAMER, True),
        ("Swarm", LAUNCHER, True),
    ],
)
def test_sw_34_what_harms_the_ethereal_and_a_swarm(ability, weapon, harmed):
    road = facing(ability, weapon=weapon).dice(6, 2, 3, 3, 3).act("attack")
    if weapon is LAUNCHER:
        road.act("concede", Hero=False)
    assert bool(road.has("Cop")) == harmed


@pytest.mark.parametrize(
    ("ability", "change"),
    [
        ("Environmental Weakness (Fire)", 4),
        ("Environmental Resistance (fire)", -4),
        ("Environmental Weakness (Cold)", 0),
    ],
)
def test_sw_34_an_environmental_weakness_or_resistance_is_4_damage_of_its_kind(ability, change):
    road = facing(ability, weapon=FLAMER, toughness=30).roll("attack", 4, 2, 3, 3, 3)
    hurt(hurt(road, "Cop", 9, deals="Fire"), "Cop", 9)
    assert [roll.total for roll in road.rolls()[1:]] == [9 + change, 9 + change, 9]


@pytest.mark.parametrize(
    ("faces", "left"), [((6, 2), 3), ((7, 2), 2), ((8, 2, 3), 1), ((8, 2, 8, 7), 1)]
)
def test_sw_34_fast_regeneration_heals_one_wound_or_two_as_each_turn_starts(faces, left):
    assert facing("Fast Regeneration", wounds=3).roll("end-turn", *faces).wounds("Cop") == left


def test_sw_34_fast_regeneration_never_heals_below_no_wounds():
    road = facing("Fast Regeneration", wounds=1).roll("end-turn", 8, 2, 7).next_turn("Cop")
    assert (road.wounds("Cop"), len(road.rolls())) == (0, 1)


@pytest.mark.parametrize(
    ("ability", "penalties"),
    [("Low Light Vision", [0, 0, 0, -6]), ("Infravision", [0, -1, -2, -3])],
)
def test_sw_34_seeing_in_poor_light(ability, penalties):
    road = afoot(PISTOL, hero={"abilities": [ability]})
    lights = ("normal", "dim", "dark", "pitch-dark")
    assert [net(road.act("set-light", light=light)) for light in lights] == penalties


def test_sw_34_resistance_counts_when_a_crew_result_carries_the_damage_to_an_occupant():
    cop = person("Cop", abilities=["Environmental Resistance (fire)"])
    road = hurt(drive_by(crew=[cop]), "Cruiser", 15, 3, 3, 4, 5, deals="fire")
    assert road.wounds("Cop") == 1
