"""Loading next week's prep into the encounter that is running."""

import msgspec
import pytest

from getaway_events.table import CharacterHanded, SeatTaken
from getaway_projections.journal.pages import lines
from getaway_projections.viewer import GM, SPECTATOR
from getaway_rules.scenario.spelling import FaultError
from tests.campaign.weeks import (
    LOCOMOTION,
    dent,
    first_week,
    load,
    names,
    prep,
    previewed,
    state_of,
)
from tests.rules.steel_horizons.road import car, cruiser, person, vehicle
from tests.support.play import Play, player
from tests.support.secrets import SECRET

PARTY = {"Car", "Hero", "Mate"}
BIKER = vehicle("Bike", "pursuer", "Biker"), person("Biker")


def sides(road):
    return {name: road.game.actor(name).side for name in names(road)}


def test_the_party_stays_as_it_is_and_the_opposition_changes_in_one_undoable_step():
    road = dent(first_week(), 2, LOCOMOTION).wound("Mate", 1)
    road.act("set-points", target="Hero", points=1)
    road.commit([SeatTaken("s1", "Ana"), CharacterHanded("Hero", "s1")])
    before, seq = road.game, road.seq

    load(road)

    assert road.seq == seq + 1
    assert names(road) == PARTY | {"Bike", "Biker"}
    assert all(road.game.actor(name) == before.actor(name) for name in PARTY)
    assert state_of(road) == (2, 90, 1)
    assert road.timeline.head.roster.holders == {"Hero": "s1"}
    assert road.lead("Car", "Bike") == "medium"
    assert (road.panels().encounter.title, road.panels().chase.title) == ("Test", "The Docks")
    assert road.story(SPECTATOR).splitlines()[-4:-1] == [
        "The Docks: chase.",
        "Leaving: Cop, Cruiser.",
        "Joining: Bike, Biker.",
    ]
    assert road.undo().game == before
    assert road.redo().start().up == "Hero"


def test_a_stale_copy_of_the_party_changes_neither_its_damage_nor_its_sheets():
    road = dent(first_week(), 2, LOCOMOTION)
    stale = car("mate", wounds=1, toughness=9), person("HERO", toughness=4, wounds=3)
    scenario = prep(*stale, *BIKER)
    shown = {row.name: row for row in previewed(road, scenario).cast}
    assert (shown["Car"].harm, shown["Car"].sheet) == ("2 Wounds, 90% of its top speed", "unused")
    before = road.game
    assert all(load(road, scenario).undo().redo().game.actor(n) == before.actor(n) for n in PARTY)


def test_the_party_can_take_newer_sheets_and_keeps_its_damage():
    road = dent(first_week(), 2, LOCOMOTION).wound("Hero", 1)
    newer = car("Mate", handling=2), person("Hero", {"driving": "d12"}), *BIKER
    load(road, prep(*newer), new_sheets=True)
    hero = road.game.character("Hero")
    assert (hero.sheet["traits"]["driving"], hero.wounds, hero.player) == ("d12", 1, True)
    assert state_of(road) == (2, 90, 2)


def test_a_foe_who_comes_back_has_the_new_sheet_and_the_old_wounds_unless_dropped():
    road = first_week().wound("Cop", 2)
    scenario = prep(cruiser(), person("Cop", toughness=9))
    cop = load(road, scenario).game.character("Cop")
    assert (cop.sheet["toughness"], cop.wounds) == (9, 2)

    road.undo().commit([SeatTaken("s1", "Ana"), CharacterHanded("Cop", "s1")])
    fates = [r.fate for r in previewed(road, scenario, drop=["cop"]).cast if r.name == "Cop"]
    assert fates == ["replaced", "joins"]
    assert load(road, scenario, drop=["cop"]).wounds("Cop") == 0
    assert road.timeline.head.roster.holders == {}


def test_the_gm_keeps_a_vehicle_with_its_crew_or_one_without_the_other():
    road = first_week().wound("Cruiser", 1)
    assert load(road, keep=["cruiser"]).game.vehicle("Cruiser").driver == "Cop"
    assert road.wounds("Cruiser") == 1
    assert names(load(road.undo(), keep=["Cop"])) >= {"Cop"} - {"Cruiser"}
    assert road.game.ride("Cop") is None
    assert load(road.undo(), keep=["Cruiser"], drop=["Cop"]).game.vehicle("Cruiser").crew == ()


