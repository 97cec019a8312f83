from random import Random

import icepool
import pytest

from getaway_rules.engine.free_rolls import read_request, roll_freely
from getaway_rules.engine.randomness import FairDice
from getaway_rules.engine.roll_requests import read_command
from getaway_rules.steps import RefusedError


@pytest.mark.parametrize("target", [-5, 5, 6, 13, 20, 21])
def test_the_odds_of_plain_dice_agree_with_icepool(target):
    expected = (3 @ icepool.d6 + 2 >= target).probability(True)
    assert read_request("3D6 + 2").notation.odds(target).success == pytest.approx(float(expected))


def test_a_free_roll_adds_its_faces_and_its_modifier():
    roll = roll_freely(read_command("4d8-1"), FairDice(Random(1)))[0].roll
    assert [die.sides for die in roll.dice] == [8] * 4
    assert roll.total == sum(die.faces[0] for die in roll.dice) - 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("banana", "is not a roll"), ("101d6", "1 to 100 dice"), ("d1", "2 to 100")],
)
def test_a_faulty_roll_says_why(typed, cause):
    with pytest.raises(RefusedError, match=cause):
        read_request(typed)
