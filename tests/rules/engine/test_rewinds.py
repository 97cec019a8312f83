import pytest

from getaway_events.wire.commands import Act, Undo
from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import ForbiddenError, RefusedError, StaleError
from tests.support.play import Play, player
from tests.support.rooftops import actions, asked_to_scramble, chimney_row, started


def test_undo_takes_back_a_whole_action_with_its_questions():
    play = started()
    before = play.game
    assert play.dice(1).act("leap").act("scramble").undo().game == before


def test_undo_takes_back_an_action_that_is_still_open():
    assert actions(asked_to_scramble().undo()) == [("Burglar", "leap"), ("Burglar", "end-turn")]


def test_undo_repeats_back_to_the_start_and_redo_forward_to_the_end():
    play = Play(chimney_row())
    games = [play.game, play.act("start").game, play.dice(6).act("leap").game]
    assert [play.undo().game, play.undo().game] == games[1::-1]
    with pytest.raises(RefusedError, match="nothing left to undo"):
        play.undo()
    assert [play.redo().game, play.redo().game] == games[1:]
    with pytest.raises(RefusedError, match="nothing to redo"):
        play.redo()


def test_a_new_action_ends_the_chance_to_redo():
    with pytest.raises(RefusedError, match="nothing to redo"):
        started().act("end-turn").undo().act("end-turn").redo()


def test_undone_rolls_stay_in_the_journal_struck_through():
    play = started().dice(6, 5).act("leap").undo().act("leap")
    rolls = [(line.roll.total, line.undone) for line in play.lines(SPECTATOR) if line.roll]
    assert rolls == [(7, True), (6, False)]


def test_a_rewind_into_an_undone_action_reopens_its_question():
    play = asked_to_scramble()
    asked = play.seq
    play.act("keep").undo().act("end-turn").rewind(asked).act("scramble")
    assert play.game.scene.places["Burglar"] == 3


@pytest.mark.parametrize("to", [0, 99])
def test_a_rewind_needs_a_moment_that_exists(to):
    with pytest.raises(RefusedError, match=f"no moment {to}"):
        started().rewind(to)


def test_a_correction_inside_an_undone_action_is_applied_again():
    play = asked_to_scramble().act("set-wounds", target="Watchman", wounds=1).act("scramble")
    play.undo()
    assert (play.game.character("Watchman").wounds, play.game.character("Burglar").points) == (1, 1)
    assert play.undo().game.character("Watchman").wounds == 0


def test_undo_takes_back_the_latest_correction_and_leaves_the_question_open():
    play = asked_to_scramble().act("set-wounds", target="Watchman", wounds=1).undo()
    assert play.game.character("Watchman").wounds == 0
    assert ("Burglar", "scramble") in actions(play)


def test_cancel_keeps_corrections_and_can_itself_be_undone():
    play = asked_to_scramble().act("set-wounds", target="Watchman", wounds=1).act("cancel")
    assert ("Burglar", "leap") in actions(play)
    assert play.game.character("Watchman").wounds == 1
    assert ("Burglar", "scramble") in actions(play.undo())


def test_an_answer_from_before_a_rewind_is_stale_though_its_offer_is_back():
    play = asked_to_scramble()
    late = Act("id", play.seq, play.offer("scramble").id)
    play.undo().redo()
    with pytest.raises(StaleError, match="rewound"):
        play.send(late, player("Burglar"))


def test_a_rewind_of_secrets_alone_is_nothing_to_a_player():
    play = asked_to_scramble()
    answer, story = Act("id", play.seq, play.offer("scramble").id), play.story(SPECTATOR)
    play.act("set-wounds", target="Sweep", wounds=1).undo()
    assert play.story(SPECTATOR) == story
    assert play.send(answer, player("Burglar")).game.scene.places["Burglar"] == 3


def test_only_the_gm_turns_time():
    play = started()
    with pytest.raises(ForbiddenError):
        play.send(Undo("id", play.seq), player("Burglar"))


def test_seen_cannot_be_past_the_head():
    play = started()
    with pytest.raises(RefusedError, match="past the end"):
        play.send(Undo("id", play.seq + 1))
