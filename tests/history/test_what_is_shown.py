"""The journal and the panels show what counts."""

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_server.catalogue import examples
from tests.rules.steel_horizons.road import KNIFE, PISTOL, chase, person, race
from tests.support.play import Play


@pytest.mark.parametrize(("faces", "discarded"), [((3, 2), True), ((7, 2), False), ((1, 1), False)])
def test_a_reroll_that_does_not_count_says_so(faces, discarded):
    road = chase(person("Hero", bennies=1)).roll("change-position", 5, 2).roll("reroll", *faces)
    first, second = (line for line in road.lines(SPECTATOR) if line.roll)
    assert (first.discarded, second.discarded) == (False, discarded)
    assert second.text.endswith("so the earlier roll stands.") == discarded


def test_so_does_a_reroll_of_damage():
    road = chase(person("Hero", bennies=1, weapons=[PISTOL]))
    road.roll("attack", 7, 2, target="Cruiser").roll("keep", 3, 3).roll("reroll", 1, 2)
    assert [line.discarded for line in road.lines() if line.roll] == [False, False, True]


@pytest.mark.parametrize("secrecy", ["open", "masked"])
def test_a_swapped_weapon_is_told_to_those_who_know_the_sheet(secrecy):
    road = chase(person("Hero", weapons=[KNIFE, PISTOL], secrecy=secrecy))
    road.act("add-character", character=person("Thug"), vehicle="Car")
    road.act("edit-character", target="Thug", character={"side": "pursuer"})
    road.act("set-lead", quarry="Car", pursuer="Cruiser", lead="short")
    road.act("attack", target="Cruiser", weapon="Knife")
    swap = "Knife cannot reach, so it is Pistol"
    assert (swap in road.story(), swap in road.story(SPECTATOR)) == (True, secrecy == "open")


def test_a_race_names_its_winner():
    road = race().act("set-tokens", target="Cruiser", tokens=16)
    assert road.panels(SPECTATOR).chase.winner == "Cruiser"
    assert road.story().endswith("Cruiser wins.\nThe scene is decided: won by Cruiser.")
    assert road.act("end-scene", outcome="called-off").panels().chase.winner is None


def test_a_surrender_is_an_action_of_its_own():
    road = chase().roll("change-position", 5, 2).act("surrender")
    own = [(line.kind, line.text) for line in road.lines() if line.seq == road.seq]
    assert own[:2] == [
        ("action", "Hero surrenders."),
        ("outcome", "Car is out of the scene: surrendered."),
    ]


def test_an_action_with_no_sentence_is_headed_by_its_first_outcome():
    play = Play(examples()["back-alley"])
    name = next(who.name for who in play.game.characters.values() if who.points)
    play.act("cheat-death", target=name)
    assert next(line.kind for line in play.lines() if line.seq == play.seq) == "action"


def test_somebody_incapacitated_is_shown_down():
    play = Play(examples()["back-alley"])
    name = next(row.name for row in play.panels().chase.parties if row.kind == "foot")
    play.act("set-condition", target=name, condition="incapacitated")
    assert [row.name for row in play.panels(SPECTATOR).chase.parties if row.down] == [name]


def test_a_wipe_out_is_told_once():
    play = Play(examples()["harbour-road"]).act("start")
    play.act("set-condition", target=play.game.parties("pursuer")[0], condition="wiped-out")
    assert (play.story().count("wiped out"), "wiped-out" in play.game.scene.fates.values()) == (
        1,
        True,
    )
