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


def test_a_weaker_van_needs_dice_that_were_never_rolled_so_no_part_of_the_ram_stays(seed):
    play, at = rammed(seed, TOUGH)
    fix = at_once(amend(play.timeline, at, "gm/edit-vehicle//", toughness(WEAK), play.randomness))
    assert "that were never rolled" in fix.stopped
    play.amend(at, "edit-vehicle", **toughness(WEAK))
    assert (damage_dice(play), play.timeline.head.position.open) == ([], ())
    assert play.offer("ram", "Sergeant")
