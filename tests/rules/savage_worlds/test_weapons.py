"""Rate of Fire, ammunition, shotguns, thrown weapons, Heavy Armor and bystanders."""

import pytest

from getaway_rules.steps import RefusedError
from tests.rules.savage_worlds.firing_line import (
    SHOTGUN,
    SMG,
    afoot,
    drive_by,
    hurt,
    net,
    results,
    riding,
    runner,
    shots,
    state,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, RIFLE, car, chase, cruiser, person

TOUGH = {"toughness": 30}
TANK = {"heavy_armor": True, "toughness": 16}
SPEAR = {"name": "Spear", "range": [6, 12, 24], "damage": "str+d6", "skill": "athletics"}


@pytest.mark.parametrize(("dice", "used"), [(1, 1), (2, 5), (3, 10), (4, 20), (5, 40), (6, 50)])
def test_sw_18_the_shots_that_each_number_of_dice_uses(dice, used):
    road = afoot(SMG | {"rof": 6, "shots": 60}).roll("attack", *[2] * (dice + 1), rof=dice)
    assert (road.thrown(), shots(road)) == ([(8,) * dice + (6,)], 60 - used)


def test_sw_18_rate_of_fire_is_the_most_dice_and_the_usual_attack_is_one_shot():
    road = afoot(SMG)
    with pytest.raises(RefusedError):
        road.act("attack", rof=4)
    assert shots(road.roll("attack", 2, 2)) == 29


@pytest.mark.parametrize(("left", "rates"), [(10, [1, 2, 3]), (9, [1, 2]), (5, [1, 2]), (4, [1])])
def test_sw_18_no_more_dice_are_fired_than_there_are_shots_for(left, rates):
    road = afoot(SMG).act("set-shots", weapon="Hero: SMG", shots=left)
    assert road.choices("attack", "rof") == rates


def test_sw_18_one_weapons_rate_of_fire_is_not_anothers():
    road = afoot(SMG, PISTOL).roll("attack", 2, 2, weapon="Pistol", rof=3)
    assert (road.thrown(), road.rolls()[0].modifiers) == ([(8, 6)], ())


def test_sw_18_each_die_has_its_own_target_modifiers_and_damage():
    road = drive_by(SMG, crew=[person("Mate")], others=[runner("Far")])
    road.act("set-lead", quarry="Hero", pursuer="Far", lead="medium")
    targets = {"target": "Cruiser", "target_2": "Mate", "target_3": "Far"}
    road.roll("attack", 4, 7, 7, 2, 1, 1, 5, 5, rof=3, modifier=2, **targets)
    assert [roll.total for roll in road.rolls()] == [6, 3, 5, 2, 10]
    assert [road.wounds(name) for name in targets.values()] == [0, 0, 1]


def test_sw_18_two_hits_on_one_target_are_resolved_one_after_the_other():
    road = afoot(SMG).roll("attack", 6, 6, 2, 3, 3, 3, 3, rof=2)
    assert state(road, "Cop") == (1, {"shaken"})


@pytest.mark.parametrize(
    ("notes", "dice", "recoil"), [([], 1, 0), ([], 2, -2), ([], 3, -2), (["bipod"], 3, 0)]
)
def test_sw_18_recoil_is_for_more_than_one_die_without_a_bipod(notes, dice, recoil):
    assert net(afoot(SMG | {"notes": notes}), rof=dice) == recoil


def test_sw_18_a_mounted_weapon_has_no_recoil_and_its_crew_share_its_shots():
    road = chase(car("Pal", weapons=[SMG]), runner("Cop"))
    assert "Recoil" not in road.modifiers("attack", rof=3)
    road.roll("attack", 2, 2, 2, 2, rof=3).end_turn().roll("attack", 2, 2, 2, rof=2)
    assert shots(road, "Car") == 15


def test_sw_18_undo_gives_spent_shots_back_and_redo_spends_them_once():
    road = afoot(SMG).roll("attack", 2, 2).next_turn("Hero").roll("attack", 2, 2, 2, 2, rof=3)
    assert [shots(road), shots(road.undo()), shots(road.redo())] == [19, 29, 19]


def test_sw_19_an_empty_weapon_cannot_fire_until_an_action_refills_it():
    road = afoot(SMG | {"shots": 1}, lead="short").roll("attack", 2, 2).next_turn("Hero")
    assert "attack" not in road.actions()
    assert "other" not in road.act("reload").actions()
    assert shots(road) == 1
    assert {"attack", "reload"} & road.next_turn("Hero").actions() == {"attack"}


def test_sw_19_reloading_and_firing_is_a_multi_action():
    road = afoot(SMG).act("set-shots", weapon="Hero: SMG", shots=0).act("reload", actions=2)
    assert (shots(road), net(road, weapon="SMG")) == (30, -2)


def test_sw_19_reload_3_takes_three_actions_each_time():
    road, left = afoot(SMG | {"reload": 3}), []
    for _ in range(2):
        road.act("set-shots", weapon="Hero: SMG", shots=0)
        left += [shots(road.act("reload").next_turn("Hero")) for _ in range(3)]
    assert left == [0, 0, 30] * 2


def test_sw_19_a_weapon_without_shots_never_runs_out():
    road = afoot(PISTOL | {"rof": 6})
    for _ in range(3):
        road.roll("attack", *[2] * 7, rof=6).next_turn("Hero")
    assert (road.choices("attack", "rof")[-1], "reload" in road.actions()) == (6, False)


def test_sw_19_the_gm_cannot_set_more_shots_than_a_weapon_holds():
    with pytest.raises(RefusedError, match="30 shots"):
        afoot(SMG).act("set-shots", weapon="Hero: SMG", shots=31)


def test_sw_19_shots_carry_over_into_a_new_scene():
    road = afoot(SMG).roll("attack", 2, 2).act("end-scene").act("new-scene").act("start")
    assert shots(road) == 29


@pytest.mark.parametrize(
    ("lead", "face", "dice"), [("short", 2, 3), ("medium", 4, 2), ("long", 6, 1)]
)
def test_sw_20_case_10_a_shotgun_has_plus_2_and_fewer_dice_at_longer_range(lead, face, dice):
    road = afoot(SHOTGUN, lead=lead).roll("attack", face, 2, *[1] * dice)
    assert (road.rolls()[0].total, road.thrown("damage")) == (4, [(6,) * dice])


def test_sw_20_both_barrels_add_4_damage_and_use_two_shots():
    road = afoot(SHOTGUN | {"shots": 2, "notes": ["double-barrel"]})
    road.roll("attack", 2, 2, 1, 1, 1, load="both-barrels")
    assert (road.rolls()[-1].total, shots(road, weapon="Shotgun")) == (7, 0)


@pytest.mark.parametrize("keys", [{}, {"shots": 1, "notes": ["double-barrel"]}])
def test_sw_20_both_barrels_need_two_that_are_loaded(keys):
    road = afoot(SHOTGUN | keys).roll("attack", 2, 2, 1, 1, 1, load="both-barrels")
    assert road.rolls()[-1].total == 3


@pytest.mark.parametrize(("lead", "face"), [("short", 4), ("medium", 6), ("long", 8)])
def test_sw_20_slugs_lose_the_plus_2_and_deal_2d10_at_any_range(lead, face):
    road = afoot(SHOTGUN, hero={"traits": {"shooting": "d12"}}, lead=lead)
    road.roll("attack", face, 2, 1, 1, load="slugs")
    assert (road.rolls()[0].total, road.thrown("damage")) == (4, [(10, 10)])


def test_sw_21_snapfire_is_minus_2_for_a_runner_and_not_for_somebody_aboard():
    rifle = RIFLE | {"notes": ["snapfire"]}
    assert afoot(rifle).modifiers("attack") == {"Snapfire": -2}
    assert riding(rifle).modifiers("attack") == {"Unstable Platform": -2}


def test_sw_22_a_throw_rolls_athletics_with_range_and_unstable_platform():
    road = riding(SPEAR, pal={"traits": {"athletics": "d10"}}, lead="short").roll("attack", 7, 2)
    assert (road.thrown(), road.rolls()[0].total, road.rolls()[0].target) == ([(10, 6)], 3, 4)


@pytest.mark.parametrize(
    ("strength", "weapon", "dice"),
    [
        ("d4", KNIFE | {"damage": "str+d10"}, (4, 4)),
        ("d8", KNIFE | {"damage": "str+d10"}, (8, 8)),
        ("d12", KNIFE | {"damage": "str+d10"}, (12, 10)),
        ("d4", SPEAR, (4, 4)),
        ("d4", {"name": "Bite", "damage": "str+d10", "notes": ["natural"]}, (4, 10)),
        ("d4", RIFLE, (8, 8)),
    ],
)
def test_sw_22_trial_28_a_weapons_die_is_no_larger_than_strength(strength, weapon, dice):
    road = afoot(weapon, hero={"traits": {"strength": strength}}).roll("attack", 6, 2, 1, 1)
    assert road.thrown("damage") == [dice]


def test_sw_22_the_raise_die_stays_a_d6_at_strength_d4():
    road = afoot(KNIFE, hero={"traits": {"strength": "d4"}}, cop={"parry": 2})
    assert road.roll("attack", 6, 2, 1, 1, 1).thrown("damage") == [(4, 4, 6)]


@pytest.mark.parametrize(
    ("weapon", "faces", "damage"), [(RIFLE, (8, 8, 7, 7), 30), (PISTOL, (6, 6, 5, 5), 22)]
)
def test_sw_25_case_12_trial_25_other_hits_on_heavy_armor_do_nothing(weapon, faces, damage):
    road = drive_by(weapon, ride=TANK).roll("attack", 3, 2, *faces, target="Cruiser")
    assert (road.rolls()[-1].total, state(road, "Cruiser")) == (damage, (0, set()))
    assert road.thrown("out-of-control") + road.thrown("critical-hit") == []


def test_sw_25_a_heavy_weapon_damages_heavy_armor():
    road = drive_by(PISTOL | {"heavy": True}, ride=TANK)
    assert road.roll("attack", 3, 2, 6, 6, 5, 5, 3, 3, 3, 3).wounds("Cruiser") == 1


def test_sw_25_a_gap_does_not_get_past_heavy_armor():
    road = drive_by(PISTOL, ride=TANK | {"armor": 10})
    road.roll("attack", 4, 2, 6, 6, 5, 5, called_shot="gap", modifier=6)
    assert road.wounds("Cruiser") == 0


@pytest.mark.parametrize(
    ("size", "heavy", "wounds"), [(11, False, 1), (12, False, 0), (12, True, 1)]
)
def test_sw_25_a_gargantuan_creature_has_heavy_armor(size, heavy, wounds):
    assert hurt(afoot(cop={"size": size}), "Cop", 10, heavy=heavy).wounds("Cop") == wounds


def test_sw_25_its_occupants_can_be_attacked_only_from_inside():
    road = drive_by(SMG, crew=[person("Mate")], ride=TANK, others=[person("Pal", side="quarry")])
    assert road.choices("attack", "target") == ["Cruiser"]
    road.act("set-crew", target="Hero", vehicle="Cruiser")
    assert road.choices("attack", "target") == ["Cop", "Mate"]


@pytest.mark.parametrize(("armored", "wounds"), [(False, 0), (True, 1)])
def test_sw_25_a_ram_is_heavy_if_the_vehicle_that_deals_it_has_heavy_armor(armored, wounds):
    road = chase(car(heavy_armor=armored), cruiser(heavy_armor=True))
    road.roll("ram", 5, 2, 3, 2, 5, 5, 5, 1, 1, 1, *[3] * 4 * wounds)
    assert road.wounds("Cruiser") == wounds


def crowded(*weapons, **options):
    return drive_by(*weapons, crew=[person("Mate")], **options)


def test_sw_26_bystanders_are_safe_unless_the_switch_is_on():
    assert crowded(PISTOL).roll("attack", 1, 2, target="Cop").thrown("damage") == []


@pytest.mark.parametrize(
    ("weapon", "faces", "options", "strays"),
    [
        (PISTOL, (1, 2), {}, 1),
        (PISTOL, (2, 2), {}, 0),
        (PISTOL, (3, 1), {}, 0),
        (SPEAR, (1, 2), {}, 1),
        (KNIFE, (1, 2), {}, 0),
        (SHOTGUN, (2, 2), {}, 1),
        (SHOTGUN, (3, 2), {}, 0),
        (SMG, (2, 2), {}, 0),
        (SMG, (1, 2, 3, 3), {"rof": 3}, 2),
    ],
)
def test_sw_26_each_low_skill_die_of_a_miss_hits_a_bystander(weapon, faces, options, strays):
    road = crowded(weapon, bystanders=True).dice(*faces, *[1] * 6)
    road.act("attack", target="Cop", **options)
    assert len(road.thrown("damage")) == road.story().count("damage to Mate") == strays


def test_sw_26_a_shot_that_the_wild_die_saves_hits_no_bystander():
    road = crowded(PISTOL, bystanders=True).roll("attack", 1, 5, 3, 3, target="Cop", cover="none")
    assert (results(road), road.has("Cop"), road.has("Mate")) == (["a success"], {"shaken"}, set())


def test_sw_26_the_bystander_is_picked_by_lot_and_takes_no_called_shot_bonus():
    road = drive_by(PISTOL, crew=[person("Mate"), person("Rookie")], bystanders=True)
    road.lots("Rookie").roll("attack", 1, 2, 3, 3, target="Cop", called_shot="head")
    assert (state(road, "Rookie"), road.has("Mate")) == ((0, {"shaken"}), set())


def test_sw_26_with_nobody_but_the_shooter_beside_the_target_nobody_is_hit():
    assert afoot(PISTOL, bystanders=True).roll("attack", 1, 2).thrown("damage") == []


LEAVING = [("remove", {}), ("set-secrecy", {"secrecy": "hidden"})]


def test_sw_25_a_stray_shot_does_not_reach_the_crew_behind_heavy_armor():
    road = drive_by(PISTOL, ride={"heavy_armor": True}, bystanders=True)
    road.dice(1, 2, 5, 5).act("attack", target="Cruiser", modifier=-2)
    assert state(road, "Cop") == (0, set())


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_sw_18_a_burst_goes_on_if_a_later_target_leaves_during_their_own_soak(tool, values):
    road = afoot(SMG, others=[runner("Mate", bennies=1), runner("Rookie")])
    road.roll("attack", 2, 7, 7, 2, 5, 5, rof=3, target_2="Mate", target_3="Rookie")
    road.dice(3, 3).act(tool, target="Mate", **values)
    assert road.has("Rookie") == {"shaken"}


def test_sw_26_a_die_showing_1_strays_even_if_an_earlier_hit_has_felled_its_target():
    road = drive_by(
        SMG, crew=[person("Mate", wild_card=False)], hero={"wild_card": False}, bystanders=True
    )
    road.dice(7, 1, 5, 5, 3, 3).act("attack", rof=2, target="Mate", cover="none")
    assert road.has("Cop") == {"shaken"}


def test_sw_18_a_reroll_still_hits_the_first_target_if_the_second_has_been_removed():
    road = afoot(SMG, hero={"bennies": 1}, others=[runner("Mate")])
    road.roll("attack", 2, 2, 2, rof=2, target_2="Mate").act("remove", target="Mate")
    assert road.dice(7, 7, 2, 3, 3).act("reroll").has("Cop") == {"shaken"}
