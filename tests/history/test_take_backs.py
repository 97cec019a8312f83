"""A take-back takes back the asker's move. Ana plays the Burglar, and Ben the Watchman."""

import pytest

from getaway_events import table
from getaway_events.wire import commands
from getaway_projections.viewer import SPECTATOR, Viewer
from getaway_rules.steps import ForbiddenError, RefusedError, StaleError
from getaway_server.access.tokens import Identity
from getaway_server.room.table_commands import decide_table_command
from tests.support.rooftops import started

ANA, BEN = "s1", "s2"


@pytest.fixture
def play():
    play = started()
    for seat, name, character in ((ANA, "Ana", "Burglar"), (BEN, "Ben", "Watchman")):
        play.commit([table.SeatTaken(seat, name), table.CharacterHanded(character, seat)])
    return play


def ask(play, seat):
    sender, command = Identity("player", seat), commands.AskTakeBack("id")
    play.commit(decide_table_command(play.timeline, sender, command, play.randomness))
    return play


def decline(play, seat=None):
    command = commands.DeclineTakeBack("id", seat)
    play.commit(decide_table_command(play.timeline, Identity("gm"), command, play.randomness))
    return play


def grant(play, seat):
    return play.send(commands.GrantTakeBack("id", play.seq, seat))


def seen_by(play, seat):
    return play.panels(Viewer.at(play.timeline.head.roster, "player", seat)).table


def requests(play):
    return [(row.seat, row.move, row.later) for row in play.panels().timeline.take_backs]


def test_the_gm_is_shown_all_that_would_go_and_granting_takes_back_just_that(play):
    before = play.game
    ask(play.dice(6).act("leap").dice(6).act("leap").act("narrate", text="Rain"), ANA)
    assert requests(play) == [(ANA, "Burglar leaps", ("Watchman leaps", "Narrate"))]
    after = play.game
    assert grant(play, ANA).game == before
    assert play.lines(SPECTATOR)[-1].text == (
        "The GM grants Ana's take-back, and play goes back to before this: Burglar leaps."
    )
    assert (requests(play), seen_by(play, ANA).take_back_answer) == ([], "granted")
    assert seen_by(play, BEN).take_back_answer is None
    assert play.redo().game == after


def test_an_undo_of_somebody_elses_move_leaves_the_request_standing(play):
    ask(play.dice(6).act("leap").dice(6).act("leap"), ANA).undo()
    assert requests(play) == [(ANA, "Burglar leaps", ())]
    assert seen_by(play.undo(), ANA).take_back_answer == "granted"


def test_several_requests_are_kept_apart(play):
    ask(ask(play.dice(6).act("leap").dice(6).act("leap"), ANA), BEN)
    assert (seen_by(play, ANA).take_backs, seen_by(play, ANA).take_back) == ((ANA, BEN), BEN)
    assert requests(grant(play, BEN)) == [(ANA, "Burglar leaps", ())]
    decline(play, ANA)
    assert [seen_by(play, seat).take_back_answer for seat in (ANA, BEN)] == ["declined", "granted"]
    assert play.lines()[-1].text == "The GM declines Ana's take-back, and lets it stand."
    with pytest.raises(StaleError):
        grant(play, ANA)


def test_an_answer_is_dropped_once_a_rewind_may_have_made_it_untrue(play):
    decline(ask(ask(play.dice(6).act("leap").dice(6).act("leap"), ANA), BEN), BEN)
    assert seen_by(grant(play, ANA), BEN).take_back_answer is None
    assert seen_by(play.redo(), ANA).take_back_answer is None


def test_a_decline_that_names_no_seat_answers_the_latest_request_alone(play):
    decline(ask(ask(play.dice(6).act("leap"), ANA), BEN))
    assert seen_by(play, ANA).take_backs == (ANA,)


def test_the_move_is_the_one_before_the_request_with_all_of_its_answers(play):
    before = play.game
    ask(play.dice(3).act("leap").act("scramble"), ANA).dice(6).act("leap").dice(6).act("leap")
    assert grant(play, ANA).game == before


def test_a_correction_within_the_move_is_made_again(play):
    play.dice(3).act("leap").act("set-wounds", target="Watchman", wounds=1).act("scramble")
    assert requests(ask(play, ANA)) == [(ANA, "Burglar leaps", ())]
    game = grant(play, ANA).game
    assert (game.character("Watchman").wounds, game.character("Burglar").points) == (1, 1)


def test_a_request_outlasts_a_fix_that_plays_its_move_again(play):
    at = play.seq
    ask(play.dice(6).act("leap"), ANA).amend(at, "set-wounds", target="Watchman", wounds=1)
    assert requests(play) == [(ANA, "Burglar leaps", ())]
    assert grant(play, ANA).game.character("Watchman").wounds == 1


def test_a_grant_is_refused_if_more_would_go_than_the_gm_saw_or_there_is_no_move(play):
    seen = ask(ask(play.dice(6).act("leap"), ANA), BEN).seq
    with pytest.raises(RefusedError, match="no move"):
        grant(play, BEN)
    with pytest.raises(StaleError, match="more would be taken back"):
        play.dice(6).act("leap").send(commands.GrantTakeBack("id", seen, ANA))
    with pytest.raises(ForbiddenError):
        play.send(commands.GrantTakeBack("id", play.seq, ANA), Viewer("player", ANA))
