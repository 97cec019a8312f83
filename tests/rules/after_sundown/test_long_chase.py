import pytest

from tests.rules.after_sundown.scenes import Scene, convoy, hunter, on_foot, prey, vehicle


def test_as_25_a_chase_opens_at_narrow_and_rolls_no_initiative():
    scene = on_foot()
    assert scene.leads == {"Slasher": "narrow"}
    panel = scene.start().panels().initiative
    assert (panel.round, panel.order, scene.rolled) == (1, (), [])


def test_as_25_a_round_with_all_of_its_answers_is_one_action_for_undo():
    scene = convoy().start()
    before = scene.game
    scene.hits(3, 1).act("stunt").act("match").act("concede")
    assert scene.game.initiative.round == 2
    assert scene.undo().game == before


def test_as_26_a_pursuer_matches_at_the_same_threshold_or_lets_the_quarry_escape():
    scene = on_foot().start().hits(5).act("stunt", threshold=3)
    assert scene.needs("match", "Slasher") == 3
    assert (scene.act("concede").outcome, scene.leads) == ("escaped", {"Slasher": "escaped"})


def test_as_27_when_the_quarry_declines_it_must_match_the_pursuers_stunt_or_be_caught():
    scene = on_foot(lead="wide").start().act("decline").hits(2).act("stunt", "Slasher", threshold=2)
    assert scene.needs("match", "Nurse") == 2
    assert (scene.act("concede").outcome, scene.leads) == ("caught", {"Slasher": "caught"})


def test_as_28_a_quarry_that_fails_wipes_out_unhurt_and_nobody_else_rolls():
    scene = convoy(lead="wide").start().hits(1).act("stunt", threshold=2)
    assert (scene.outcome, scene.leads) == ("caught", {"Truck": "caught", "Hearse": "caught"})
    assert (scene.conditions("Car"), scene.game.vehicle("Car").wounds) == ({"wiped-out"}, 0)
    assert len(scene.rolled) == 1


def test_as_28_a_pursuer_that_fails_its_own_stunt_has_lost_the_quarry():
    scene = on_foot().start().act("decline").hits(0).act("stunt")
    assert scene.outcome == "escaped"
    assert "wiped-out" in scene.conditions("Slasher")


def test_as_28_the_gm_can_rule_crash_damage_for_a_vehicle_and_its_crew():
    scene = convoy(passengers=["Lodger"]).start().hits(0).act("stunt")
    scene.hits(0, 1, 2).act("deal-damage", target="Car", damage=3, crew=True)
    assert [scene.game.actor(name).wounds for name in ("Car", "Nurse", "Lodger")] == [6, 3, 1]


@pytest.mark.parametrize(
    ("hits", "lead"), [(2, "wide"), (3, "wide"), (4, "narrow"), (5, "caught"), (1, "escaped")]
)
def test_as_29_the_lead_moves_one_step_toward_more_net_hits(hits, lead):
    scene = on_foot().start().hits(4, hits).act("stunt", threshold=2).act("match")
    assert scene.leads == {"Slasher": lead}


@pytest.mark.parametrize(
    ("speed", "lead"), [("90 m", "wide"), ("30 km/h", "narrow"), ("19 mph", "caught")]
)
def test_as_30_when_both_decline_the_lead_moves_toward_the_faster(speed, lead):
    scene = on_foot(pursuer={"top_speed": speed}).start().act("decline").act("decline")
    assert scene.leads == {"Slasher": lead}


def test_as_31_the_usual_pool_follows_the_lead_and_any_other_can_be_chosen():
    assert on_foot({"strength": 5}).start().pool("stunt") == 8
    assert on_foot({"agility": 4}).start().pool("stunt") == 7
    assert on_foot(lead="wide").start().pool("stunt") == 4
    scene = Scene("long-chase", prey(drive=6), hunter(), vehicle("Car", "quarry", "Nurse")).start()
    assert scene.pool("stunt") == 9
    assert scene.pool("stunt", attribute="willpower", skill="larceny") == 3


