"""The GM's tool that deals damage, and the GM's corrections in the middle of an action."""

import pytest

from getaway_rules.steps import ForbiddenError, RefusedError
from tests.rules.savage_worlds.firing_line import (
    GRENADE,
    HERO,
    SMG,
    afoot,
    drive_by,
    hurt,
    runner,
    shots,
    state,
)
from tests.rules.steel_horizons.road import PISTOL, person

LEAVING = [("remove", {}), ("set-secrecy", {"secrecy": "hidden"})]


def is_waiting(road):
    return bool(road.timeline.head.position.open)


@pytest.mark.parametrize(
    ("damage", "after"), [(5, (0, set())), (6, (0, {"shaken"})), (14, (2, {"shaken"}))]
)
def test_sh_12_fixed_damage_is_compared_with_toughness_and_hurts_one_target(damage, after):
    road = hurt(drive_by(crew=[person("Mate")]), "Mate", damage)
    assert [state(road, name) for name in ("Mate", "Cop", "Cruiser")] == [after, *[(0, set())] * 2]


def test_sh_11_the_gms_damage_dice_ace_and_take_a_bonus():
    road = hurt(afoot(), "Cop", 2, 6, 1, 3, dice="2d6+1")
    assert (road.rolls()[0].total, road.wounds("Cop")) == (13, 1)


@pytest.mark.parametrize(
    ("values", "toughness"),
    [
        ({"ap": 1}, 7),
        ({"ap": 5}, 6),
        ({"obstacle": 2}, 10),
        ({"obstacle": 4}, 12),
        ({"obstacle": 8}, 16),
        ({"obstacle": 4, "ap": 5}, 7),
    ],
)
def test_sw_8_an_obstacle_is_armor_and_ap_cancels_only_armor(values, toughness):
    road = afoot(cop={"toughness": 8, "armor": 2})
    assert hurt(road, "Cop", toughness - 1, **values).has("Cop") == set()
    assert hurt(road, "Cop", toughness, **values).has("Cop") == {"shaken"}


def test_sh_32_the_gms_damage_to_a_vehicle_rolls_its_tables():
    road = hurt(drive_by(), "Cruiser", 15, 3, 3, 1, 2)
    assert (road.wounds("Cruiser"), road.row("Cruiser").handling) == (1, -1)
    assert road.has("Cop") == {"distracted"}


def test_sh_12_the_victim_of_the_gms_damage_can_soak_it():
    road = hurt(afoot(hero={"player": True, "bennies": 1}), "Hero", 10)
    assert [offer.action for offer in road.offers(HERO)] == ["soak", "decline"]
    assert state(road.roll("soak", 4, 2), "Hero") == (0, set())


def test_the_gms_damage_can_be_undone():
    assert state(hurt(afoot(), "Cop", 14).undo(), "Cop") == (0, set())


@pytest.mark.parametrize("dice", ["", "lots", "2d7", "str+d4", "99d6", "-3", "2d6+"])
def test_damage_that_cannot_be_rolled_is_refused(dice):
    with pytest.raises(RefusedError):
        afoot().act("deal-damage", target="Cop", dice=dice)


def test_sh_29_the_gm_cannot_deal_damage_to_a_horse():
    assert sorted(drive_by(ride={"kind": "mount"}).choices("deal-damage", "target")) == [
        "Cop",
        "Hero",
    ]


@pytest.mark.parametrize("tool", ["deal-damage", "set-light", "set-shots", "set-conviction"])
def test_the_cores_tools_are_not_for_players(tool):
    road = afoot(SMG, hero={"player": True}, conviction=True)
    with pytest.raises(ForbiddenError):
        road.take(road.offer(tool), viewer=HERO)


