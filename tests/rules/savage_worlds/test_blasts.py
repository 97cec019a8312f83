"""Area attacks: the roll, who is caught, deviation and Evasion."""

import pytest

from tests.rules.savage_worlds.firing_line import (
    FLAMER,
    GRENADE,
    HERO,
    LAUNCHER,
    afoot,
    applied,
    drive_by,
    net,
    results,
    runner,
    state,
)
from tests.rules.steel_horizons.road import person

CREW = [person(name) for name in ("Mate", "Rookie", "Sarge", "Temp")]
DUD = (1, 1, 1)


def proposed(road):
    return [field.name for field in road.offer("concede").fields if field.default]


def struck(road):
    whats = (roll.what for roll in road.rolls() if roll.what.startswith("damage to "))
    return [what.split()[2] for what in whats]


def test_sw_23_an_area_attack_needs_4_and_ignores_all_about_its_target():
    cop = person("Cop", edges=["Dodge"], size=-3, parry=12)
    road = drive_by(LAUNCHER, crew=[cop], lead="short")
    for target, condition in (("Cop", "prone"), ("Cop", "vulnerable"), ("Cruiser", "evading")):
        road.give(target, condition)
    assert road.modifiers("attack", target="Cruiser") == {}
    roll = road.roll("attack", 4, 2, *DUD, *DUD, target="Cop", cover="heavy").rolls()[0]
    assert (roll.modifiers, roll.target) == ((), 4)


def test_sw_23_range_light_and_the_attackers_own_state_still_count():
    road = afoot(LAUNCHER, lead="medium").act("set-light", light="dim").wound("Hero", 1)
    assert net(road.give("Hero", "evading")) == -7


@pytest.mark.parametrize(
    ("blast", "people"), [("small", 2), ("medium", 3), ("large", 4), ("cone", 3)]
)
def test_sw_23_the_list_starts_with_the_target_and_is_as_long_as_the_blast_is_large(blast, people):
    road = drive_by(FLAMER if blast == "cone" else LAUNCHER | {"blast": blast}, crew=CREW)
    road.roll("attack", 4, 2, target="Temp")
    assert proposed(road) == ["Temp", "Cop", "Mate", "Rookie"][:people]


def test_sw_23_each_victim_and_their_vehicle_take_a_roll_of_their_own_with_the_raise_die():
    road = drive_by(GRENADE, crew=CREW[:1]).roll("attack", 8, 2, 1, target="Cop")
    road.roll("concede", 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1)
    assert (road.thrown("damage"), struck(road)) == ([(6,) * 4] * 3, ["Cop", "Mate", "Cruiser"])
    assert [state(road, name) for name in ("Cop", "Mate")] == [(1, {"shaken"}), (0, {"shaken"})]


def test_sw_23_a_blast_at_a_vehicle_catches_its_crew_and_hits_it_once():
    road = drive_by(GRENADE, crew=CREW).roll("attack", 4, 2, target="Cruiser")
    assert struck(road.roll("concede", *DUD * 4)) == ["Cop", "Mate", "Rookie", "Cruiser"]


def test_sw_23_the_gm_alone_edits_the_list():
    road = drive_by(GRENADE, crew=CREW, hero={"player": True}).roll("attack", 4, 2, target="Cop")
    assert road.offers(HERO) == []
    road.roll("concede", *DUD * 4, Mate=False, Temp=True)
    assert struck(road) == ["Cop", "Rookie", "Temp", "Cruiser"]


def test_sw_23_friends_aboard_with_the_target_are_caught_too():
    road = drive_by(GRENADE, others=[person("Pal", side="quarry")])
    road.act("set-crew", target="Pal", vehicle="Cruiser").roll("attack", 4, 2, target="Cop")
    assert proposed(road) == ["Cop", "Pal"]


def test_sw_23_runners_at_one_place_are_each_hit_once():
    road = afoot(LAUNCHER, others=[runner("Mate")], lead="short").roll("attack", 4, 2)
    assert struck(road.roll("concede", *DUD * 2)) == ["Cop", "Mate"]


@pytest.mark.parametrize(
    ("kind", "ap", "toughness"),
    [("car", 0, 9), ("car", 2, 7), ("wagon", 0, 6), ("motorcycle", 0, 6)],
)
def test_sw_23_occupants_of_a_closed_vehicle_add_its_armor(kind, ap, toughness):
    road = drive_by(GRENADE | {"ap": ap}, ride={"kind": kind, "armor": 3})
    assert road.roll("attack", 4, 2, *DUD * 2, target="Cop").rolls()[1].target == toughness


def test_sw_23_a_crew_result_counts_as_chassis():
    road = drive_by(GRENADE).roll("attack", 4, 2, *DUD, 5, 5, 5, 3, 3, 4, 5, target="Cruiser")
    assert (results(road)[-1], road.wounds("Cruiser")) == ("Crew", 1)
    assert state(road, "Cop") == (0, {"distracted"})


