"""In Ring Road a cruiser rams the van, and the GM then corrects the van's Toughness."""

import pytest

from getaway_events.action import Thrown
from getaway_rules.history.amend import amend
from getaway_server.catalogue import examples
from tests.support.play import Play, at_once

VAN = "Parcel Van"
WEAK, TOUGH = 13, 60  # both above the cruiser's, so that the ram has the same dice


def toughness(value):
    return {"target": VAN, "vehicle": {"toughness": value}}


def rammed(seed, was):
    """Gives the play, and the seq before the ram."""
    play = Play(examples()["ring-road"], seed).act("edit-vehicle", **toughness(was))
    play.act("set-lead", quarry=VAN, pursuer="Cruiser One", lead="close")
    while ("Sergeant", "ram") not in [(offer.actor, offer.action) for offer in play.offers()]:
        play.pass_once()
    at = play.seq
    return play.act("ram", "Sergeant", target=VAN).pass_questions(), at


@pytest.fixture(scope="module")
def seed():
    """One with which the ram wounds the weak van, and does not wreck it."""
    return next(n for n in range(99) if rammed(n, WEAK)[0].game.vehicle(VAN).wounds in (1, 2))


def damage_dice(play):
    moments = play.timeline.live(play.timeline.head.tip)
    thrown = (e for moment in moments for e in moment.game_events if isinstance(e, Thrown))
    return sorted(e.faces for e in thrown if e.purpose == "damage")


def test_a_tougher_van_takes_no_wounds_from_the_same_dice(seed):
    play, at = rammed(seed, WEAK)
    dice = damage_dice(play)
    play.amend(at, "edit-vehicle", **toughness(TOUGH))
    assert (play.game.vehicle(VAN).wounds, damage_dice(play)) == (0, dice)


def preview(play, at, value):
    return at_once(
        amend(play.timeline, at, "gm/edit-vehicle//", toughness(value), play.randomness)
    ).preview


def three_rounds_after_a_ram(seed):
    """The van is no tougher than the cruiser, so a Toughness of 14 gives its recoil another die."""
    play, at = rammed(seed, 12)
    last = play.game.initiative.round + 3
    while play.game.initiative.round < last and not play.game.scene.outcome:
        play.pass_once()
    return play.pass_questions(), at


def test_a_fix_rolls_just_the_missing_die_marks_it_and_plays_on(seed):
    play, at = three_rounds_after_a_ram(seed)
    was, reached = [line.roll for line in play.lines() if line.roll], play.game.initiative.round
    play.dice(1).amend(at, "edit-vehicle", **toughness(14))
    (fresh,) = (line for line in play.lines() if line.fresh)
    assert fresh.text.endswith("The correction rolled 1 fresh die for this.")
    assert fresh.roll.dice[:-1] in [roll.dice for roll in was]
    assert (fresh.roll.dice[-1].faces, play.game.initiative.round) == ((1,), reached)
    assert [row for row in preview(play, at, 14).actions[2:] if row.differs] == []


def test_previews_are_all_alike_and_end_before_the_fresh_die(seed):
    play, at = three_rounds_after_a_ram(seed)
    (shown,) = {repr(preview(play, at, 14)): preview(play, at, 14) for _ in range(8)}.values()
    _, ram, *later = shown.actions
    assert (shown.fresh, shown.stopped) == ("Courier now needs 1 fresh die for ram damage.", None)
    assert ram.after[-1].text == shown.fresh
    assert {(row.after, row.unknown) for row in later} == {((), True)}


def test_a_weaker_van_keeps_the_rams_dice_and_gets_fresh_ones_for_what_follows(seed):
    play, at = rammed(seed, TOUGH)
    dice = damage_dice(play)
    play.amend(at, "edit-vehicle", **toughness(WEAK)).pass_questions()
    assert play.game.vehicle(VAN).wounds > 0
    assert all(faces in damage_dice(play) for faces in dice)
