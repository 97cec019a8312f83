"""A new session, rest, healing and repairs in Savage Worlds (SW-39 to SW-41)."""

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from tests.campaign.weeks import GUIDANCE, LOCOMOTION, dent, first_week, load, state_of
from tests.rules.steel_horizons.road import PISTOL, person

FAILURE, SUCCESS, CRITICAL = (2, 2), (5, 2), (1, 1)
RAISE, TWO_RAISES = (8, 2, 1), (8, 2, 5)  # the d8 aces, and is thrown again after the Wild Die


def ally(name="Doc", traits=None, **keys):
    return person(name, {"healing": "d8", "repair": "d8"} | (traits or {}), side="quarry", **keys)


def aftermath(road):
    """The GM has no Benny left either, so nobody is asked about a reroll."""
    return road.act("end-scene").act("set-points", target="", points=0)


def tools(road):
    return {offer.action for offer in road.offers(kind="gm")}


def test_sw_39_a_new_session_resets_every_benny_and_heals_nothing():
    road = first_week(ally(bennies=None, edges=["Luck"])).wound("Hero", 2).give("Mate", "shaken")
    for name, points in (("Hero", 0), ("Mate", 7), ("Doc", 1), ("Cop", 4), ("", 9)):
        road.act("set-points", target=name, points=points)
    road.act("new-session")
    assert [road.bennies(name) for name in ("Hero", "Mate", "Doc", "Cop")] == [3, 3, 3, 0]
    assert (road.game.gm_points, road.wounds("Hero"), road.has("Mate")) == (2, 2, {"shaken"})
    assert road.panels().encounter.session == 2
    assert "Session 2 begins." in road.story(SPECTATOR)
    assert "Cop's Bennies" not in road.story(SPECTATOR)
    assert (road.undo().game.session, road.bennies("Mate")) == (1, 7)


def test_loading_can_begin_the_session_and_let_time_pass_in_the_same_step():
    road = first_week().act("set-points", target="Hero", points=0).give("Hero", "stunned")
    assert "stunned" in load(road).has("Hero")
    load(road.undo(), new_session=True, time="minutes")
    assert (road.game.session, road.bennies("Hero"), road.has("Hero")) == (2, 3, set())


@pytest.mark.parametrize(
    ("time", "left"),
    [
        ("minutes", {"exhausted", "incapacitated"}),
        ("hour", {"exhausted"}),
        ("two-hours", {"fatigued"}),
        ("night", set()),
    ],
)
def test_a_level_of_fatigue_passes_in_an_hour(time, left):
    assert first_week(ally(fatigue=3)).act("pass-time", time=time).has("Doc") == left


def test_rest_reloads_and_restores_power_points_but_mends_no_wound():
    mage = ally(weapons=[PISTOL | {"shots": 6}], powers=["Bolt"], power_points=15, fatigue=2)
    road = first_week(mage).wound("Doc", 4).act("set-shots", weapon="Doc: Pistol", shots=1)
    road.act("set-power-points", target="Doc", points=2).act("pass-time", time="two-hours")
    assert road.game.character("Doc").counters == {"Power Points": 12}
    assert (road.wounds("Doc"), road.has("Doc")) == (4, {"incapacitated"})


def test_an_injury_for_a_day_ends_after_one_and_a_permanent_one_never():
    injuries = [
        {"name": f"Groin injury ({how})", "kind": "Injury", "of": [how]}
        for how in ("for a day", "permanent")
    ]
    road = first_week(ally(lasting={"effects": injuries}))
    assert len(road.act("pass-time", time="night").game.character("Doc").effects) == 2
    (left,) = road.act("pass-time", time="day").game.character("Doc").effects
    assert left.name == "Groin injury (permanent)"


@pytest.mark.parametrize(
    ("faces", "wounds"), [(FAILURE, 2), (SUCCESS, 1), (RAISE, 0), (CRITICAL, 3)]
)
def test_sw_40_a_healing_roll(faces, wounds):
    road = aftermath(first_week(ally()).wound("Hero", 2))
    assert road.roll("heal", *faces, target="Hero", healer="Doc").wounds("Hero") == wounds