def test_sh_29_a_blast_does_not_hurt_a_horse():
    road = drive_by(GRENADE, ride={"kind": "mount"}).roll("attack", 4, 2, *DUD, target="Cop")
    assert struck(road) == ["Cop"]


def test_sw_25_a_blast_does_not_reach_the_crew_behind_heavy_armor():
    road = drive_by(GRENADE, crew=CREW, ride={"heavy_armor": True}).roll("attack", 4, 2, 5, 5, 5)
    assert (struck(road), road.wounds("Cruiser")) == (["Cruiser"], 0)


def test_sw_10_a_prone_person_takes_4_less_area_damage():
    road = afoot(LAUNCHER, lead="short").give("Cop", "prone").roll("attack", 4, 2, 3, 3, 3)
    assert (road.rolls()[-1].total, road.has("Cop")) == (5, {"prone"})


def test_sw_23_a_cone_is_9_inches_long_and_spares_its_user():
    assert "attack" not in afoot(FLAMER, lead="short").actions()
    assert struck(afoot(FLAMER).roll("attack", 4, 2, *DUD)) == ["Cop"]


def test_sw_24_a_cone_that_misses_hits_nobody():
    assert afoot(FLAMER).roll("attack", 3, 2).thrown() == [(8, 6)]


def test_sw_24_case_11_a_grenade_that_misses_at_long_range_lands_3_inches_off():
    road = afoot(GRENADE, lead="short").roll("attack", 6, 2, 1)
    assert (road.rolls()[0].total, road.thrown(), struck(road)) == (2, [(8, 6), (6,)], [])
    assert '3" off' in road.story()


@pytest.mark.parametrize(
    ("blast", "ranges", "die", "hits"),
    [
        ("small", [12, 24, 48], 1, True),
        ("small", [12, 24, 48], 2, False),
        ("medium", [12, 24, 48], 2, True),
        ("medium", [12, 24, 48], 3, False),
        ("large", [12, 24, 48], 3, True),
        ("large", [12, 24, 48], 4, False),
        ("medium", [6, 12, 24], 1, True),
        ("large", [6, 12, 24], 2, False),
        ("large", [3, 6, 12], 1, True),
        ("large", [12, 24, 48], 6, False),
    ],
)
def test_sw_24_a_thrown_miss_hits_if_it_deviates_no_more_than_its_radius(blast, ranges, die, hits):
    road = afoot(GRENADE | {"blast": blast, "range": ranges}, lead="short")
    assert struck(road.roll("attack", 3, 2, die, *DUD * hits)) == ["Cop"] * hits


@pytest.mark.parametrize(("lead", "off"), [("short", 4), ("medium", 8), ("long", 12)])
def test_sw_24_a_fired_blast_deviates_2d6_times_its_range(lead, off):
    road = afoot(LAUNCHER, lead=lead).roll("attack", 3, 2, 1, 3)
    assert f'lands {off}" off' in road.story()


def test_sw_24_an_aimed_blast_past_long_range_deviates_four_times_as_far():
    road = drive_by(crew=[person("Mate", weapons=[LAUNCHER])], lead="extreme").until("Mate")
    road.act("aim").next_turn("Mate").roll("attack", 3, 2, 1, 3)
    assert 'lands 16" off' in road.story()


@pytest.mark.parametrize(("face", "hit"), [(6, False), (5, True)])
def test_sw_24_evasion_is_agility_at_minus_2(face, hit):
    road = afoot(FLAMER | {"notes": ["evadable"]}, cop={"traits": {"agility": "d10"}})
    road.roll("attack", 4, 2, face, 2, *DUD * hit)
    assert (road.thrown()[1], applied(road.rolls()[1]), struck(road)) == (
        (10, 6),
        -2,
        ["Cop"] * hit,
    )


def test_sw_24_nobody_aboard_a_vehicle_can_evade():
    road = drive_by(FLAMER | {"notes": ["evadable"]}).roll("attack", 4, 2, *DUD * 2, target="Cop")
    assert (road.thrown("test"), struck(road)) == ([(8, 6)], ["Cop", "Cruiser"])


def test_sw_23_a_hidden_passenger_is_neither_proposed_nor_hit():
    road = drive_by(GRENADE, crew=[person("Mate", secrecy="hidden")])
    assert struck(road.roll("attack", 4, 2, *DUD * 2, target="Cop")) == ["Cop", "Cruiser"]


LEAVING = [("remove", {}), ("set-secrecy", {"secrecy": "hidden"})]


@pytest.mark.parametrize(("tool", "values"), LEAVING)
def test_sw_23_a_blast_goes_on_if_a_victim_leaves_during_their_own_soak(tool, values):
    road = drive_by(GRENADE, crew=[person("Mate", bennies=1), person("Rookie")])
    road.roll("attack", 4, 2, target="Cop").roll("concede", 1, 1, 1, 4, 3, 3)
    road.dice(2, 2, 2, 1, 1, 1).act(tool, target="Mate", **values)
    assert road.has("Rookie") == {"shaken"}
