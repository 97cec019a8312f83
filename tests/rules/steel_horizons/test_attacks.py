import pytest

from tests.rules.steel_horizons.road import KNIFE, PISTOL, RIFLE, car, chase, cruiser, person


def afoot(*weapons, lead="close", cop=None, **keys):
    hero = person("Hero", side="quarry", weapons=list(weapons), **keys)
    return chase(hero, cop or person("Cop", side="pursuer"), lead=lead)


@pytest.mark.parametrize(
    ("weapon", "lead", "penalty"),
    [
        (PISTOL, "close", 0),
        (PISTOL, "short", 0),
        (PISTOL, "medium", -2),
        (PISTOL, "long", -4),
        (RIFLE, "medium", 0),
        (RIFLE, "extreme", -4),
    ],
)
def test_sh_13_a_bands_inches_are_compared_with_the_weapons_ranges(weapon, lead, penalty):
    assert sum(afoot(weapon, lead=lead).modifiers("attack").values()) == penalty


@pytest.mark.parametrize(("weapon", "lead"), [(PISTOL, "extreme"), (KNIFE, "short")])
def test_sh_13_nothing_is_attacked_beyond_a_weapons_reach(weapon, lead):
    assert "attack" not in afoot(weapon, lead=lead).actions()


def test_sh_11_a_weapon_that_cannot_reach_gives_way_to_one_that_can():
    road = chase(person("Hero", weapons=[KNIFE, PISTOL]), person("Far", side="pursuer"))
    road.act("set-lead", quarry="Car", pursuer="Far", lead="short")
    assert "Knife cannot reach" in road.preview("attack", target="Far").caveat
    assert road.roll("attack", 2, 2, target="Far").rolls()[0].what == "Shooting (Pistol)"


@pytest.mark.parametrize(
    ("faces", "damage"), [((3, 2), []), ((4, 2, 1, 1), [(6, 6)]), ((8, 2, 7, 1, 1, 1), [(6, 6, 6)])]
)
def test_sh_11_a_shot_needs_four_and_any_raise_adds_one_d6(faces, damage):
    assert afoot(PISTOL).roll("attack", *faces).thrown("damage") == damage


@pytest.mark.parametrize(("fighting", "parry"), [("d4", 4), ("d10", 7), ("d12+2", 9), (None, 2)])
def test_sh_11_melee_needs_the_targets_parry_and_adds_strength(fighting, parry):
    cop = person("Cop", side="pursuer") | {"traits": {"fighting": fighting} if fighting else {}}
    road = afoot(KNIFE, cop=cop, traits={"fighting": "d12"}).roll("attack", parry, 2, 1, 1)
    assert (road.rolls()[0].target, road.thrown("damage")) == (parry, [(8, 4)])


@pytest.mark.parametrize(("size", "scale"), [(3, 0), (4, 2), (7, 2), (8, 4), (11, 4), (12, 6)])
def test_sh_11_scale_is_the_targets_less_the_attackers(size, scale):
    hero = person("Hero", side="quarry", size=4, weapons=[PISTOL])
    road = chase(hero, cruiser(size=size)).until("Hero")
    assert road.modifiers("attack", target="Cruiser").get("Scale", 0) == scale - 2


def test_sh_11_damage_dice_ace():
    assert afoot(PISTOL).roll("attack", 4, 2, 6, 1, 6, 2).rolls()[-1].total == 15


@pytest.mark.parametrize(("armor", "toughness"), [(0, 8), (1, 7), (3, 6)])
def test_sh_11_ap_cancels_only_armor(armor, toughness):
    road = afoot(RIFLE, cop=person("Cop", side="pursuer", toughness=8, armor=armor))
    assert road.roll("attack", 4, 2, 1, 1).rolls()[-1].target == toughness


def test_sh_11_a_passenger_fires_a_mounted_gun_with_their_own_skill_and_scale():
    road = chase(car("Pal", weapons=[RIFLE], size=9), person("Pal", {"shooting": "d12"})).until(
        "Pal"
    )
    road.roll("attack", 2, 2, target="Cop", weapon="Rifle", cover="none")
    assert (road.thrown(), road.rolls()[0].total) == ([(12, 6)], 0)


def hit(road, damage):
    gun = {"name": "Gun", "range": [12, 24, 48], "damage": f"d4+{damage - 1}"}
    road.act("edit-character", target="Hero", character={"weapons": [gun]})
    return road.roll("attack", 4, 2, 1, target="Cop")