def test_allies_stay_unless_dropped_and_a_captured_vehicle_is_the_partys():
    road = first_week(person("Friend", side="quarry"))
    assert "Friend" in names(load(road))
    assert "Friend" not in names(load(road.undo(), drop="Friend"))
    road.undo().act("set-crew", target="Mate", vehicle="Cruiser", seat="passenger")
    assert "Cruiser" not in names(load(road))
    road.undo().act("set-crew", target="Mate", vehicle="Cruiser", seat="driver")
    assert load(road).game.vehicle("Cruiser").crew == ("Mate",)


@pytest.mark.parametrize(
    "said",
    [
        {},
        {"party": "Pursuer"},
        {"characters": [person("Thief"), {"name": "Hero", "side": "pursuer"}]},
    ],
)
def test_the_party_takes_the_side_that_the_scenario_leaves_for_it(said):
    scenario = prep(vehicle("Limo", "quarry", "Thief"), person("Thief")) | said
    road = first_week()
    assert any("changes sides" in notice for notice in previewed(road, scenario).notices)
    load(road, scenario)
    assert {name for name, side in sides(road).items() if side == "pursuer"} == PARTY
    assert road.lead("Limo", "Car") == "medium"


def test_a_foe_who_is_kept_is_still_a_foe_when_the_sides_change():
    road = load(
        first_week(), prep(person("Thief", side="quarry"), party="pursuer"), keep=["Cruiser"]
    )
    assert {name for name, side in sides(road).items() if side == "pursuer"} == PARTY


def test_a_scenario_can_seat_those_whom_it_leaves_out():
    road = load(first_week(), prep(vehicle("Boat", "quarry", "Mate"), *BIKER))
    assert road.game.rides == {"Hero": "Car", "Mate": "Boat", "Biker": "Bike"}
    assert load(road, prep({"name": "Car", "driver": "Mate"}, *BIKER)).game.vehicle("Car").crew == (
        "Mate",
        "Hero",
    )
    assert (
        load(road, prep({"name": "Car", "passengers": []}, *BIKER)).game.vehicle("Car").crew == ()
    )


def test_after_a_fight_the_party_is_back_in_its_seats():
    road = first_week().act("start-fight")
    assert road.game.rides == {}
    assert load(road).game.vehicle("Car").crew == ("Hero", "Mate")


def test_groups_come_and_go_as_one_and_a_named_one_keeps_its_fallen():
    thugs = person("Thugs", wild_card=False, side="pursuer", count=3)
    road = load(first_week(), prep(thugs)).wound("Thugs 2", 1)
    shown = previewed(road, prep(thugs | {"name": "Guards"})).cast
    assert [(row.name, row.count) for row in shown if row.fate == "joins"] == [("Guards", 3)]
    load(road, prep(thugs | {"count": 4}))
    assert [road.wounds(f"Thugs {n}") for n in (1, 2, 3, 4)] == [0, 1, 0, 0]
    assert names(load(road, keep=["thugs"])) >= {"Thugs 1", "Thugs 4"}


def test_house_rules_abilities_and_the_spectators_delay_outlast_prep_that_lacks_them():
    nose = {"name": "Keen Nose", "effects": [{"amount": 2, "rolls": ["notice"]}]}
    road = load(first_week(conviction=True, spectator_delay=30), prep(abilities=[nose]))
    scenario = prep(options={"spectator_delay": 0, "dice": "typed"})
    assert "The options change: dice typed." in previewed(road, scenario).notices
    options = load(road, scenario).game.options
    assert (options["conviction"], options["spectator_delay"], options["dice"]) == (
        True,
        30,
        "typed",
    )
    assert [ability.name for ability in road.game.abilities] == ["Keen Nose"]


def test_a_new_player_joins_and_brings_the_gm_a_benny():
    road = load(first_week(), prep(person("Kid", player=True, side="quarry"), *BIKER))
    assert (road.game.gm_points, road.game.character("Kid").player) == (3, True)


