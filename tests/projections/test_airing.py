"""A test's commit number n is made at second n."""

from random import Random

import pytest

from getaway_projections.airing import Airing
from getaway_projections.journal.pages import last_page
from getaway_projections.numbers import Numbers
from getaway_projections.viewer import SPECTATOR
from tests.support.play import Play
from tests.support.random_play import correct_at_random, play_at_random, turn_time_at_random
from tests.support.rooftops import chimney_row, started


def aired(play, now):
    airing = Airing(play.timeline)
    assert airing.air(now, 10_000)
    return airing.timeline


def story(timeline):
    return "\n".join(
        line.text for line in last_page(Numbers(timeline), SPECTATOR, timeline.head).journal
    )


def test_with_no_delay_spectators_share_the_live_timeline():
    play = started()
    assert aired(play, 0) is play.timeline


def test_a_commit_airs_once_its_delay_has_passed():
    play = started(spectator_delay=10)
    assert not aired(play, 11.9).head.game.scene.started
    assert aired(play, 12).head.game.scene.started


def test_what_is_undone_within_the_delay_never_airs():
    play = started(spectator_delay=10).act("set-secrecy", target="Sweep", secrecy="open").undo()
    timeline = aired(play, 99)
    assert all(timeline[seq].game.hidden("Sweep") for seq in range(1, play.seq + 1))
    assert story(timeline) == story(aired(started(spectator_delay=10), 99))


def test_what_is_undone_after_it_has_aired_is_taken_back_on_air():
    play = started(spectator_delay=0.5).dice(6).act("leap").undo()
    assert "The GM takes back the last action: Burglar leaps." in story(aired(play, 99))


def test_a_redo_airs_what_had_been_held_back():
    play = started(spectator_delay=1.5).dice(6).act("leap").undo().redo()
    assert "leaps" not in story(aired(play, 6))
    assert aired(play, 6.5).head.game == play.game
    assert "takes back" not in story(aired(play, 99))


def test_shortening_the_delay_does_not_hurry_what_is_already_waiting():
    play = started(spectator_delay=10).act("set-options", options={"spectator_delay": 0})
    assert (aired(play, 11).head.seq, aired(play, 12).head.seq) == (1, 3)


@pytest.mark.parametrize("seed", range(20))
def test_spectators_end_at_the_live_position_whenever_they_tuned_in(seed):
    random = Random(seed)
    play = Play(chimney_row(spectator_delay=random.choice([1.5, 3.5, 8.5])), seed)
    throughout = Airing(play.timeline)
    for _ in range(60):
        moves = [correct_at_random, turn_time_at_random, play_at_random]
        random.choices(moves, [1, 3, 4 if play.offers() else 0])[0](play, random)
        throughout.air(play.seq, 10_000)
    throughout.air(999, 10_000)
    late = aired(play, 999)
    assert late.head.game == play.game
    assert [late[n] for n in range(play.seq)] == [throughout.timeline[n] for n in range(play.seq)]


def test_setting_the_wall_clock_forward_airs_nothing_early():
    airing = Airing(started(spectator_delay=10).timeline)
    for wall, steady, seq in ((2, 500, 1), (3603, 501, 1), (11, 509, 1), (12, 510, 2)):
        airing.air(wall, 100, steady)
        assert airing.timeline.head.seq == seq


@pytest.mark.parametrize("seed", range(10))
def test_both_timelines_always_know_who_bears_each_name(seed):
    random, play = Random(seed), started(spectator_delay=2.5)
    for _ in range(60):
        if random.random() < 0.5:
            turn_time_at_random(play, random)
        elif play.game.has("Cat"):
            play.act("remove", target="Cat")
        else:
            play.act("add-character", character={"name": "Cat"})
    for timeline in (play.timeline, aired(play, 999)):
        for moment in map(timeline.__getitem__, range(1, play.seq + 1)):
            assert moment.roster.named.keys() == moment.game.characters.keys()
