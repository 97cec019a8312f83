"""Weapons, armour and the options of an attack."""

import pytest

from getaway_rules.rulesets.after_sundown.sheets import sheet
from getaway_rules.scenario.spelling import FaultError
from tests.rules.after_sundown.cast import brawl
from tests.rules.after_sundown.scenes import Scene, hunter, on_foot, prey, vehicle


def armed(*weapons, foe=None, apart="adjacent", **keys):
    return brawl(prey(weapons=list(weapons), **keys), hunter(**foe or {}), range=apart)


def damage(scene):
    return int(scene.story().split("must soak ")[-1].split()[0])


def test_as_61_a_weapon_with_no_damage_comes_from_the_table():
    weapons = ["heavy  PISTOL", {"name": "Silver Sword", "harm": "normal"}]
    pistol, sword = sheet(on_foot({"weapons": weapons}).game, "Nurse").weapons
    assert (pistol.damage, pistol.accurate, pistol.reach) == (4, "near", "way-out")
    assert (sword.damage, sword.harm, sword.made_of) == (4, "normal", "silver")
    with pytest.raises(FaultError, match='Did you mean "Crossbow"'):
        on_foot({"weapons": ["Crosbow"]})


def test_as_61_too_little_strength_raises_the_threshold_and_two_hands_rule_out_finesse():
    assert armed("Great Weapon").needs("attack") == 4
    finesse = {"advantages": ["Fighting Finesse"], "agility": 6}
    assert [armed(each, **finesse).pool("attack") for each in ("Sword", "Axe")] == [8, 5]


def test_as_61_an_explosion_ignores_net_hits_and_falls_off_with_each_radius():
    scene = armed("Hand Grenade", apart="short")
    assert (scene.pool("attack"), scene.needs("attack", cover=2)) == (7, 2)
    assert damage(scene.hits(5, 3).act("attack", cover=2)) == 4
    for metres, expected in ((0, 8), (6, 6), (7, 4), (13, 2)):
        assert damage(scene.hits(3).act("explode", target="Slasher", metres=metres)) == expected
        scene.undo()


def test_as_61_an_explosion_in_close_combat_catches_all_who_are_there():
    scene = armed("Molotov Cocktail", "Concussion Grenade")
    scene.hits(3, 3, 3).act("attack", weapon="Concussion Grenade")
    assert (scene.boxes("Slasher"), scene.boxes("Nurse")) == ("N" * 6, "N" * 6)


@pytest.mark.parametrize(
    ("weapon", "suit", "avoid", "dice"),
    [
        ("Shotgun", "Chain Mail", False, 5),
        ("Axe", "Chain Mail", False, 9),
        ("Flare Gun", "Fire PPE", False, 9),
        ("Axe", "Chain Mail", True, 3),
        ("Axe", "Plate Mail", True, 9),
    ],
)
def test_as_62_armour_has_three_ratings_and_can_be_avoided(weapon, suit, avoid, dice):
    scene = armed(weapon, foe={"wears": suit}, strength=6, agility=6)
    assert scene.needs("attack", avoid_armour=avoid) == 3 + avoid
    scene.hits(7, 1).act("attack", avoid_armour=avoid).pass_questions()
    assert scene.rolled[-1] == ("Slasher", dice)


def test_as_62_the_wearer_chooses_a_trade_that_would_not_stop_everything():
    scene = armed("Axe", foe={"wears": "Chain Mail"}).hits(3).act("attack")
    scene.hits(1).act("trade", hits=2)
    assert (scene.rolled[-1], scene.boxes("Slasher")) == (("Slasher", 3), "L")


def test_as_63_aim_takes_longer_for_each_step_and_needs_a_scope_beyond_short():
    assert armed("Rifle", apart="way-out").act("aim").needs("attack") == 3
    scene = armed("Sniper Rifle", apart="way-out", strength=5).act("aim").act("aim")
    assert scene.next_round(2, 1).stand().needs("attack") == 2
    assert scene.act("aim", braced=True).needs("attack") == 1
    assert scene.hits(0).act("attack").next_round(2, 1).stand().needs("attack") == 1


def test_as_63_two_weapons_cost_2_dice_unless_ambidextrous():
    assert armed("Knife", "Hammer").pool("attack", two_weapons=True) == 3
    scene = armed("Knife", "Hammer", advantages=["Ambidexterity"])
    assert scene.pool("attack", two_weapons=True) == 5
    assert damage(scene.hits(3, 3).act("attack", two_weapons=True)) == 3
    assert "two_weapons" not in [field.name for field in armed("Knife").offer("attack").fields]