def test_an_open_question_ends_with_its_scene():
    road = first_week().roll("change-position", 2, 2)
    assert road.timeline.head.position.open
    assert [offer.action for offer in load(road).offers()] == ["start"]


def test_a_scene_that_lacks_a_side_loads_with_a_notice():
    road, bare = first_week(), {"scene": {"kind": "chase"}}
    assert "The pursuer side has nobody" in previewed(road, bare).notices[-1]
    assert sides(load(road, bare)) == dict.fromkeys(PARTY, "quarry")


def test_a_fix_of_the_past_carries_through_the_load():
    road = first_week()
    at = road.seq
    load(road).start().amend(at, "set-wounds", target="Car", wounds=1)
    assert (road.wounds("Car"), road.game.scene.title, road.up) == (1, "The Docks", "Hero")


@pytest.mark.parametrize(
    ("values", "faults"),
    [
        ({"scenario": prep(ruleset="after-sundown")}, ["ruleset"]),
        ({"scenario": {"title": "No scene"}}, ["scene"]),
        ({"scenario": prep(party="left", characters=7)}, ["party", "characters"]),
        ({"scenario": prep({"name": "Hero", "sde": "quarry"})}, ["characters[0]"]),
        ({"scenario": prep(person("Car", side="quarry"))}, ["characters[0].name"]),
        ({"scenario": prep(vehicle("Bike", "pursuer", "Cop"))}, ["vehicles[0].driver"]),
        ({"scenario": prep(), "keep": ["Nobody"]}, ["keep"]),
        ({"scenario": prep(), "drop": 3}, ["drop"]),
    ],
)
def test_every_fault_is_named_and_nothing_changes(values, faults):
    road = first_week()
    seq = road.seq
    with pytest.raises(FaultError) as refused:
        road.act("load-scenario", **values)
    assert ([fault.place for fault in refused.value.faults], road.seq) == (faults, seq)


def seen(play, viewer):
    return play.panels(viewer), lines(play.timeline, play.timeline.head, viewer)


@pytest.mark.parametrize("viewer", [SPECTATOR, player("Hero")])
def test_outsiders_cannot_tell_an_old_foe_in_ambush_from_one_who_left(viewer):
    ambush = (
        cruiser(SECRET, secrecy="hidden", notes=SECRET),
        person(SECRET, wounds=1, lasting={"conditions": ["fatigued"]}),
        person("Cop", notes=SECRET, secrecy="masked", toughness=12),
    )
    own = [{"name": SECRET, "effects": [{"amount": 2, "rolls": ["notice"]}]}]
    week = {"new_session": True, "time": "day"}
    plain = load(first_week().give("Cop", "shaken"), **week)
    secret = load(first_week().give("Cop", "shaken"), prep(*BIKER, *ambush, abilities=own), **week)
    assert seen(plain, viewer) == seen(secret, viewer)
    assert SECRET in msgspec.json.encode(seen(secret, GM)).decode()


def test_the_crew_of_a_hidden_vehicle_stay_hidden_when_it_leaves_without_them():
    road = first_week(vehicle("Van", "pursuer", SECRET, secrecy="hidden"))
    assert load(road, keep=[SECRET]).game.hidden(SECRET)


def test_a_scenario_that_says_where_the_party_goes_also_opens_by_itself():
    with pytest.raises(FaultError, match="party"):
        Play(prep())
    assert names(Play(prep(party="quarry"))) == {"Bike", "Biker"}


def test_starting_a_scene_that_still_lacks_its_party_asks_first():
    play = Play(prep(party="quarry"))
    assert "the quarry side has nobody" in play.offer("start").confirm
    play.act("add-character", character={"name": "Thief", "side": "quarry"})
    assert not play.offer("start").confirm


@pytest.mark.parametrize(("spent", "full", "left"), [(0, 15, 15), (4, 15, 6), (4, 5, 5)])
def test_power_points_follow_a_newer_sheet_as_they_do_an_edit(spent, full, left):
    mage = person("Mage", side="quarry", player=True, powers=["Bolt"], power_points=10)
    road = first_week(mage | {"lasting": {"counters": {"Power Points": 10 - spent}}})
    load(road, prep(mage | {"power_points": full}, *BIKER), new_sheets=True)
    assert road.game.character("Mage").counters == {"Power Points": left}
