import pytest

from tests.rules.after_sundown.scenes import convoy, fight, hunter, on_foot, prey


def caught_by_the_truck():
    """The Hearse is at wide, and the Nurse acts after the Wrecker."""
    scene = convoy().start().hits(2, 3, 1).act("stunt").act("match").act("match")
    return scene.act("set-wounds", target="Nurse", wounds=1).hits(1, 2).act("next-scene")


def test_as_32_a_catch_leads_to_close_quarters_with_the_same_wounds():
    scene = caught_by_the_truck()
    assert (scene.game.scene.kind, scene.outcome) == ("close-quarters", None)
    assert scene.game.character("Nurse").wounds == 1


def test_as_32_only_pursuers_at_caught_take_part_and_the_others_close_a_step_a_round():
    scene = caught_by_the_truck()
    assert scene.game.initiative.order == ["Wrecker", "Nurse"]
    assert scene.next_round(0, 0).leads == {"Truck": "caught", "Hearse": "narrow"}
    assert scene.next_round(0, 0, 1).game.initiative.order[0] == "Undertaker"


def test_as_32_from_the_second_round_a_bolt_resumes_the_long_chase_at_narrow():
    scene = caught_by_the_truck().act("end-turn")
    assert "bolt" not in scene.actions("Nurse")
    scene.next_round(1, 0).act("set-lead", pursuer="Hearse", lead="wide").act("bolt")
    assert (scene.game.scene.kind, scene.actors("stunt")) == ("long-chase", ["Nurse"])
    assert scene.leads == {"Truck": "narrow", "Hearse": "wide"}


@pytest.mark.parametrize("condition", ["wiped-out", "held"])
def test_as_32_nobody_bolts_when_wiped_out_or_held(condition):
    scene = fight().next_round(2, 1).stand()
    assert scene.actors("bolt") == ["Nurse"]
    assert not scene.act("set-condition", target="Nurse", condition=condition).actors("bolt")


def test_as_32_a_bolt_is_a_complex_action():
    assert not fight(cover=0).next_round(2, 1).stand().hits(0).act("attack").actors("bolt")


def test_as_32_a_wipe_out_in_the_chase_still_counts_at_close_quarters():
    scene = on_foot().start().hits(0, 1, 2).act("stunt").act("next-scene").next_round(2, 1)
    assert not scene.stand().actors("bolt")


@pytest.mark.parametrize(
    ("hits", "wiped_out"), [((1,), ["Truck"]), ((2, 1), ["Car"]), ((5, 2), []), ((2, 5), [])]
)
def test_as_32_whoever_fails_a_pit_wipes_out_and_two_successes_change_nothing(hits, wiped_out):
    scene = caught_by_the_truck().hits(*hits).act("pit", threshold=2)
    if scene.actors("match"):
        scene.act("match", "Nurse")
    assert [name for name in ("Car", "Truck") if scene.conditions(name)] == wiped_out
    assert (scene.leads["Truck"], scene.actors("attack")) == ("caught", [])


def test_a_pursuer_that_wiped_out_on_a_pit_does_not_follow_a_bolt():
    scene = caught_by_the_truck().hits(0).act("pit").next_round(1, 0).act("bolt")
    assert scene.leads == {"Truck": "escaped", "Hearse": "narrow"}


def test_the_chase_resumes_only_when_the_fight_is_over_for_every_quarry():
    scene = fight(prey(), prey("Clerk"), hunter(), scores=(0, 0, 0)).next_round(2, 1, 0).stand()
    assert scene.act("bolt", "Nurse").game.scene.kind == "close-quarters"
    scene.act("set-wounds", target="Clerk", wounds=10)
    assert (scene.game.scene.kind, scene.actors("stunt")) == ("long-chase", ["Nurse"])


def test_a_fight_can_open_with_its_pursuers_still_on_their_way():
    scene = fight(scores=(1,), lead="narrow")
    assert scene.game.initiative.order == ["Nurse"]
    assert scene.next_round(1, 2).game.initiative.order == ["Slasher", "Nurse"]


def test_putting_every_pursuer_down_wins_the_fight():
    assert fight().act("set-wounds", target="Slasher", wounds=10).outcome == "won"


def test_only_somebody_on_foot_who_disengages_can_start_a_short_chase():
    scene = caught_by_the_truck().act("set-condition", target="Car", condition="disengaging")
    assert "next-scene" not in [tool.action for tool in scene.offers(kind="gm")]
