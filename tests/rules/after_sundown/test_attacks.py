import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from tests.rules.after_sundown.scenes import AXE, PISTOL, fight, hunter, on_foot, prey, vehicle
from tests.support.play import player

CANNON = {"name": "Cannon", "damage": 7, "reach": "remote"}


def test_as_11_melee_rolls_strength_and_shooting_rolls_agility():
    scene = fight(prey(), hunter(strength=5, agility=2, weapons=[AXE, PISTOL])).stand()
    assert (scene.pool("attack"), scene.pool("attack", weapon="Pistol")) == (7, 4)


def test_as_11_range_sets_the_threshold():
    scene = fight(prey(), hunter(weapons=[CANNON])).stand()
    ranges = ("near", "short", "way-out", "extreme", "remote")
    assert [scene.needs("attack", range=which) for which in ranges] == [1, 2, 3, 4, 5]


def test_as_11_adjacent_is_half_of_agility_and_combat_only_against_one_who_resists():
    scene = fight().stand()
    assert (scene.needs("attack"), scene.needs("attack", unaware=True)) == (3, 0)


def test_as_12_cover_a_long_shot_and_a_fast_target_each_add():
    scene, shot = fight().stand(), {"weapon": "Pistol", "range": "near"}
    assert [scene.needs("attack", **shot, cover=cover) for cover in (0, 1, 2)] == [1, 2, 3]
    assert scene.needs("attack", weapon="Pistol", range="short") == 3
    scene.act("set-condition", target="Nurse", condition="fast-moving")
    assert scene.needs("attack", **shot) == 2


@pytest.mark.parametrize(("pace", "shot"), [("careful-walk", 1), ("ordinary-walk", 2)])
def test_as_12_only_a_ranged_attack_is_harder_above_a_careful_walk(pace, shot):
    scene = fight().act("decline").act("declare-move", pace=pace)
    assert scene.needs("attack", weapon="Pistol", range="near") == shot
    assert scene.needs("attack") == 3


def test_as_12_no_attack_passes_the_weapons_reach():
    scene = fight(cover=0).stand()
    with pytest.raises(RefusedError, match="extreme"):
        scene.act("attack", weapon="Pistol", range="extreme")
    scene.act("set-range", range="near").act("attack", weapon="Axe")
    assert "Nurse is out of reach" in scene.story()


def test_as_12_a_fallen_target_is_easier_close_by_and_harder_beyond_near():
    scene = fight(prey(), hunter(weapons=[CANNON])).stand()
    scene.act("set-condition", target="Nurse", condition="fallen")
    assert [scene.pool("attack", range=which) for which in ("adjacent", "near")] == [7, 5]
    assert [scene.needs("attack", range=which) for which in ("near", "short")] == [1, 3]


def test_as_13_damage_is_the_weapons_and_the_net_hits_less_the_soak():
    scene = fight(prey(willpower=3, edge=1, armour=2), hunter(weapons=[AXE]), cover=0).stand()
    scene.hits(4, 3).act("attack").act("keep")
    assert scene.rolled[-1] == ("Nurse", 6)
    assert scene.game.character("Nurse").boxes == "LLL"
    assert scene.act("end-turn").pool("attack") == 5 - 2


@pytest.mark.parametrize(
    ("damage", "boxes", "conditions"),
    [
        (1, 1, set()),
        (2, 3, set()),
        (3, 6, set()),
        (4, 10, {"incapacitated", "dying"}),
        (5, 10, {"incapacitated", "dying", "terminal"}),
        (7, 10, {"incapacitated", "dying", "terminal"}),
        (8, 10, {"incapacitated", "dead"}),
    ],
)
def test_as_13_what_is_left_fills_the_track(damage, boxes, conditions):
    scene = on_foot().act("deal-damage", target="Nurse", damage=damage, soak=False)
    assert (scene.game.character("Nurse").wounds, scene.conditions("Nurse")) == (boxes, conditions)


def test_as_13_worse_marks_sort_first_and_push_the_others_off_the_track():
    scene = on_foot()
    for damage, harm in ((3, "normal"), (1, "aggravated"), (3, "lethal")):
        scene.act("deal-damage", target="Nurse", damage=damage, harm=harm, soak=False)
    assert scene.game.character("Nurse").boxes == "ALLLLLLNNN"
    assert scene.conditions("Nurse") == {"incapacitated"}


def test_as_13_a_vehicle_soaks_with_its_own_dice_and_ten_boxes_wreck_it():
    car = vehicle("Car", "quarry", "Nurse", soak=4)
    scene = fight(prey(), hunter(weapons=[AXE]), car, engine_running=False).stand()
    scene.hits(0, 2).act("attack", target="Car")
    assert (scene.rolled[-1], scene.game.vehicle("Car").wounds) == (("Nurse", 4), 3)
    assert scene.hits(0, 0).act("attack", target="Car").game.vehicle("Car").wrecked


@pytest.mark.parametrize(("willpower", "lost"), [(1, 3), (2, 3), (3, 2), (6, 0)])
def test_as_14_actions_lose_a_die_a_box_less_willpower_over_2(willpower, lost):
    scene = on_foot({"willpower": willpower}).start().act("set-wounds", target="Nurse", wounds=3)
    assert scene.pool("stunt") == 6 - lost


def test_as_14_soak_and_initiative_lose_nothing():
    scene = fight().act("set-wounds", target="Nurse", wounds=3).next_round(0, 0)
    scene.hits(1).act("deal-damage", target="Nurse", damage=1)
    assert scene.rolled[-3:] == [("Nurse", 6), ("Slasher", 6), ("Nurse", 3)]


@pytest.mark.parametrize(("hits", "conditions"), [(5, set()), (6, {"held"})])
def test_as_15_a_grab_holds_when_its_net_hits_reach_the_victims_strength(hits, conditions):
    scene = fight(prey(), hunter(strength=6), cover=0).stand().hits(hits).act("abduct")
    assert (scene.conditions("Nurse"), scene.game.character("Nurse").wounds) == (conditions, 0)
    assert scene.actions("Slasher") == {"end-turn"}


def test_a_player_sees_their_own_dice_but_not_a_masked_targets_defence():
    scene, nurse = fight(scores=(2, 1), cover=0).stand(), player("Nurse")
    assert scene.preview("attack", "Nurse", nurse).odds is None
    assert scene.preview("attack", "Nurse").odds
    story = scene.hits(2).act("attack").story(nurse)
    assert "for 2 hits." in story
    assert "needs" not in story


def soaking(viewer, damage, **keys):
    """All that a viewer is shown of a hit that is soaked in full, the offer of a reroll too."""
    slasher = hunter(weapons=[AXE | {"damage": damage}], **keys)
    scene = fight(prey(edge=2), slasher, cover=0).stand().hits(3, 3).act("attack")
    return scene.offers(viewer), scene.act("keep").story(viewer)


@pytest.mark.parametrize("viewer", [player("Nurse"), SPECTATOR])
def test_as_13_the_damage_to_soak_is_as_secret_as_the_attackers_sheet(viewer):
    assert soaking(viewer, 1) == soaking(viewer, 3)
    assert "for 3 hits against 2" in soaking(viewer, 2, secrecy="open")[1]
