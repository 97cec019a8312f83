import msgspec
import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from tests.rules.after_sundown.scenes import Scene, hunter, on_foot, prey
from tests.support.play import player


def hidden(hits, **settings):
    return on_foot(kind="hide-and-seek", **settings).start().hits(hits).act("hide")


def search(scene, time, unit="seconds"):
    return scene.act("seek", time=time, unit=unit).pass_questions()


@pytest.mark.parametrize(
    ("settings", "minutes"),
    [
        ({"area": "closet"}, 0.2),
        ({"area": "bedroom"}, 1),
        ({"area": "basement"}, 5),
        ({"area": "house"}, 20),
        ({"area": "library"}, 60),
        ({"area": "mall"}, 300),
        ({"area": "mountain"}, 1440),
        ({"area": "woods"}, 4320),
        ({"base_time": "1.5 Hours"}, 90),
        ({"base_time": "30s"}, 0.5),
    ],
)
def test_as_34_the_area_or_the_gm_sets_the_base_time(settings, minutes):
    scene = hidden(2, **settings)
    assert scene.panels().chase.facts[0].value == minutes * 60
    assert scene.hits(2).act("seek").pass_questions().outcome == "found"


def test_as_34_a_faulty_base_time_is_quoted():
    with pytest.raises(RefusedError, match='"ages" is not a time'):
        hidden(0, base_time="ages")


def pair(**spot):
    scene = Scene("hide-and-seek", prey(), prey("Clerk"), hunter()).start()
    return scene.hits(1, 3, 2).act("hide", "Nurse", **spot).act("hide", "Clerk")


def test_as_35_a_group_is_found_after_base_times_its_best_hits_over_the_seekers():
    scene = search(pair(), 5, "minutes")
    assert scene.rolled == [("Nurse", 4), ("Clerk", 4), ("Slasher", 5)]
    facts = {fact.label: fact.text for fact in scene.panels().chase.facts}
    assert (scene.outcome, facts["Slasher needs, to find Nurse"]) == (None, "7.5 minutes")
    assert search(pair(), 449).outcome is None
    assert search(pair(), 450).outcome == "found"


def test_as_35_whoever_makes_no_effort_is_still_one_of_the_group():
    scene = Scene("hide-and-seek", prey(), prey("Clerk"), hunter()).start().hits(3, 2)
    scene.act("decline", "Nurse").act("hide", "Clerk")
    assert search(scene, 449).game.scene.fates == {}


@pytest.mark.parametrize(("hider", "seeker", "seconds"), [(0, 2, 75), (2, 0, 1200), (0, 0, 300)])
def test_as_36_no_hits_count_as_half_a_hit(hider, seeker, seconds):
    scene = search(hidden(hider).hits(seeker), seconds - 1)
    assert scene.outcome is None
    assert search(scene, 1).outcome == "found"
    assert len(scene.rolled) == 2


def test_as_36_hiders_apart_are_timed_separately():
    scene = search(pair(spot="apart"), 5, "minutes")
    assert scene.game.scene.fates == {"Nurse": "found"}
    assert scene.act("concede").outcome == "mixed"


def test_as_37_a_sneak_against_the_seekers_hits_shows_no_odds_and_escapes():
    scene = hidden(1).hits(2).act("seek")
    assert scene.offer("sneak").preview.odds is None
    assert scene.hits(2).act("sneak").outcome == "escaped"


@pytest.mark.parametrize("action", ["run", "sneak"])
def test_as_37_running_or_a_failed_sneak_leads_into_a_short_chase(action):
    scene = hidden(1).hits(2, 1).act("seek").act(action)
    assert (scene.game.scene.kind, scene.leads) == ("short-chase", {"Slasher": "narrow"})
    assert scene.offer("start")


def test_as_37_a_runner_is_chased_at_once_and_whoever_keeps_still_is_left_behind():
    scene = pair().act("seek").act("run", "Nurse").act("keep", "Clerk")
    assert (scene.game.scene.kind, scene.game.scene.fates) == (
        "short-chase",
        {"Clerk": "elsewhere"},
    )
    assert scene.start(0, 1).act("decline", "Nurse").outcome == "caught"


def test_as_37_the_seeker_giving_up_is_an_escape():
    assert hidden(1).act("concede").outcome == "escaped"


def seen(viewer, hider=3, seeker=2, time=1):
    """All that a viewer is shown of a search between two players that finds nobody."""
    scene = on_foot(pursuer={"player": True}, kind="hide-and-seek").start()
    shown = [scene.hits(hider).act("hide").panels(viewer)]
    shown.append(scene.hits(seeker).act("seek", time=time).panels(viewer))
    shown += scene.act("keep").panels(viewer), scene.lines(viewer)
    return msgspec.json.encode(shown)


def test_as_37_each_sides_roll_and_times_are_secret_from_the_other_even_between_players():
    hider, seeker = player("Nurse"), player("Slasher")
    assert seen(seeker) == seen(seeker, hider=4) != seen(seeker, time=2)
    assert seen(hider) == seen(hider, seeker=1, time=2) != seen(hider, hider=4)
    assert seen(SPECTATOR) == seen(SPECTATOR, hider=4, seeker=1, time=2)


def test_a_hider_who_is_taken_off_stage_in_mid_search_is_not_asked():
    scene = pair().act("seek").act("set-secrecy", target="Clerk", secrecy="hidden")
    assert not scene.act("keep", "Nurse").actors("sneak")
