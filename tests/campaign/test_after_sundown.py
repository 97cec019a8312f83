"""Edge, Power Points and natural healing between the scenes of After Sundown."""

import pytest

from getaway_rules.scenario.spelling import FaultError
from tests.support.play import Play

HIT, MISS = 6, 1


def night(*others, options=None, **keys):
    """The Nurse has 3 dice for a Healing Test, and no Edge left to reroll it with."""
    nurse = {
        "name": "Nurse",
        "player": True,
        "side": "quarry",
        "traits": {"edge": 2, "survival": 1},
    }
    nurse |= keys | {"lasting": {"points": 0} | keys.get("lasting", {})}
    return Play(
        {
            "title": "Night",
            "ruleset": "after-sundown",
            "scene": {"kind": "long-chase"},
            "options": options or {},
            "characters": [nurse, {"name": "Ghoul", "side": "pursuer"}, *others],
        }
    )


def hurt(boxes, *others, **keys):
    return night(*others, wounds=len(boxes), lasting={"boxes": boxes}, **keys)


def nurse(play):
    return play.game.character("Nurse")


def test_the_books_sample_of_healing_in_which_every_test_fails():
    play, tracks = hurt("NNNNNNNN"), []
    while nurse(play).wounds:
        tracks.append(nurse(play.dice(*[MISS] * 3).act("natural-healing")).boxes)
    assert tracks == ["LNNNNNN", "LLNNNN", "LLLNN", "LLLL", "ALL", "AA", "A", ""]


def test_a_passed_test_clears_two_of_the_lightest_marks_and_wakes_the_patient():
    play = hurt("AALLLLLLLN").dice(HIT, MISS, MISS).act("natural-healing")
    assert (nurse(play).boxes, nurse(play).conditions) == ("AALLLLLLL", ())
    assert nurse(play.dice(HIT, MISS, MISS).act("natural-healing")).boxes == "AALLLLL"


def test_the_smaller_pool_assists_the_larger():
    """The Medic has 4 dice, since Medicine is technical and they have no specialization."""
    medic = {"name": "Medic", "side": "quarry", "traits": {"logic": 3, "medicine": 2}}
    play = hurt("LL", medic).dice(HIT, HIT, MISS, *[MISS] * 5, HIT)
    play.act("natural-healing", medic="Medic")
    assert (nurse(play).wounds, len(play.randomness.faces)) == (0, 0)


def test_the_lure_of_destruction_adds_to_the_healing_test():
    assert (
        hurt("L", powers=["Touch of Darkness"])
        .offer("natural-healing")
        .preview.roll.startswith("5")
    )


@pytest.mark.parametrize(("refresh", "edge"), [("session", 2), ("story", 0)])
def test_a_new_session_refreshes_edge_but_never_power_points(refresh, edge):
    spent = {"counters": {"Power Points": 1}}
    play = night(potency=2, lasting=spent, options={"edge_refresh": refresh}).act("new-session")
    assert (nurse(play).points, nurse(play).counters) == (edge, {"Power Points": 1})


def test_the_gm_gives_back_edge_and_half_or_all_of_the_power_points():
    play = night(potency=2, lasting={"counters": {"Power Points": 1}})
    play.act("refill", edge=False, power_points="half")
    assert (nurse(play).points, nurse(play).counters) == (0, {"Power Points": 9})
    assert (nurse(play.act("refill")).points, nurse(play).counters) == (2, {"Power Points": 16})


@pytest.mark.parametrize(
    ("lasting", "place"),
    [
        ({"boxes": "XX"}, "boxes"),
        ({"conditions": ["sleepy"]}, "conditions"),
        ({"effects": [{"name": "Limp", "amount": -1, "rolls": ["runing"]}]}, "effects[0].rolls"),
    ],
)
def test_faulty_lasting_harm_is_named(lasting, place):
    with pytest.raises(FaultError) as refused:
        night(lasting=lasting)
    assert refused.value.place == f"characters[0].lasting.{place}"
