"""Scale, cover, light, Prone, Called Shots, Aim and Wild Attack."""

import pytest

from getaway_projections.viewer import SPECTATOR
from tests.rules.savage_worlds.firing_line import (
    GRENADE,
    SHOTGUN,
    afoot,
    applied,
    called,
    drive_by,
    hurt,
    net,
    riding,
    runner,
    state,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, chase, cruiser, person

TOUGH = {"toughness": 30}


@pytest.mark.parametrize(
    ("size", "scale"),
    [
        (-4, -6),
        (-3, -4),
        (-2, -2),
        (-1, 0),
        (3, 0),
        (4, 2),
        (7, 2),
        (8, 4),
        (11, 4),
        (12, 6),
        (20, 6),
    ],
)
def test_sw_7_trial_24_the_whole_scale_table(size, scale):
    assert net(afoot(PISTOL, cop={"size": size})) == scale
    assert net(afoot(KNIFE, hero={"size": size})) == -scale


@pytest.mark.parametrize(("mine", "theirs", "scale"), [(0, -3, -4), (-3, 8, 8)])
def test_sw_7_case_3_scale_is_the_targets_less_the_attackers(mine, theirs, scale):
    assert afoot(PISTOL, hero={"size": mine}, cop={"size": theirs}).modifiers("attack") == {
        "Scale": scale
    }


@pytest.mark.parametrize(("wild_card", "usual"), [(True, 3), (False, 0)])
@pytest.mark.parametrize(
    ("size", "extra"), [(-4, 0), (3, 0), (4, 1), (7, 1), (8, 2), (11, 2), (12, 3)]
)
def test_sw_7_large_creatures_bear_extra_wounds_even_extras(size, extra, wild_card, usual):
    road = afoot(cop={"size": size, "wild_card": wild_card}).wound("Cop", usual + extra)
    assert "incapacitated" not in road.has("Cop")
    assert "incapacitated" in hurt(road, "Cop", 10, heavy=True).has("Cop")


def test_sw_7_the_wound_penalty_still_stops_at_3():
    assert applied(called(afoot(cop={"size": 8}).wound("Cop", 5), "Cop", "spirit")) == -3


def test_sw_7_a_huge_vehicle_bears_no_more_wounds_than_another():
    assert drive_by(ride={"size": 12}).wound("Cruiser", 4).row("Cruiser").wrecked


@pytest.mark.parametrize(
    ("cover", "penalty"), [("light", -2), ("medium", -4), ("heavy", -6), ("near-total", -8)]
)
def test_sw_8_the_four_kinds_of_cover(cover, penalty):
    road = afoot(PISTOL).roll("attack", 3, 2, cover=cover)
    assert applied(road.rolls()[0]) == penalty


@pytest.mark.parametrize(
    ("kind", "penalty"),
    [
        ("motorcycle", 0),
        ("bicycle", 0),
        ("mount", 0),
        ("wagon", -2),
        ("boat", -2),
        ("car", -4),
        ("truck", -4),
        ("plane", -4),
    ],
)
def test_sw_8_a_vehicle_covers_those_aboard_by_its_kind(kind, penalty):
    assert net(drive_by(PISTOL, ride={"kind": kind}), target="Cop") == penalty


@pytest.mark.parametrize(("cover", "penalty"), [("none", 0), ("heavy", -6)])
def test_sw_8_a_vehicles_own_cover_overrides_its_kind_and_does_not_cover_itself(cover, penalty):
    road = drive_by(PISTOL, ride={"cover": cover, "size": 3})
    assert (net(road, target="Cop"), net(road, target="Cruiser")) == (penalty, 0)


def test_sw_8_a_vehicle_is_no_cover_against_somebody_aboard_it():
    road = drive_by(PISTOL, others=[person("Pal", side="quarry")])
    road.act("set-crew", target="Hero", vehicle="Cruiser")
    assert road.modifiers("attack", target="Cop") == {"Unstable Platform": -2}


@pytest.mark.parametrize(("face", "told"), [(3, False), (4, True), (7, True)])
def test_sw_8_only_the_gm_is_told_when_cover_alone_caused_a_miss(face, told):
    road = drive_by(PISTOL).roll("attack", face, 2, target="Cop")
    assert ("Only the cover" in road.story()) == told
    assert "Only the cover" not in road.story(SPECTATOR)


LIGHTS = [("normal", 0), ("dim", -2), ("dark", -4), ("pitch-dark", -6)]


@pytest.mark.parametrize(("light", "penalty"), LIGHTS)
def test_sw_9_poor_light_is_on_everybodys_attacks_and_notice_and_nothing_else(light, penalty):
    road = afoot(PISTOL, KNIFE, cop={"traits": {"notice": "d8"}}).act("set-light", light=light)
    assert [net(road, weapon=weapon) for weapon in ("Pistol", "Knife")] == [penalty] * 2
    assert [applied(called(road, "Cop", "notice")) for _ in range(2)] == [penalty] * 2
    assert (net(road, "change-position"), applied(called(road, "Cop", "vigor"))) == (0, 0)
    assert applied(road.roll("attack", 4, 2, 1, 1, modifier=-penalty).rolls()[-1]) == 0


@pytest.mark.parametrize(("light", "penalty"), LIGHTS)
def test_sw_9_a_new_light_replaces_the_old_and_lasts_into_later_rounds(light, penalty):
    road = afoot(PISTOL).act("set-light", light="dark").act("set-light", light=light)
    assert net(road.next_turn("Hero")) == penalty


def test_sw_9_case_4_a_pistol_from_a_car_in_dim_light_at_a_passenger():
    road = riding(others=[cruiser("Mate")], lead="short").act("set-light", light="dim")
    assert sorted(road.modifiers("attack", target="Mate").values()) == [-4, -2, -2]


@pytest.mark.parametrize(("lead", "penalty"), [("close", 0), ("short", -4)])
def test_sw_10_prone_is_medium_cover_against_shots_from_beyond_close(lead, penalty):
    assert net(afoot(PISTOL, lead=lead).give("Cop", "prone")) == penalty


@pytest.mark.parametrize(("cover", "penalty"), [("light", -4), ("medium", -4), ("heavy", -6)])
def test_sw_10_prone_does_not_add_to_a_vehicles_cover(cover, penalty):
    road = drive_by(PISTOL, ride={"cover": cover}, lead="short").give("Cop", "prone")
    assert net(road, target="Cop") == penalty


def test_sw_10_prone_is_2_off_parry():
    roll = afoot(KNIFE).give("Cop", "prone").roll("attack", 3, 2).rolls()[0]
    assert (roll.target, applied(roll)) == (4, 0)


def test_sw_10_prone_is_2_off_fighting_but_not_shooting():
    road = afoot(KNIFE, PISTOL).give("Hero", "prone")
    assert (net(road, weapon="Knife"), net(road, weapon="Pistol")) == (-2, 0)


def test_sw_10_standing_is_free_and_only_on_ones_own_turn():
    road = afoot(KNIFE).give("Hero", "prone").give("Cop", "prone")
    assert "stand" not in road.actions("Cop")
    assert (road.act("stand").has("Hero"), net(road)) == (set(), 0)


def test_sw_10_standing_counts_as_moving():
    road = riding(PISTOL | {"notes": ["snapfire"]}).give("Pal", "prone")
    assert "aim" in road.actions()
    assert "aim" not in road.act("stand").actions()
    assert road.modifiers("attack")["Snapfire"] == -2


@pytest.mark.parametrize(
    ("spot", "penalty", "damage", "toughness"),
    [("limb", -2, 0, 30), ("hand", -4, 0, 30), ("head", -4, 4, 30), ("gap", -6, 0, 25)],
)
def test_sw_11_each_called_shot_has_its_penalty_and_its_effect(spot, penalty, damage, toughness):
    road = afoot(PISTOL, cop=TOUGH | {"armor": 5})
    shot, blow = road.roll("attack", 4, 2, 1, 1, called_shot=spot, modifier=-penalty).rolls()
    assert (shot.total, applied(blow), blow.target) == (4, damage, toughness)


@pytest.mark.parametrize("size", [-4, 0, 8])
def test_sw_11_a_called_shot_replaces_the_targets_scale_but_not_the_attackers(size):
    assert net(afoot(PISTOL, cop={"size": size}), called_shot="head") == -4
    assert net(afoot(PISTOL, hero={"size": 4}, cop={"size": size}), called_shot="head") == -6


@pytest.mark.parametrize(
    ("spot", "grip", "drops"), [("limb", 6, False), ("limb", 5, True), ("hand", 7, True)]
)
def test_sw_11_somebody_shaken_in_the_arm_or_hand_rolls_strength_to_hold_on(spot, grip, drops):
    road = afoot(PISTOL, cop={"traits": {"strength": "d10"}})
    road.roll("attack", 5, 2, 3, 3, grip, 2, called_shot=spot, modifier=4)
    assert (road.thrown()[-1], applied(road.rolls()[-1])) == (
        (10, 6),
        {"limb": -2, "hand": -4}[spot],
    )
    assert ("drops" in road.story()) == drops


@pytest.mark.parametrize(("spot", "damage"), [("hand", (1, 1)), ("head", (1, 1)), ("gap", (3, 3))])
def test_sw_11_there_is_no_strength_roll_without_harm_to_the_arm_or_hand(spot, damage):
    road = afoot(PISTOL).roll("attack", 5, 2, *damage, called_shot=spot, modifier=5)
    assert len(road.rolls()) == 2


def aimed(*weapons, **keys):
    """Pal has aimed at Cop, and is up in the next round in a car that holds steady."""
    road = riding(*weapons, **keys).act("aim", target="Cop")
    return road.next_turn("Hero").act("hold-steady").until("Pal")


def test_sw_12_case_5_an_aimed_shot_at_the_head_at_medium_range():
    shot, blow = aimed(lead="medium").roll("attack", 6, 2, 1, 1, called_shot="head").rolls()
    assert (sorted(m.value for m in shot.modifiers), applied(blow)) == ([-4, -2, 4], 4)


@pytest.mark.parametrize(
    ("lead", "size", "options", "sum_"),
    [
        ("short", 0, {}, 2),
        ("medium", 0, {}, 0),
        ("long", 0, {}, 0),
        ("short", 0, {"cover": "heavy"}, -2),
        ("short", -3, {}, 0),
        ("medium", 0, {"cover": "light"}, 0),
        ("short", 4, {}, 4),
        ("short", 0, {"modifier": -4}, -2),
    ],
)
def test_sw_12_aim_ignores_4_points_or_adds_2_whichever_is_better(lead, size, options, sum_):
    assert net(aimed(lead=lead, others=[runner("Cop", size=size)]), **options) == sum_


def test_sw_12_aim_does_not_ignore_darkness():
    assert net(aimed().act("set-light", light="dark")) == -2


def test_sw_12_aim_takes_the_whole_turn():
    assert "aim" not in riding().roll("other", 2, 2, actions=2).actions()
    road = riding()
    assert "actions" not in {field.name for field in road.offer("aim").fields}
    assert not {"attack", "other", "hold"} & road.act("aim").actions()


def test_sw_12_aim_is_for_the_first_attack_only():
    assert "Aim" not in aimed().roll("attack", 2, 2, actions=2).modifiers("attack")


def test_sw_12_aim_is_for_that_target_only_and_is_lost_by_attacking_another():
    road = aimed(others=[runner("Cop"), runner("Mate")])
    assert (net(road, target="Cop"), net(road, target="Mate")) == (2, 0)
    road.roll("attack", 2, 2, target="Mate", actions=2)
    assert "Aim" not in road.modifiers("attack", target="Cop")


def test_sw_12_aim_does_nothing_for_melee():
    assert net(aimed(PISTOL, KNIFE), weapon="Knife") == 0


def test_sw_12_aim_lapses_with_the_next_turn_and_undo_brings_it_back():
    assert "Aim" not in aimed().next_turn("Pal").modifiers("attack")
    assert aimed().end_turn().undo().modifiers("attack") == {"Aim": 2}


def test_sw_12_only_an_aimed_shot_reaches_past_long_range_at_minus_8_and_no_benefit():
    assert "attack" not in riding(lead="extreme").actions()
    assert net(aimed(lead="extreme")) == -8
    assert net(aimed(lead="extreme"), cover="light") == -10


@pytest.mark.parametrize(("long", "reaches"), [(12, True), (11, False)])
def test_sw_12_an_aimed_shot_reaches_four_times_the_long_range(long, reaches):
    road = riding(PISTOL | {"range": [3, 6, long]}, lead="long")
    assert ("aim" in road.actions()) == reaches


@pytest.mark.parametrize(("weapon", "lead"), [(SHOTGUN, "extreme"), (GRENADE, "medium")])
def test_sw_20_sw_22_aim_carries_no_shotgun_or_thrown_weapon_past_long_range(weapon, lead):
    road = aimed(PISTOL, weapon, lead=lead)
    assert road.choices("attack", "weapon") == ["Pistol"]


def test_sw_12_neither_a_driver_nor_a_runner_can_aim():
    for road in (afoot(PISTOL), chase(car(), person("Hero", weapons=[PISTOL]))):
        assert {"attack", "aim"} & road.actions() == {"attack"}


def test_sw_13_case_6_a_wild_attack_adds_2_to_hit_and_to_damage():
    road = afoot(KNIFE, cop={"parry": 7}).roll("attack", 5, 2, 1, 1, wild_attack=True)
    swing, blow = road.rolls()
    assert (swing.total, swing.target, blow.total) == (7, 7, 4)


def test_sw_13_it_holds_for_all_of_that_turns_fighting_attacks_and_no_shot():
    road = afoot(KNIFE, PISTOL).roll("attack", 2, 2, wild_attack=True, actions=2)
    assert (net(road, weapon="Knife"), net(road, weapon="Pistol")) == (0, -2)
    assert net(road.next_turn("Hero"), weapon="Knife") == 0


def test_sw_13_the_attacker_is_vulnerable_until_their_next_turn_ends():
    road = afoot(KNIFE).roll("attack", 2, 2, wild_attack=True).end_turn()
    assert net(road) == 2
    assert state(road.until("Hero"), "Hero") == (0, {"vulnerable"})
    assert road.end_turn().has("Hero") == set()


def test_sw_13_a_shot_cannot_be_wild():
    road = afoot(PISTOL).roll("attack", 2, 2, wild_attack=True)
    assert (applied(road.rolls()[0]), road.has("Hero")) == (0, set())


def test_sw_10_picking_light_cover_does_not_take_away_a_prone_targets_medium_cover():
    assert net(afoot(PISTOL, lead="short").give("Cop", "prone"), cover="light") == -4


def test_sw_12_aim_is_a_whole_turn_without_moving_so_standing_up_after_it_spoils_it():
    road = riding().give("Pal", "prone").act("aim")
    if "stand" in road.actions():
        road.act("stand")
    aim = road.next_turn("Pal").modifiers("attack").get("Aim")
    assert "prone" in road.has("Pal") or not aim
