"""In Chimney Row a leap needs 5 on a d6 plus Legs. The Burglar has 1, and the Watchman 2."""

import pytest

from getaway_events.action import Thrown
from getaway_projections.airing import Airing
from getaway_projections.journal.pages import last_page
from getaway_projections.numbers import Numbers
from getaway_projections.viewer import SPECTATOR
from getaway_rules.history.amend import MAX_REPLAYED, amend
from getaway_rules.history.recorded_dice import RecordedDice
from getaway_rules.history.undo import undo
from getaway_rules.steps import RefusedError, Throw
from tests.support.play import at_once
from tests.support.rooftops import actions, asked_to_scramble, started

START = 2  # the seq at which the scene began


def legs(who, value):
    return {"target": who, "character": {"legs": value}}


def preview(play, at, tool, /, **values):
    return at_once(amend(play.timeline, at, f"gm/{tool}//", values, play.randomness)).preview


def roofs(play):
    return play.game.scene.places["Burglar"], play.game.scene.places["Watchman"]


def live_dice(play):
    moments = reversed(list(play.timeline.live(play.timeline.head.tip)))
    return [e.faces[0] for m in moments for e in m.game_events if isinstance(e, Thrown)]


def two_leaps(**options):
    """Both land, the Watchman by his Legs alone."""
    return started(**options).dice(6).act("leap").dice(3).act("leap")


def test_later_actions_are_played_again_with_their_dice_as_new_commits():
    play = two_leaps().act("end-turn").act("set-points", target="Watchman", points=0)
    play = play.dice(3).act("leap")
    before = [play.timeline[seq] for seq in range(play.seq + 1)]
    play.amend(4, "edit-character", **legs("Watchman", 1))
    assert (roofs(play), live_dice(play)) == ((3, 1), [6, 3, 3])
    assert [play.timeline[seq] for seq in range(len(before))] == before
    assert play.seq == len(before) - 1 + 4


def test_the_preview_shows_what_differs_and_changes_nothing():
    play = two_leaps()
    shown = preview(play, START, "edit-character", **legs("Watchman", 3))
    correction, burglar, watchman = shown.actions
    assert "Watchman has a changed sheet" in correction.after[0].text
    assert (burglar.differs, watchman.differs, shown.stopped) == (False, True, None)
    assert "Legs +2" in watchman.before[1].text
    assert "Legs +3" in watchman.after[1].text
    assert play.seq == 4


def test_it_stops_at_an_action_that_is_no_longer_legal_and_tells_the_gm_why():
    play = two_leaps().dice(6).act("leap")
    out = {"target": "Watchman", "condition": "incapacitated"}
    shown = preview(play, 3, "set-condition", **out)
    assert shown.stopped == (
        '"Watchman leaps" cannot be played again. Watchman no longer has the choice: leap. '
        "It is taken back, with the 1 action after it."
    )
    assert [(bool(row.before), bool(row.after)) for row in shown.actions[1:]] == [(True, False)] * 2
    play.amend(3, "set-condition", **out)
    assert live_dice(play) == [6]
    assert shown.stopped in play.story()
    assert "played again. Watchman" not in play.story(SPECTATOR)


def test_an_answer_to_a_question_that_is_no_longer_asked_is_dropped():
    play = started().dice(3).act("leap").act("scramble").dice(6).act("leap")
    play.amend(START, "edit-character", **legs("Burglar", 2))
    assert (roofs(play), play.game.character("Burglar").points) == ((3, 1), 1)


def test_a_new_question_that_could_change_the_outcome_is_left_to_its_player():
    play = started().dice(4).act("leap").dice(6).act("leap")
    shown = preview(play, START, "edit-character", **legs("Burglar", 0))
    assert shown.stopped == (
        '"Burglar leaps" now waits for Burglar to scramble or fall. '
        "That takes back the 1 action after it."
    )
    play.amend(START, "edit-character", **legs("Burglar", 0))
    assert (actions(play)[0], live_dice(play)) == (("Burglar", "scramble"), [4])
    assert roofs(play.act("scramble")) == (3, 0)


def test_a_new_question_is_passed_when_the_action_then_ends_as_it_did():
    play = started().act("set-points", target="Burglar", points=0)
    play.dice(1).act("leap").dice(6).act("leap").amend(3, "set-points", target="Burglar", points=1)
    assert (roofs(play), live_dice(play), play.game.character("Burglar").points) == (
        (2, 1),
        [1, 6],
        1,
    )


def test_a_fix_in_the_middle_of_an_action_keeps_its_answer():
    play = asked_to_scramble().act("scramble").amend(3, "set-points", target="Burglar", points=5)
    assert (roofs(play), play.game.character("Burglar").points) == ((3, 0), 4)


def test_an_answer_that_is_no_longer_legal_leaves_the_question_open():
    play = asked_to_scramble().act("scramble").amend(3, "set-points", target="Burglar", points=0)
    assert actions(play) == [("Burglar", "keep")]


def test_a_question_that_was_open_is_open_again():
    play = asked_to_scramble()
    assert preview(play, START, "narrate", text="Rain").stopped is None
    assert actions(play.amend(START, "narrate", text="Rain"))[0] == ("Burglar", "scramble")


def test_a_cancelled_action_stays_cancelled_and_its_correction_stays_made():
    play = asked_to_scramble().act("set-wounds", target="Watchman", wounds=1).act("cancel")
    play.dice(6).act("leap").amend(START, "narrate", text="Rain")
    assert (live_dice(play), play.game.character("Watchman").wounds) == ([6], 1)