def test_sw_40_healing_mends_two_wounds_at_most_and_any_one_ends_incapacitation():
    road = aftermath(first_week(ally()).wound("Hero", 3))
    assert road.roll("heal", *TWO_RAISES, target="Hero", healer="Doc").wounds("Hero") == 1
    road.wound("Hero", 6).give("Hero", "bleeding-out")
    road.roll("heal", *SUCCESS, target="Hero", healer="Doc")
    assert (road.wounds("Hero"), road.has("Hero")) == (3, set())


def test_sw_40_each_healer_has_one_try_unless_the_gm_allows_another():
    road = aftermath(first_week(ally(), ally("Nurse")).wound("Hero", 3))
    road.roll("heal", *FAILURE, target="Hero", healer="Doc")
    with pytest.raises(RefusedError, match="one try"):
        road.act("heal", target="Hero", healer="Doc")
    road.roll("heal", *SUCCESS, target="Hero", healer="Nurse")
    assert road.roll("heal", *SUCCESS, target="Hero", healer="Doc", again=True).wounds("Hero") == 1


def test_slow_rolls_take_their_edges_and_nothing_from_the_last_round():
    doc = ally(edges=["Healer", "Mr. Fix It", "Fast Healer"], wounds=1)
    road = dent(first_week(doc), 1).act("set-card", target="Doc", card="Joker")
    assert tools(road).isdisjoint({"heal", "natural-healing", "mend"})
    aftermath(road.give("Doc", "distracted"))
    hurt = {"Wounds": -1}
    assert road.modifiers("heal", healer="Doc", kit=False) == hurt | {"Healer": 2, "no kit": -1}
    assert road.modifiers("natural-healing") == hurt | {"Fast Healer": 2}
    in_field = road.modifiers("mend", mechanic="Doc", place="field")
    assert in_field == hurt | {"Mr. Fix It": 2, "in the field": -2}


def test_sw_40_natural_healing_is_a_vigor_roll_with_the_wound_penalty():
    road = aftermath(first_week(ally(wounds=2)))
    assert road.roll("natural-healing", 5, 2).wounds("Doc") == 2
    assert road.roll("natural-healing", 6, 2).wounds("Doc") == 1


def test_repair_heals_a_construct_and_nothing_here_heals_the_undead():
    hurt = [ally(kind, abilities=[kind], wounds=1) for kind in ("Construct", "Undead")]
    road = aftermath(first_week(ally(), *hurt))
    assert road.choices("heal", "target") == ["Construct"]
    assert road.preview("heal", healer="Doc").roll.startswith("Repair")
    assert "natural-healing" not in tools(road)


@pytest.mark.parametrize(("face", "dead"), [(7, False), (2, True)])
def test_sw_40_a_fallen_extra_lives_on_a_vigor_roll(face, dead):
    road = aftermath(first_week(ally(wild_card=False, wounds=1))).roll("survive", face)
    assert ("dead" in road.has("Doc")) == dead
    assert "survive" not in tools(road)


def test_sw_41_each_repaired_wound_undoes_the_latest_critical_hit_and_the_last_undoes_all():
    road = aftermath(dent(first_week(ally()), 3, LOCOMOTION, GUIDANCE, LOCOMOTION, GUIDANCE))
    states = [state_of(road)]
    for faces in (FAILURE, SUCCESS, SUCCESS, RAISE):
        states.append(state_of(road.roll("mend", *faces, mechanic="Doc")))
    assert states == [(3, 80, -1), (3, 80, -1), (2, 80, 0), (1, 90, 0), (0, 100, 1)]


def test_the_gms_word_mends_some_wounds_or_the_whole_party_but_not_its_dead():
    road = dent(first_week(ally(wounds=4)), 2, GUIDANCE, LOCOMOTION).wound("Cop", 1)
    road.wound("Hero", 4).give("Doc", "dead")
    assert state_of(road.act("recover", target="Car", wounds=1)) == (1, 100, 0)
    assert state_of(road.act("recover")) == (0, 100, 1)
    assert [road.wounds(name) for name in ("Hero", "Doc", "Cop")] == [0, 4, 1]
    assert road.has("Hero") == set()