def test_as_63_a_silencer_lasts_five_shots_and_exotic_ammunition_adds_1():
    rifle = {"name": "Rifle", "silencer": True, "exotic": True}
    scene = armed(rifle, apart="way-out", extra_passes=3, foe={"strength": 9})
    assert (scene.needs("attack"), damage(scene.hits(4, 5).act("attack"))) == (4, 5)
    for _ in range(4):
        scene.until("attack", "Nurse").hits(0).act("attack", "Nurse")
    assert scene.until("attack", "Nurse").needs("attack") == 3


def test_as_63_a_feint_leaves_the_next_attack_unresisted():
    scene = armed(tactics=2).hits(2, 1).act("maneuver", option="feint")
    assert (scene.rolled[-2:], scene.needs("attack")) == ([("Nurse", 5), ("Slasher", 2)], 0)
    assert scene.undo().hits(1, 1).act("maneuver", option="feint").needs("attack") == 3


@pytest.mark.parametrize(("hits", "can_pick_up"), [(3, True), (4, False)])
def test_as_63_bare_hands_disarm_and_forfeit_their_defence(hits, can_pick_up):
    scene = armed(foe={"weapons": ["Axe"], "strength": 4})
    scene.hits(hits).act("maneuver", option="disarm").act("end-turn")
    assert (scene.rolled[-1], scene.choices("attack", "weapon")) == (("Nurse", 4), ["Fist"])
    assert (scene.needs("attack"), "pick-up" in scene.actions("Slasher")) == (0, can_pick_up)


def test_as_63_a_held_attack_is_made_out_of_turn_and_lost_on_the_move():
    scene = armed("Rifle", apart="short").act("maneuver", option="lock-on").act("end-turn")
    assert scene.actors("attack") == ["Slasher", "Nurse"]
    assert scene.hits(0).act("attack", "Nurse").actors("attack") == ["Slasher"]
    scene.undo().next_round(2, 1).act("decline", "Slasher").act("declare-move")
    assert scene.actors("attack") == ["Nurse"]


def test_as_63_suppressive_fire_strikes_whoever_breaks_cover():
    scene = armed("Assault Rifle", apart="short", foe={"weapons": ["Rifle"]})
    scene.act("set-condition", target="Slasher", condition="in-heavy-cover")
    scene.act("maneuver", option="suppress").act("end-turn").hits(0, 2, 3).act("attack")
    assert (scene.rolled[-2], scene.boxes("Slasher")) == (("Nurse", 8), "L")


def test_as_63_a_thrown_object_adds_dice_by_size_and_does_1_damage():
    scene, throw = armed("Chair", apart="short"), {"option": "throw", "range": "short"}
    assert (scene.pool("maneuver", **throw), scene.needs("maneuver", **throw)) == (10, 2)
    assert damage(scene.hits(2, 1).act("maneuver", **throw)) == 1
    assert scene.act("pick-up").next_round(2, 1).stand().choices("attack", "weapon")[0] == "Chair"


@pytest.mark.parametrize(("advantages", "dice"), [([], [4, 4, 3]), (["Swarming"], [4, 4, 4])])
def test_as_63_a_crowd_gets_in_its_own_way_and_is_too_many_to_resist(advantages, dice):
    mob = [hunter(name, combat=1, advantages=advantages) for name in "ABC"]
    scene, seen = brawl(*mob, prey(combat=1)), []
    for name in "ABC":
        seen.append((scene.until("attack", name).pool("attack"), scene.needs("attack")))
        scene.hits(0, *[0] * (name == "C")).act("attack").act("end-turn")
    assert seen == list(zip(dice, [2, 2, 0], strict=True))


def test_as_56_devastation_outnumbers_one_foe_or_strikes_several():
    scene = brawl(prey(powers=["Devastation"]), hunter(), hunter("Dog"))
    assert scene.needs("attack") == 0
    scene.hits(1, 0, 0).act("maneuver", option="sweep")
    assert (scene.boxes("Slasher"), scene.boxes("Dog")) == ("N", "N")


def test_as_63_a_strong_grab_silences_and_allows_only_two_tries():
    scene = armed(strength=9).hits(7).act("abduct").act("end-turn").hits(0).act("untangle")
    assert scene.conditions("Slasher") == {"held", "silenced"}
    for _ in range(5):
        scene.next_round(0, 1).stand()
    assert scene.hits(0).act("untangle").story().endswith("stuck until somebody helps.")


def test_as_64_a_vehicles_numbers_are_the_gms_and_a_boat_can_use_operations():
    crew = prey(operations=5, specializations=["Operations (Boats)"])
    scene = Scene("long-chase", crew, hunter(), vehicle("Ferry", "quarry", "Nurse", soak=2)).start()
    assert scene.pool("stunt", skill="operations", specialization=True) == 10
    scene.hits(0).act("explode", target="Ferry", explosive="Car Gas Tank")
    assert (scene.rolled[-1], scene.game.vehicle("Ferry").wrecked) == (("Nurse", 2), True)