@pytest.mark.parametrize(
    ("damage", "wounds", "conditions"),
    [
        (5, 0, set()),
        (6, 0, {"shaken"}),
        (9, 0, {"shaken"}),
        (10, 1, {"shaken"}),
        (18, 3, {"shaken"}),
        (22, 4, {"incapacitated"}),
    ],
)
def test_sh_12_damage_shakes_and_wounds_a_wild_card(damage, wounds, conditions):
    road = hit(afoot(), damage)
    assert (road.wounds("Cop"), road.has("Cop")) == (wounds, conditions)


@pytest.mark.parametrize("damage", [6, 10])
def test_sh_12_somebody_who_is_shaken_already_takes_one_wound(damage):
    assert hit(afoot().give("Cop", "shaken"), damage).wounds("Cop") == 1


def test_sh_12_an_extra_is_out_at_the_first_wound():
    road = hit(afoot(cop=person("Cop", side="pursuer", wild_card=False)), 10)
    assert (road.has("Cop"), road.outcome) == ({"incapacitated"}, "escaped")


def test_sh_12_each_wound_is_one_less_on_trait_rolls():
    assert afoot().wound("Hero", 2).modifiers("other") == {"Wounds": -2}


@pytest.mark.parametrize(
    ("damage", "faces", "wounds"), [(14, (3, 2), 2), (14, (4, 2), 1), (40, (8, 2, 1), 2)]
)
def test_sh_12_a_soak_cancels_a_wound_for_each_success_and_raise_after_the_cap(
    damage, faces, wounds
):
    road = hit(afoot(cop=person("Cop", side="pursuer", bennies=1)), damage).roll("soak", *faces)
    assert (road.wounds("Cop"), road.has("Cop"), road.bennies("Cop")) == (wounds, {"shaken"}, 0)


def test_sh_12_soaking_every_wound_ends_shaken_too():
    road = afoot(cop=person("Cop", side="pursuer", bennies=1)).give("Cop", "shaken")
    hit(road, 10).roll("soak", 4, 2)
    assert (road.wounds("Cop"), road.has("Cop")) == (0, set())


def gunfight(**keys):
    armed = [person(name, weapons=[PISTOL, KNIFE]) for name in ("Hero", "Pal", "Cop")]
    return chase(car("Pal"), *armed, **keys)


def test_sh_21_evasion_is_two_less_for_attacks_both_ways_until_the_drivers_next_turn():
    road = gunfight().act("evade", actions=2)
    assert not {"evade", "hold-steady"} & road.actions()
    assert road.end_turn().modifiers("attack")["evading"] == -2
    for target in ("Car", "Hero", "Pal"):
        assert road.until("Cop").modifiers("attack", target=target)["evading target"] == -2
    assert (road.thrown(), road.until("Hero").has("Car")) == ([], set())


def test_sh_22_holding_steady_lifts_unstable_platform_and_helps_attackers():
    road = gunfight().act("hold-steady").end_turn()
    assert road.modifiers("attack", target="Cop") == {"medium cover": -4}
    assert road.until("Cop").modifiers("attack", target="Pal")["steady target"] == 2
    assert road.until("Hero").has("Car") == set()


def test_sh_22_a_steady_target_that_is_vulnerable_gives_only_two():
    road = gunfight().act("hold-steady").until("Cop").give("Pal", "vulnerable")
    assert road.modifiers("attack", target="Pal", cover="none") == {
        "Unstable Platform": -2,
        "steady target": 2,
    }


def test_sh_23_unstable_platform_is_on_attacks_and_on_what_else_the_gm_says():
    road = gunfight()
    assert road.modifiers("attack", target="Cop", cover="none") == {"Unstable Platform": -2}
    assert road.modifiers("other") == {}
    assert road.modifiers("other", unstable=True) == {"Unstable Platform": -2}


def test_sh_23_a_pistol_at_medium_from_an_evading_car_at_a_steady_one_is_two_less():
    road = gunfight(lead="medium", cards=["KS", "QS", "AS"]).act("hold-steady").end_turn()
    modifiers = road.act("evade").end_turn().modifiers("attack", target="Cruiser")
    assert sorted(modifiers.values()) == [-2, -2, -2, 2, 2]


@pytest.mark.parametrize(
    ("kind", "traits", "sides"),
    [
        ("motorcycle", {"driving": "d4"}, 4),
        ("motorcycle", {"driving": "d12"}, 8),
        ("horse", {"riding": "d6"}, 6),
    ],
)
def test_sh_28_melee_from_the_saddle_rolls_the_lower_skill(kind, traits, sides):
    road = chase(
        car(kind=kind), person("Hero", traits, weapons=[KNIFE]), person("Cop", weapons=[KNIFE])
    )
    road.roll("attack", 2, 2, target="Cop", cover="none")
    assert (road.thrown(), road.rolls()[0].modifiers) == ([(sides, 6)], ())
