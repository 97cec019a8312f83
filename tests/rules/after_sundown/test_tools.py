import pytest

from getaway_rules.steps import RefusedError
from getaway_server.catalogue import rulebooks
from tests.rules.after_sundown.scenes import Scene, convoy, fight, on_foot
from tests.support.play import player


def test_a_called_roll_is_an_ordinary_test():
    scene = on_foot({"edge": 1}).hits(1, 1).act("call-roll", target="Nurse", threshold=2)
    assert "Nurse's test: a success" in scene.act("reroll").story(player("Nurse"))
    assert scene.rolled == [("Nurse", 5), ("Nurse", 4)]


def test_a_secret_roll_asks_nothing_and_shows_nothing_even_to_its_own_player():
    scene, nurse = on_foot({"edge": 1}, options={"dice": "typed"}).start(), player("Nurse")
    before = scene.panels(nurse), scene.story(nurse)
    scene.hits(1).act("call-roll", target="Nurse", secret=True)
    assert (scene.panels(nurse), scene.story(nurse)) == before
    assert "Nurse rolls in secret" in scene.story()


def test_a_score_set_by_hand_changes_the_order():
    scene = fight().act("set-score", target="Nurse", score=5)
    assert scene.stand().actors("end-turn") == ["Nurse"]


def test_a_party_can_be_put_out_of_the_scene_and_back_in():
    scene = convoy().start().act("set-fate", target="Truck")
    assert scene.hits(1).act("stunt").actors("match") == ["Undertaker"]
    scene.act("set-fate", target="Truck", fate="").act("concede")
    assert scene.actors("match") == ["Wrecker"]


def test_the_gm_can_end_a_chase_as_caught_and_go_on_to_close_quarters():
    scene = on_foot(lead="wide").start().act("end-scene", outcome="caught")
    assert scene.hits(1, 2).act("next-scene").stand().actors("attack") == ["Slasher"]


def test_as_33_the_gm_can_end_any_scene_with_any_outcome():
    assert fight().act("end-scene", outcome="arrived").outcome == "arrived"


def test_a_new_scene_keeps_wounds_and_edge_and_drops_what_was_of_the_moment():
    scene = fight().act("disengage").act("set-wounds", target="Nurse", wounds=2)
    scene.act("set-points", target="Nurse", points=4)
    nurse = scene.act("new-scene", scene={"kind": "hide-and-seek"}).game.character("Nurse")
    assert (nurse.wounds, nurse.points, nurse.conditions) == (2, 4, ())


@pytest.mark.parametrize("kind", [form.kind for form in rulebooks()["after-sundown"].scenes])
def test_an_empty_scene_of_any_kind_is_decided_as_soon_as_it_starts(kind):
    assert Scene(kind).start().outcome


def test_a_weapon_cannot_be_accurate_beyond_its_reach():
    weapon = {"name": "Sling", "damage": 1, "accurate": "short", "reach": "near"}
    with pytest.raises(RefusedError, match=r"weapons\[0\]: a weapon cannot be accurate beyond"):
        on_foot({"weapons": [weapon]})


def test_all_of_the_stock_can_be_added_and_every_rule_has_its_reminder():
    scene, rulebook = Scene("long-chase"), rulebooks()["after-sundown"]
    for entry in rulebook.stock_characters:
        scene.act("add-character", character=entry)
    for entry in rulebook.stock_vehicles:
        scene.act("add-vehicle", vehicle=entry | {"side": "quarry"})
    assert len(scene.game.parties()) == len(rulebook.stock_characters + rulebook.stock_vehicles)
    assert list(rulebook.reminders) == [f"AS-{number}" for number in range(1, 71)]
