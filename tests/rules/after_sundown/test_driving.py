import pytest

from tests.rules.after_sundown.scenes import AXE, Scene, fight, hunter, prey, vehicle

ROUTE = [{"name": "Motel"}, {"name": "Bridge"}, {"name": "Town", "safe_speed": "30 mph"}]
CAR = vehicle("Car", "quarry", "Nurse", "400 km/h")


def road(*others, driver=None, **settings):
    return Scene("drive", prey(**driver or {}), CAR, *others, route=ROUTE, **settings)


def test_as_38_speeds_convert_to_metres_a_round():
    scene = road().start()
    assert "200 m a round" in scene.preview("drive", speed=60).roll
    assert "160.8 m a round" in scene.act("keep").preview("drive", speed=30).roll


def test_as_39_the_threshold_grows_with_each_doubling_over_the_safe_speed():
    scene, speeds = road().start(), (61, 69, 70, 89, 90, 129, 130, 209, 210, 370)
    assert [scene.needs("drive", speed=speed) for speed in speeds] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 6]
    assert scene.act("drive", speed=60).rolled == []


def test_as_39_miles_an_hour_count_as_the_kilometres_that_they_are():
    scene = road().start().act("keep")
    assert scene.preview("drive", speed=36).roll.startswith("No test")
    assert [scene.needs("drive", speed=speed) for speed in (37, 42, 43)] == [1, 1, 2]


def test_as_39_conditions_lower_the_safe_speed_and_at_0_there_is_always_a_test():
    scene = road(slowdown="30 km/h").start()
    assert scene.needs("drive", speed=40) == 2
    scene.act("set-road", conditions="Blizzard", slowdown="80 KM/H")
    assert [scene.needs("drive", speed=speed) for speed in (5, 20)] == [1, 2]


def test_as_40_one_test_leads_from_each_place_to_the_next_and_the_last_is_arrived():
    scene = road().start().hits(2, 1).act("drive", speed=70)
    assert (scene.game.scene.places["Car"], scene.outcome) == (1, None)
    assert scene.act("drive", speed=40).outcome == "arrived"
    assert scene.rolled == [("Nurse", 6), ("Nurse", 6)]


def test_as_40_a_failure_is_a_crash():
    assert road().start().hits(1).act("drive", speed=70).outcome == "crashed"


def test_as_40_without_the_skill_nobody_sets_out_in_terrible_conditions():
    assert road(driver={"drive": 0}).start().actors("drive") == ["Nurse"]
    scene = road(driver={"drive": 0}, slowdown="50 km/h").start()
    assert scene.actions("Nurse") == {"concede"}
    assert "drive skill" in scene.offer("concede").label


@pytest.mark.parametrize(("speed", "lead"), [(40, "wide"), (50, "narrow"), (60, "caught")])
def test_a_vehicle_behind_drives_each_leg_too_and_the_lead_goes_to_the_faster(speed, lead):
    scene = road(hunter(), vehicle("Truck", "pursuer", "Slasher")).start().act("keep")
    assert scene.act("drive", "Slasher", speed=speed).leads == {"Truck": lead}
    assert scene.outcome == ("caught" if lead == "caught" else None)


def test_as_41_the_engine_catches_only_after_all_who_make_for_it_have_acted():
    scene = road(prey("Clerk"), hunter(weapons=[AXE]), engine_running=False).start(2, 1, 0)
    scene.act("declare-move", "Slasher", toward="Car").act("declare-move", "Clerk", toward="Car")
    scene.act("start-engine").act("end-turn").act("get-in", "Clerk").act("end-turn")
    assert scene.conditions("Car") == {"stalled"}
    assert "Nurse" in scene.choices("attack", "target", "Slasher")
    assert scene.act("end-turn").actors("drive") == ["Nurse"]
    assert scene.game.vehicle("Car").passengers == ("Clerk",)


def test_as_41_with_nobody_coming_the_engine_starts_at_once():
    scene = road(engine_running=False).start()
    assert not scene.actors("drive")
    assert scene.act("start-engine").actors("drive") == ["Nurse"]


@pytest.mark.parametrize(("super_speed", "reaches"), [(False, False), (True, True)])
def test_as_42_nobody_on_foot_reaches_a_moving_car_but_the_supernaturally_fast(
    super_speed, reaches
):
    runner = hunter(top_speed="400 m", super_speed=super_speed)
    assert bool(fight(prey(), runner, CAR).stand().actors("attack")) == reaches
    scene = road(runner).start().act("keep")
    assert bool(scene.actors("jump-on")) == reaches


@pytest.mark.parametrize(
    ("needed", "hits", "outcome"), [(4, 4, "caught"), (4, 3, None), (5, 4, None), (5, 5, "caught")]
)
def test_as_42_somebody_waiting_ahead_has_one_try_to_jump_on(needed, hits, outcome):
    scene = road(hunter(waits_at="bridge"), jump_threshold=needed).start().act("keep")
    scene.hits(hits).act("jump-on")
    assert (scene.rolled, scene.outcome) == ([("Slasher", 6)], outcome)
    assert not scene.actors("jump-on")


def test_whoever_has_jumped_on_fights_from_aboard_and_cannot_be_bolted_from():
    scene = road(hunter(waits_at="Bridge")).start().act("keep").hits(4, 1, 2).act("jump-on")
    assert scene.act("next-scene").actors("attack") == ["Slasher"]
    assert not scene.next_round(2, 1).actors("bolt")


def test_whoever_is_not_aboard_when_the_car_leaves_is_stranded():
    scene = road(prey("Clerk")).start().act("keep").act("keep")
    assert (scene.game.scene.fates["Clerk"], scene.outcome) == ("stranded", "mixed")
    assert road(prey("Clerk")).start().act("get-in").act("keep").act("keep").outcome == "arrived"
