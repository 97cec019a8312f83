import pytest

from tests.rules.after_sundown.scenes import Scene, convoy, fight, hunter, on_foot, prey


def chase(*scores, **keys):
    return on_foot(kind="short-chase", **keys).start(*scores)


@pytest.mark.parametrize(
    ("scores", "speed", "loser", "outcome"),
    [
        ((1, 2), "100 m", "Nurse", "caught"),
        ((1, 2), "50 m", "Nurse", "caught"),
        ((2, 1), "150 m", "Nurse", "caught"),
        ((1, 1), "100 m", "Slasher", "escaped"),
        ((1, 1), "30 km/h", "Slasher", "escaped"),
        ((2, 1), "100 m", "Slasher", "escaped"),
    ],
)
def test_as_21_a_pursuer_needs_the_higher_score_or_more_speed(scores, speed, loser, outcome):
    scene = chase(*scores, pursuer={"top_speed": speed})
    assert scene.actors("stunt") == [loser]
    assert scene.act("decline").outcome == outcome


def test_as_21_going_faster_can_turn_the_chase():
    assert chase(1, 1).hits(1).act("go-faster").actors("stunt") == ["Nurse"]


@pytest.mark.parametrize(("hits", "conditions"), [(2, set()), (1, {"fallen"})])
def test_as_22_a_failed_stunt_loses_and_missing_by_2_is_a_fall(hits, conditions):
    scene = chase(1, 2).hits(hits).act("stunt", threshold=3)
    assert (scene.outcome, scene.conditions("Nurse")) == ("caught", conditions)


def test_as_22_a_stunt_is_agility_with_athletics_or_stealth():
    scene = chase(1, 2, quarry={"strength": 9})
    assert (scene.pool("stunt"), scene.pool("stunt", skill="stealth")) == (6, 4)
    odds = scene.preview("stunt", threshold=2).odds
    assert odds.wipe_out == pytest.approx((2 / 3) ** 6)


@pytest.mark.parametrize(
    ("hits", "outcome", "conditions"),
    [(4, "caught", set()), (3, "caught", set()), (2, "escaped", set()), (1, "escaped", {"fallen"})],
)
def test_as_23_a_match_needs_the_stunts_threshold(hits, outcome, conditions):
    scene = chase(1, 2).hits(5, hits).act("stunt", threshold=3).act("match")
    assert (scene.outcome, scene.conditions("Slasher")) == (outcome, conditions)


@pytest.mark.parametrize(("hits", "whole_turn"), [(2, False), (3, True)])
def test_as_23_exactly_enough_hits_cost_a_simple_action_and_more_cost_none(hits, whole_turn):
    scene = chase(1, 2).hits(2, hits).act("stunt", threshold=2).act("match")
    scene.hits(1, 2).act("next-scene").stand()
    assert ("dodge" in scene.actions("Slasher")) == whole_turn
    assert scene.act("end-turn").actions("Nurse") & {"attack", "dodge"} == {"attack"}


def test_as_23_a_quarry_matches_or_concedes_like_a_pursuer():
    assert chase(1, 1).hits(1, 1).act("stunt").act("match", "Nurse").outcome == "escaped"
    assert chase(1, 1).hits(1).act("stunt").act("concede", "Nurse").outcome == "caught"


@pytest.mark.parametrize(("hits", "outcome"), [(3, "escaped"), (4, "caught")])
def test_as_23_with_the_switch_a_match_needs_the_stunts_hits(hits, outcome):
    scene = chase(1, 2, options={"match_hits": True}).hits(4, hits).act("stunt", threshold=2)
    assert scene.act("match").outcome == outcome


def test_as_23_with_no_action_left_a_stunt_comes_out_of_the_next_turn():
    scene = fight().act("disengage").stand().act("end-turn").hits(0).act("dodge")
    scene.act("next-scene")
    assert [slot.score for slot in scene.panels().initiative.order] == [2, 1]
    scene.hits(0, 2, 1).act("stunt", "Nurse").act("next-scene").stand()
    assert scene.actions("Nurse") & {"attack", "dodge"} == {"attack"}


def test_as_24_getting_away_decides_the_scene_and_one_tap_starts_a_long_chase():
    scene = chase(2, 1).act("decline")
    assert (scene.outcome, scene.offers()) == ("escaped", [])
    assert scene.offer("next-scene").usual
    scene.act("next-scene")
    assert (scene.game.scene.kind, scene.leads) == ("long-chase", {"Slasher": "narrow"})
    assert scene.actors("stunt") == ["Nurse"]


def test_the_quarry_deals_with_those_who_are_gaining_and_then_the_others_have_their_try():
    scene = Scene("short-chase", prey(), hunter(), hunter("Dog", top_speed="150 m")).start(1, 1, 0)
    scene.hits(1).act("stunt", "Nurse").act("concede", "Dog")
    assert scene.act("decline", "Slasher").outcome == "escaped"


def test_a_driver_stunts_on_drive_with_the_passengers_help_and_wipes_out():
    scene = convoy("short-chase", passengers=["Lodger"]).start(1, 1, 1, 1)
    scene.hits(2, 0).act("assist").act("stunt", threshold=2)
    assert (scene.rolled[-1], scene.conditions("Car")) == (("Nurse", 8), {"wiped-out"})
