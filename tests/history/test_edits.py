"""An edit changes only what was edited, and the journal says what that was."""

import pytest

from getaway_events.event import EVERYONE
from getaway_events.scene import Moved
from getaway_projections.viewer import SPECTATOR
from getaway_rules.history.rebase import rebase
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples
from tests.rules.steel_horizons.road import KNIFE, PISTOL, Road, chase, cruiser, person, scenario
from tests.support.play import Play

AMBUSH = {"name": "Tank", "side": "pursuer", "top_speed": "90 mph", "toughness": 20}


def sheet(play, name):
    return play.panels().sheets[name]


def last_line(play, viewer=SPECTATOR):
    return play.lines(viewer)[-1].text


def test_a_later_edit_that_sent_the_whole_sheet_does_not_undo_a_fix_of_the_past():
    road = chase()
    at = road.seq
    road.act("edit-vehicle", target="Cruiser", vehicle=sheet(road, "Cruiser") | {"handling": 2})
    road.amend(at, "edit-vehicle", target="Cruiser", vehicle={"toughness": 20})
    assert [sheet(road, "Cruiser")[key] for key in ("handling", "toughness")] == [2, 20]


def test_a_round_keeps_its_cards_when_a_fix_ends_the_one_before_it_sooner():
    road = chase(cruiser("Mate"))
    at = road.seq
    cards = road.end_turn().end_turn().end_turn("2C", "3C", "4C").cards()
    road.amend(at, "set-condition", target="Mate", condition="incapacitated")
    assert (road.game.initiative.round, road.cards()) == (2, {n: cards[n] for n in ("Cop", "Hero")})
    assert not any(line.fresh for line in road.lines())


def test_a_later_change_of_the_options_or_the_road_does_not_undo_a_fix():
    play = Play(examples()["storm-warning"])
    at, options = play.seq, play.game.options
    play.act("set-options", options=options | {"spectator_delay": 5})
    play.act("set-road", conditions="Fog")
    play.amend(at, "set-options", options={"dice": "typed"}).amend(at, "set-road", jump_threshold=5)
    assert [play.game.options[key] for key in ("dice", "spectator_delay")] == ["typed", 5]
    road = {field.name: field.default for field in play.offer("set-road").fields}
    assert (road["conditions"], road["jump_threshold"]) == ("Fog", 5)


@pytest.mark.parametrize(
    ("was", "edited", "now", "merged"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1, "b": 1}, {"a": 1}, {"a": 2, "b": 1}, {"a": 2}),
        (["Ace", "Rich"], ["Ace", "Quick"], ["Ace", "Rich", "Luck"], ["Ace", "Luck", "Quick"]),
        ([PISTOL], [PISTOL | {"ap": 1}], [PISTOL | {"rof": 2}], [PISTOL | {"ap": 1, "rof": 2}]),
        ([1, 2, 4], [2, 4, 8], [3, 6, 12], [2, 4, 8]),
    ],
)
def test_edits_within_one_key_are_merged_and_the_later_wins_a_clash(was, edited, now, merged):
    sent, *sheets = ({"sheet": {"key": value}} for value in (edited, was, now))
    assert rebase(sent, *sheets) == {"sheet": {"key": merged}}


def test_the_journal_gives_old_and_new_values_and_an_undo_repeats_them():
    road = chase(person("Hero", weapons=[PISTOL]))
    changes = {"traits": sheet(road, "Hero")["traits"] | {"driving": "d10"}, "notes": "A spy"}
    changes["weapons"] = [PISTOL | {"damage": "2d8"}, KNIFE]
    said = (
        "Hero has a changed sheet: Driving from d8 to d10; Weapons now with Knife; "
        "Pistol's Damage from 2d6 to 2d8 (the GM's ruling)."
    )
    assert last_line(road.act("edit-character", target="Hero", character=changes)) == said
    assert last_line(road.undo()) == f"The GM takes back the last action: {said}"


@pytest.mark.parametrize("secrecy", ["open", "masked"])
def test_outsiders_never_read_the_values_of_a_sheet_that_is_or_becomes_masked(secrecy):
    road = chase(cruiser(secrecy=secrecy))
    road.act("edit-vehicle", target="Cruiser", vehicle={"toughness": 37, "secrecy": "masked"})
    assert "Toughness from 11 to 37" in road.undo().lines()[-1].text
    assert "37" not in str(road.lines(SPECTATOR))


def test_an_undo_names_an_action_that_has_no_sentence():
    road = chase(person("Cop", secrecy="masked"))
    assert last_line(road.end_turn().undo()).endswith("last action: End turn: Hero.")
    assert last_line(road.end_turn().end_turn().undo()).endswith("last action: Cop's move.")


def test_an_edit_that_changes_nothing_says_nothing():
    road = chase()
    story = road.story()
    assert road.act("edit-vehicle", target="Car", vehicle=sheet(road, "Car")).story() == story


@pytest.mark.parametrize("reveal", ["set-secrecy", "edit-vehicle"])
def test_a_hidden_vehicle_is_added_with_its_crew_unseen_and_arrives_where_it_was_told(reveal):
    road = chase()
    before = road.panels(SPECTATOR), road.lines(SPECTATOR)
    crew = [{"name": name, "toughness": 5} for name in ("Commander", "Gunner")]
    road.act("add-vehicle", vehicle=AMBUSH | {"secrecy": "hidden", "crew": crew}, lead="long")
    assert (road.panels(SPECTATOR), road.lines(SPECTATOR)) == before
    assert [(edit.owner, edit.value) for edit in road.offer("set-secrecy").edits] == [
        ("Tank", "long")
    ]
    masked = {"secrecy": "masked"}
    road.act(reveal, target="Tank", **(masked if reveal == "set-secrecy" else {"vehicle": masked}))
    assert (road.lead("Car", "Tank"), road.game.members("Tank")) == (
        "long",
        ["Commander", "Gunner"],
    )


def test_a_fault_in_the_new_crew_names_its_place_and_adds_nobody():
    road = chase()
    with pytest.raises(RefusedError) as refused:
        road.act("add-vehicle", vehicle=AMBUSH | {"crew": [{"name": "Hero", "toughness": 5}]})
    assert (refused.value.field, road.game.has("Tank")) == ("vehicle.crew[0].name", False)


@pytest.mark.parametrize(
    ("who", "side", "ends_as"),
    [
        ("Ally", "", "quarry"),
        ("Ally", "own", "pursuer"),
        ("Cop", "", "pursuer"),
        ("Cop", "vehicle", "quarry"),
    ],
)
def test_an_ally_put_aboard_joins_the_crew_and_a_boarder_does_not(who, side, ends_as):
    road = chase(person("Hero", player=True)).act("add-character", character=person("Ally"))
    road.act("set-crew", target=who, vehicle="Car", side=side)
    assert road.game.character(who).side == ends_as
    targets = road.choices("attack", "target") if "attack" in road.actions() else []
    assert (who in targets) == (ends_as == "pursuer")


@pytest.mark.parametrize("moves", ["pursuer", "quarry"])
@pytest.mark.parametrize("kind", ["chase", "fight"])
def test_setting_a_range_keeps_a_pursuer_that_is_ahead_in_front(kind, moves):
    road = Road(scenario([], {"kind": kind}, {})).start()
    road.commit([Moved("Cruiser", road.game.scene.places["Car"] + 2, audience=EVERYONE)])
    for lead, ahead in (("medium", 2), ("long", 3)):
        road.act("set-lead", quarry="Car", pursuer="Cruiser", lead=lead, moves=moves)
        assert road.game.scene.places["Cruiser"] - road.game.scene.places["Car"] == ahead