@pytest.mark.parametrize(("tool", "values"), LEAVING)
@pytest.mark.parametrize("who", ["Pal", "Mate"])
def test_an_attack_ends_if_its_attacker_or_target_leaves_during_a_reroll(who, tool, values):
    pal = person("Pal", side="quarry", weapons=[PISTOL], bennies=1)
    road = afoot(others=[pal, runner("Mate")]).until("Pal").roll("attack", 5, 2, target="Mate")
    road.act(tool, target=who, **values)
    assert (is_waiting(road), road.thrown("damage")) == (False, [])


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_sw_18_the_first_target_is_still_hit_if_the_second_leaves(tool, values):
    road = afoot(SMG, hero={"bennies": 1}, others=[runner("Mate")])
    road.roll("attack", 7, 7, 2, target_2="Mate", rof=2)
    road.act(tool, target="Mate", **values).roll("keep", 3, 3).pass_questions()
    assert (len(road.thrown("damage")), road.has("Cop")) == (1, {"shaken"})


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_sw_18_the_same_holds_while_real_dice_are_in_the_hand(tool, values):
    road = afoot(SMG, others=[runner("Mate")], dice="typed")
    road.act("attack", target_2="Mate", rof=2)
    road.act(tool, target="Mate", **values).act("dice", faces=[7, 7, 2]).act("dice", faces=[3, 3])
    assert (is_waiting(road), road.has("Cop")) == (False, {"shaken"})


def test_an_attack_goes_on_with_a_weapon_that_the_gm_takes_off_the_sheet_meanwhile():
    road = afoot(SMG, hero={"bennies": 1}).roll("attack", 5, 2)
    road.act("edit-character", target="Hero", character={"weapons": []})
    assert road.roll("keep", 3, 3).pass_questions().has("Cop") == {"shaken"}


def test_damage_meets_the_toughness_that_the_gm_corrects_meanwhile():
    road = afoot(PISTOL, hero={"bennies": 1}).roll("attack", 5, 2).roll("keep", 5, 5)
    road.act("edit-character", target="Cop", character={"toughness": 11}).act("keep")
    assert state(road, "Cop") == (0, set())


def test_sw_18_undoing_an_open_attack_gives_its_shots_back():
    road = afoot(SMG, hero={"bennies": 1}).roll("attack", 2, 2).act("keep").next_turn("Hero")
    road.roll("attack", 2, 2, 2, rof=2).undo()
    assert (shots(road), is_waiting(road)) == (29, False)


def test_a_soak_rolls_the_vigor_that_the_gm_corrects_meanwhile():
    road = hurt(afoot(cop={"bennies": 1}), "Cop", 10)
    road.act("edit-character", target="Cop", character={"traits": {"vigor": "d12"}})
    assert (road.roll("soak", 11, 2).thrown(), road.wounds("Cop")) == ([(12, 6)], 0)


def test_a_soak_is_no_longer_offered_once_the_gm_takes_the_benny_away():
    road = hurt(afoot(cop={"bennies": 1}), "Cop", 10).act("set-points", target="Cop", points=0)
    assert [offer.action for offer in road.offers()] == ["decline"]
    assert road.act("decline").wounds("Cop") == 1


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_a_soak_is_withdrawn_if_its_victim_leaves(tool, values):
    road = hurt(afoot(others=[runner("Mate", bennies=1)]), "Mate", 10)
    road.act(tool, target="Mate", **values)
    assert (is_waiting(road), road.up) == (False, "Hero")


def blasted(**mate):
    """A grenade has hit the Cruiser, and the GM is asked who is caught."""
    crew = [person("Mate", **mate), person("Rookie")]
    return drive_by(GRENADE, crew=crew).roll("attack", 4, 2, target="Cop")


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_sw_23_somebody_who_leaves_comes_off_the_list_of_victims(tool, values):
    road = blasted().act(tool, target="Mate", **values)
    assert "Mate" not in road.offer("concede").label
    road.roll("concede", *[2] * 9)
    assert (road.has("Cop"), road.has("Rookie")) == ({"shaken"}, {"shaken"})


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_sw_23_a_later_victim_who_leaves_during_a_soak_is_passed_over(tool, values):
    road = blasted(bennies=1).roll("concede", 1, 1, 1, 4, 3, 3).act(tool, target="Rookie", **values)
    road.roll("decline", 1, 1, 1)
    assert (road.wounds("Mate"), road.rolls()[-1].what.split()[2]) == (1, "Cruiser")
