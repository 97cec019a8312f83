"""What the autopilot makes of a passenger's options."""

from getaway_rules.engine.autopilot import choose
from tests.rules.steel_horizons.road import KNIFE, PISTOL, RIFLE, car, chase, cruiser, person

GRENADE = {"name": "Grenade", "damage": "3d6", "range": "12/24/48", "area": True}


def passenger(*weapons, foe=None, lead="short", traits=None, **keys):
    pal = person("Pal", traits, weapons=list(weapons), **keys)
    return chase(car("Pal"), foe or cruiser(), pal, lead=lead).until("Pal")


def advice(road):
    offer, values = choose(
        road.offer_index.engine.ruleset, road.game, road.offer_index.engine.plays, "Pal"
    )
    return offer.action, values


def test_it_fires_a_burst_when_that_is_likelier_to_hurt():
    action, values = advice(passenger(RIFLE | {"rof": 3}, edges=["Rock and Roll!"]))
    assert (action, values["rof"]) == ("attack", 3)


def test_it_shoots_at_the_car_when_the_driver_is_too_well_covered():
    assert advice(passenger(RIFLE, foe=cruiser(cover="near-total")))[1]["target"] == "Cruiser"
    assert advice(passenger(RIFLE, foe=cruiser(cover="none")))[1]["target"] == "Cop"


def test_it_reloads_an_empty_weapon():
    road = passenger(PISTOL | {"shots": 6}).act("set-shots", shots=0)
    assert advice(road)[0] == "reload"


def test_it_wastes_no_shot_on_heavy_armor_unless_the_weapon_is_heavy():
    tank = cruiser(heavy_armor=True)
    assert advice(passenger(RIFLE, foe=tank))[0] not in ("attack", "aim")
    assert advice(passenger(RIFLE | {"heavy": True}, foe=tank))[0] == "attack"


def test_it_throws_a_grenade_at_a_full_car_but_not_at_a_friend_in_it():
    road = passenger(PISTOL, GRENADE, foe=cruiser("A", "B"))
    assert advice(road)[1]["weapon"] == "Grenade"
    road.act("add-character", character=person("Spy", side="quarry"), vehicle="Cruiser")
    assert advice(road.until("Pal"))[1].get("weapon") != "Grenade"


def test_it_aims_at_a_hard_target_and_then_fires():
    road = passenger(RIFLE, lead="long", foe=cruiser(size=1), traits={"shooting": "d4"})
    road.act("add-modifier", target="Pal", value=-9, rolls="test", ends="scene")
    road.act("add-modifier", target="Pal", value=-9, rolls="support", ends="scene")
    action, values = advice(road)
    assert action == "aim"
    action, shot = advice(road.act("aim", **values).next_turn("Pal"))
    assert (action, shot["target"]) == ("attack", values["target"])


def test_it_makes_a_wild_attack_when_it_would_otherwise_hardly_hit():
    road = passenger(KNIFE | {"damage": "str+d8"}, lead="close", foe=cruiser(cover="none"))
    assert advice(road)[1].get("wild_attack") is True


def test_it_stands_up_first():
    assert advice(passenger(RIFLE).give("Pal", "prone"))[0] == "stand"
