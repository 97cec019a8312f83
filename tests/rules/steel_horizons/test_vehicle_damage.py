import pytest

from tests.rules.steel_horizons.road import PISTOL, RIFLE, car, chase, cruiser, person

DISTRACTED, CHASSIS, CREW = (3, 4), (3, 4), (4, 5)


def shoot(damage, *tables, target=None, weapon=None, lots=(), **options):
    gun = {"name": "Gun", "range": [12, 24, 48], "damage": f"d4+{damage - 1}"} | (weapon or {})
    road = chase(person("Hero", weapons=[gun]), target or cruiser(), **options)
    return road.lots(*lots).roll("attack", 4, 2, 1, *tables, target="Cruiser")


def tables(road):
    return len(road.thrown("out-of-control")), len(road.thrown("critical-hit"))


def out_of_control(road, *faces):
    return road.roll("roll-table", *faces, target="Car", table="out-of-control")


def critical_hit(road, *faces):
    return road.roll("roll-table", *faces, target="Car", table="critical-hit")


@pytest.mark.parametrize(
    ("damage", "wounds", "rolled"),
    [(10, 0, (0, 0)), (11, 0, (1, 0)), (14, 0, (1, 0)), (15, 1, (1, 1)), (19, 2, (1, 1))],
)
def test_sh_30_each_four_over_toughness_is_a_wound_and_less_only_a_jolt(damage, wounds, rolled):
    road = shoot(damage, *DISTRACTED * sum(rolled))
    assert (road.wounds("Cruiser"), tables(road), road.has("Cruiser")) == (wounds, rolled, set())


def test_sh_31_each_wound_is_one_less_on_maneuvering_and_the_fourth_wrecks():
    road = chase().wound("Car", 3)
    assert (sum(road.modifiers("change-position").values()), road.row("Car").wrecked) == (-3, False)
    assert road.row("Car").handling == 0
    assert out_of_control(road, 1, 2).row("Car").wrecked


def test_sh_31_the_gm_can_rule_3d6_for_each_of_a_wrecks_crew():
    road = chase(car("Pal")).wound("Car", 4).roll("crew-damage", 4, 4, 2, 1, 1, 1)
    assert (road.wounds("Hero"), road.has("Pal")) == (1, set())


def test_sh_32_a_wreck_stops_the_rolls():
    assert tables(shoot(27)) == (0, 0)
    road = shoot(19, 1, 1, 2)
    assert (road.row("Cruiser").wrecked, tables(road)) == (True, (1, 0))


def test_sh_32_a_collisions_wound_rolls_its_own_critical_hit_and_never_out_of_control():
    road = shoot(15, 1, 2, *CHASSIS, *CHASSIS)
    assert (road.wounds("Cruiser"), tables(road)) == (2, (1, 2))


def test_sh_32_a_switch_rolls_a_critical_hit_for_each_wound():
    assert tables(shoot(23, *DISTRACTED, *CHASSIS * 3, crit_per_wound=True)) == (1, 3)


def test_sh_32_table_dice_do_not_ace():
    assert out_of_control(chase(), 6, 1).thrown() == [(6, 6)]
    assert out_of_control(chase().wound("Car", 0), 1, 1, 4).thrown() == [(6, 6), (4,)]


def dice_for(total):
    return total // 2, total - total // 2


@pytest.mark.parametrize(
    ("totals", "more", "wounds", "crew", "own"),
    [
        ([2], (3, *CHASSIS), 3, {"distracted"}, set()),
        ([3, 4], CHASSIS, 1, set(), set()),
        ([5, 6, 7, 8, 9], (), 0, {"distracted"}, set()),
        ([10, 11], (), 0, {"vulnerable"}, {"vulnerable"}),
        ([12], CHASSIS, 0, set(), set()),
    ],
)
def test_sh_33_the_out_of_control_table(totals, more, wounds, crew, own):
    for total in totals:
        road = out_of_control(chase(car("Pal")), *dice_for(total), *more)
        assert (road.wounds("Car"), road.has("Car")) == (wounds, own)
        assert road.has("Hero") == road.has("Pal") == crew
        assert tables(road) == (1, bool(more))


def test_sh_33_a_vehicle_is_vulnerable_through_its_drivers_next_turn():
    road = out_of_control(chase(car("Pal")).until("Cop"), 5, 5).until("Hero")
    assert road.has("Car") == {"vulnerable"}
    assert (road.end_turn().has("Car"), road.has("Pal")) == (set(), {"vulnerable"})


def test_sh_33_a_glitch_rerolls_a_crew_hit():
    road = out_of_control(chase(), 6, 6, *CREW, 5, 5, 1, 2)
    assert (road.has("Hero"), road.row("Car").handling) == (set(), -1)


@pytest.mark.parametrize(
    ("totals", "handling", "speed", "crew", "lost"),
    [
        ([2, 6, 7, 8], 0, 100, set(), ()),
        ([3], -1, 100, set(), ()),
        ([4, 5], 0, 90, set(), ()),
        ([9, 10], 0, 100, {"shaken"}, ()),
        ([11], 0, 100, set(), ("Rifle",)),
        ([12], 0, 100, set(), ("Radio",)),
    ],
)
def test_sh_34_the_critical_hit_table(totals, handling, speed, crew, lost):
    for total in totals:
        road = critical_hit(chase(car("Pal", weapons=[RIFLE], systems=["Radio"])), *dice_for(total))
        row = road.row("Car")
        assert (row.handling, row.top_speed, row.lost) == (handling, speed, lost)
        assert road.has("Hero") == road.has("Pal") == crew


def test_sh_34_a_scratch_leaves_the_wound():
    assert shoot(15, *DISTRACTED, 1, 1).wounds("Cruiser") == 1


def test_sh_34_handling_stops_at_minus_four():
    road = chase(car(handling=-3))
    assert [critical_hit(road, 1, 2).row("Car").handling for _ in range(2)] == [-4, -4]


def test_sh_34_speed_falls_by_tenths_of_the_original_to_sixty_per_cent():
    road = chase(car(top_speed="120 mph"))
    assert [critical_hit(road, 2, 2).row("Car").top_speed for _ in range(5)] == [
        108,
        96,
        84,
        72,
        72,
    ]


def test_sh_34_a_shot_hits_a_random_occupant_with_its_damage_less_the_armor():
    road = shoot(16, *DISTRACTED, *CREW, target=cruiser("Pal", armor=3), lots=["Pal"])
    assert (road.wounds("Pal"), road.wounds("Cop")) == (1, 0)


def test_sh_34_a_crew_hit_from_a_ram_shakes_everybody_aboard():
    road = chase(cruiser("Pal")).roll("ram", 5, 2, 4, 2, 5, 5, 5, 1, 1, 1, 5, 5, *CREW)
    assert road.has("Cop") == road.has("Pal") == {"vulnerable", "shaken"}


def test_sh_34_a_lost_weapon_is_picked_by_lot_and_stops_working():
    road = critical_hit(chase(car(weapons=[PISTOL, RIFLE])).lots("Rifle"), 5, 6)
    assert road.choices("attack", "weapon") == ["Pistol", "Unarmed"]


def test_sh_34_the_gm_picks_the_system():
    road = critical_hit(chase(car(systems=["Radio", "Lamp"])), 6, 6).act("concede", system="Lamp")
    assert road.row("Car").lost == ("Lamp",)


@pytest.mark.parametrize("faces", [(5, 6), (6, 6)])
def test_sh_34_with_nothing_to_lose_the_chassis_takes_it(faces):
    assert critical_hit(chase(), *faces).story().endswith("so the Chassis takes it.")