def test_as_33_each_pursuer_answers_the_one_stunt_for_itself():
    scene = convoy().start().hits(3, 2, 3).act("stunt", threshold=2)
    scene.act("match", "Wrecker").act("match", "Undertaker")
    assert scene.leads == {"Truck": "wide", "Hearse": "narrow"}
    assert scene.pool("stunt") == 6
    scene.hits(1).act("stunt")
    assert scene.pool("match", "Wrecker") == 4
    assert scene.act("concede").pool("match", "Undertaker") == 6
    assert scene.act("concede").outcome == "escaped"


def two_stunts():
    scene = convoy(lead="wide").start().act("decline").hits(2, 4)
    return scene.act("stunt", threshold=1).act("stunt", threshold=3)


def test_as_33_the_quarry_rolls_once_against_every_stunt():
    assert two_stunts().hits(3).act("match").leads == {"Truck": "escaped", "Hearse": "narrow"}


def test_as_33_missing_any_threshold_wipes_the_quarry_out():
    scene = two_stunts().hits(2).act("match")
    assert (scene.outcome, scene.conditions("Car")) == ("caught", {"wiped-out"})


def test_as_33_conceding_is_being_caught_by_those_who_stunted_and_the_others_move_by_speed():
    scene = convoy(lead="wide").start().act("decline").hits(1).act("stunt").act("decline")
    assert scene.act("concede").leads == {"Truck": "caught", "Hearse": "narrow"}


def test_as_33_each_quarry_is_its_own_chase_and_each_pursuer_picks_one():
    scene = Scene("long-chase", prey(), prey("Clerk"), hunter(), hunter("Dog")).start()
    scene.act("pursue", "Slasher", target="Clerk").act("pursue", "Dog", target="Nurse")
    scene.hits(1).act("stunt", "Nurse").act("concede", "Dog")
    assert scene.outcome is None
    assert scene.hits(0).act("stunt", "Clerk").outcome == "mixed"


def test_as_33_a_quarry_that_nobody_picks_has_escaped():
    scene = Scene("long-chase", prey(), prey("Clerk"), hunter()).start().act("keep")
    assert (scene.game.scene.fates, scene.actors("stunt")) == ({"Clerk": "escaped"}, ["Nurse"])


def test_a_catch_waits_for_the_other_answers_even_across_a_correction():
    scene = convoy().start().hits(1, 2, 2).act("stunt").act("match").act("narrate", text="Rain.")
    assert scene.act("match", "Undertaker").leads == {"Truck": "caught", "Hearse": "caught"}


def test_a_pursuer_that_is_wrecked_mid_question_drops_out_and_is_back_once_mended():
    scene = convoy().start().hits(1).act("stunt").act("set-wounds", target="Truck", wounds=10)
    assert (scene.leads["Truck"], scene.actors("match")) == ("escaped", ["Undertaker"])
    assert scene.act("set-wounds", target="Truck", wounds=0).leads["Truck"] == "narrow"


def test_wrecking_the_quarry_mid_question_ends_the_chase():
    scene = convoy().start().hits(1).act("stunt").act("set-wounds", target="Car", wounds=10)
    assert (scene.outcome, scene.offers()) == ("caught", [])


def test_a_question_follows_the_wheel():
    scene = convoy().start().act("add-character", character=hunter("Mate", secrecy="hidden"))
    scene.hits(1).act("stunt").act("set-crew", target="Mate", vehicle="Truck")
    scene.act("set-secrecy").act("set-crew", target="Mate", vehicle="Truck", seat="driver")
    assert scene.actors("match") == ["Mate"]


def test_the_gm_can_bring_a_lost_pursuer_back_by_setting_its_lead():
    scene = convoy().start().hits(1, 0, 1).act("stunt").act("match").act("match")
    scene.act("set-lead", pursuer="Truck", lead="wide")
    assert scene.hits(1).act("stunt").actors("match") == ["Wrecker"]
