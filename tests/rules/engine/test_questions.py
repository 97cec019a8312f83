from dataclasses import replace

import pytest

from getaway_events.scene import Narrated
from getaway_events.wire.commands import Act
from getaway_events.wire.panels import WaitingRow
from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import ForbiddenError, Offer, RefusedError, StaleError
from tests.support.play import player
from tests.support.rooftops import actions, asked_to_scramble, started


def test_an_action_waits_at_its_question_and_goes_on_from_the_answer():
    play = asked_to_scramble()
    assert actions(play) == [("Burglar", "scramble"), ("Burglar", "keep")]
    play.act("scramble")
    assert (play.game.scene.places["Burglar"], play.game.character("Burglar").points) == (3, 0)
    assert play.story().count("Burglar rolls") == 1


def test_options_follow_a_correction_and_the_rest_keep_their_ids():
    play = asked_to_scramble()
    keep = play.offer("keep").id
    play.act("set-points", target="Burglar", points=0)
    assert [offer.id for offer in play.offers()] == [keep]


def test_an_action_ends_when_its_actor_leaves_play():
    play = asked_to_scramble().act("set-condition", target="Burglar", condition="incapacitated")
    assert play.timeline.head.position.open == ()
    assert play.game.scene.outcome == "caught"


def test_an_action_ends_with_its_scene():
    play = asked_to_scramble().act("new-scene")
    assert actions(play) == [(None, "start")]


def test_an_action_that_new_rules_would_play_differently_is_closed_and_play_goes_on(monkeypatch):
    play = asked_to_scramble()
    old = rulesets()["rooftops"]

    def new_leap(table, values):
        yield Narrated("Nobody rolls any more", audience="everyone")

    def new_offers(game):
        yield Offer("leap", "Leap", game.initiative.having("acting")[0], new_leap, passes=True)

    scenes = {"dash": replace(old.scenes["dash"], offers=new_offers)}
    monkeypatch.setitem(rulesets(), "rooftops", replace(old, scenes=scenes))
    play.offer_index = OfferIndex(play.timeline.head)
    play.pass_once()
    assert "The rules have changed since this action began" in play.story()
    assert actions(play) == [("Watchman", "leap")]


def test_typed_dice_are_asked_for_with_their_sides_and_purpose():
    play = started(dice="typed").act("leap")
    offer = play.offer("dice")
    assert (offer.actor, offer.dice, offer.purpose, offer.passes) == ("Burglar", (6,), "test", True)
    play.act("dice", faces=[6])
    assert play.game.scene.places["Burglar"] == 3


@pytest.mark.parametrize("face", range(1, 7))
def test_the_face_that_is_typed_is_the_one_that_counts(face):
    play = started(dice="typed").act("leap").act("dice", faces=[face])
    assert f"{face} on a d6" in play.story()


def test_the_server_rolls_typed_dice_that_are_left_to_it():
    play = started(dice="typed").act("leap").dice(5).act("dice")
    assert "5 on a d6" in play.story()


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ([7], "A d6 cannot show 7"),
        ([0], "A d6 cannot show 0"),
        ([True], "A d6 cannot show true"),
        ([2.5], "A d6 cannot show 2.5"),
        ([], "one face for each of its dice: d6"),
        ([1, 2], "one face for each"),
        (4, "one face for each"),
    ],
)
def test_impossible_faces_are_refused(faces, cause):
    with pytest.raises(RefusedError, match=cause):
        started(dice="typed").act("leap").act("dice", faces=faces)


def test_faces_cannot_be_sent_for_dice_that_the_server_rolls():
    with pytest.raises(RefusedError, match='no field "faces"'):
        started().act("leap", faces=[6])


def test_a_player_cannot_take_anothers_offer_or_a_tool():
    play = started().act("end-turn")
    for offer in (play.offer("leap"), play.offer("set-wounds")):
        with pytest.raises(ForbiddenError):
            play.take(offer, viewer=player("Burglar"))


def test_a_turn_that_two_people_end_advances_once():
    play = started()
    end = play.offer("end-turn")
    play.take(end, viewer=player("Burglar"))
    with pytest.raises(StaleError):
        play.take(end)
    assert play.game.initiative.having("acting") == ["Watchman"]


def test_guessing_an_id_says_nothing_of_who_exists():
    play = started()
    refusals = set()
    for name in ("Sweep", "Watchman", "Nobody"):
        with pytest.raises(ForbiddenError) as refusal:
            play.send(Act("id", play.seq, f"t3.0/leap//{name}"), player("Burglar"))
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_outsiders_are_not_told_what_a_masked_character_is_asked():
    play = started().act("end-turn").dice(1).act("leap")
    assert play.panels().waiting == (WaitingRow("Watchman", "to scramble or fall"),)
    assert play.panels(SPECTATOR).waiting == (WaitingRow(None, "to decide"),)


def test_a_players_own_words_ride_on_the_declaration():
    play = started()
    play.send(Act("id", play.seq, play.offer("leap").id, words=" Over the *chimney*!\x1b "))
    assert [line.words for line in play.lines(SPECTATOR) if line.words] == ["Over the *chimney*!"]