def test_a_second_fix_keeps_the_first():
    play = two_leaps().amend(3, "edit-character", **legs("Watchman", 3))
    play.amend(START, "edit-character", **legs("Burglar", 0))
    assert [play.game.character(who).sheet["legs"] for who in ("Burglar", "Watchman")] == [0, 3]


def test_real_dice_are_not_asked_for_again():
    play = started(dice="typed").act("leap").act("dice", faces=[6]).act("leap")
    play.amend(START, "narrate", text="Rain")
    assert (live_dice(play), actions(play)) == ([6], [("Watchman", "dice")])


@pytest.mark.parametrize(("was", "now"), [("typed", "server"), ("server", "typed")])
def test_dice_are_kept_when_the_fix_changes_who_rolls_them(was, now):
    play = started(dice=was).dice(6).act("leap").pass_questions()
    play.dice(1).amend(START, "set-options", options={"dice": now})
    assert (live_dice(play), roofs(play)) == ([6], (3, 0))


def test_a_roll_with_fewer_dice_keeps_the_first_and_one_with_more_gets_just_those():
    thrown = Thrown("Ana", "test", (8, 6, 6), (7, 1, 2), audience=())

    def throw(*sides):
        fresh = started().dice(*sides).randomness
        return RecordedDice([thrown], fresh).throw(Throw("Ana", "test", sides, "a test"))

    assert (throw(6, 8), throw(6, 6), throw(6, 6, 6)) == ((1, 7), (1, 2), (6, 1, 2))


def damage(*faces, what="damage"):
    return Thrown("Ana", "damage", (6,) * len(faces), faces, what, audience=())


def test_each_die_keeps_its_aces_and_each_roll_its_dice():
    recorded = [damage(6, 2), damage(3, what="the ace on damage"), damage(6, 6, 1)]
    recorded.append(damage(4, 5, what="the ace on damage"))
    dice = RecordedDice(recorded, started().dice(6, 1, 2).randomness)

    def throw(count, what="damage (faster)"):
        return dice.throw(Throw("Ana", "damage", (6,) * count, what, aces=True))

    assert (throw(3), throw(2, "the ace on damage")) == ((6, 2, 6), (3, 1))
    assert throw(1, "another roll") == (2,)
    assert (throw(1), throw(1, "the ace on damage")) == ((6,), (4,))


def test_a_new_question_for_the_gms_character_is_passed_and_the_gm_is_told():
    play = started().act("set-points", target="Watchman", points=1)
    play.dice(6).act("leap").dice(3).act("leap").dice(6).act("leap")
    play.amend(3, "edit-character", **legs("Watchman", 1))
    assert live_dice(play) == [6, 3, 6]
    assert play.lines()[-1].text == "Newly asked, and passed: Watchman to scramble or fall."


def test_the_preview_has_a_row_for_each_action_that_it_counts():
    play = two_leaps().act("end-turn").act("end-turn")
    shown = preview(play, 3, "set-condition", target="Watchman", condition="incapacitated")
    assert shown.stopped.endswith("with the 2 actions after it.")
    assert [row.before[0].text for row in shown.actions if not row.after] == [
        "Watchman leaps.",
        "End turn: Burglar.",
        "End turn: Watchman.",
    ]


def test_undo_takes_back_the_whole_fix_and_redo_brings_it_back():
    play = two_leaps()
    before = play.game
    fixed = play.amend(START, "edit-character", **legs("Watchman", 3)).game
    assert play.panels().timeline.undo == "The correction of the past"
    assert play.undo().game == before
    assert play.lines()[-1].text == "The GM takes back the correction of the past."
    assert play.redo().game == fixed
    assert play.act("end-turn").undo().undo().game == before
    assert roofs(play.undo()) == (3, 0)


@pytest.mark.parametrize(
    ("at", "tool", "cause"),
    [
        (0, "narrate", "no moment 0"),
        (9, "narrate", "no moment 9"),
        (4, "narrate", "has been undone"),
        (START, "cancel", "not a tool"),
        (START, "leap", "not a tool"),
    ],
)
def test_a_fix_needs_a_live_moment_and_one_of_its_tools(at, tool, cause):
    with pytest.raises(RefusedError, match=cause):
        two_leaps().undo().amend(at, tool, text="Rain")


def test_a_fix_reaches_back_only_so_far():
    play = started()
    for _ in range(MAX_REPLAYED + 1):
        play.act("end-turn")
    assert len(preview(play, START + 1, "narrate", text="Rain").actions) > 1
    with pytest.raises(RefusedError, match=f"at most {MAX_REPLAYED} choices"):
        play.amend(START, "narrate", text="Rain")


def on_air(play, now):
    airing = Airing(play.timeline)
    airing.air(now, 10_000)
    return [
        line.text
        for line in last_page(Numbers(airing.timeline), SPECTATOR, airing.timeline.head).journal
    ]


def test_a_fix_within_the_delay_airs_as_if_it_had_always_been_so():
    fixed = two_leaps(spectator_delay=10).amend(START, "narrate", text="Rain")
    right = started(spectator_delay=10).act("narrate", text="Rain")
    assert on_air(fixed, 99) == on_air(right.dice(6).act("leap").dice(3).act("leap"), 99)


def test_a_fix_from_before_the_delay_was_set_is_delayed_too():
    play = started().act("set-options", options={"spectator_delay": 10})
    reveal = {"target": "Sweep", "secrecy": "open"}
    for events in at_once(
        amend(play.timeline, START, "gm/set-secrecy//", reveal, play.randomness)
    ).commits:
        play.commit(events, 50)
    play.commit(undo(play.timeline, play.randomness), 51)
    assert "Sweep" not in "".join(on_air(play, 99))
