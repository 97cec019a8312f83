"""Trials 30 and 31: rolls as savagebot's users type them."""

import re
from functools import cache
from pathlib import Path
from random import Random

import icepool
import pytest

from getaway_rules.engine.free_rolls import read_request, roll_freely
from getaway_rules.engine.randomness import FairDice
from getaway_rules.engine.roll_requests import read_chat
from getaway_rules.steps import RefusedError
from tests.support.play import LoadedDice

FAIL, WIN, RAISE = "a failure", "a success", "a success with a raise"
CRITICAL = "a Critical Failure"

# The faces in the order thrown, and then each result's total and verdict.
SAVAGEBOTS_HELP = {
    "d12": ([12], (12, "")),
    "d20": ([20], (20, "")),
    "d100": ([100], (100, "")),
    "d73": ([73], (73, "")),
    "6+d6": ([6], (12, "")),
    "e6": ([6, 2], (8, RAISE)),
    "e8-2": ([5], (3, FAIL)),
    "e6+2": ([2], (4, WIN)),
    "e4-2": ([4, 2], (4, WIN)),
    "s8": ([4, 5], (5, WIN)),
    "s4-2": ([4, 5, 4, 4, 4, 4, 1], (19, "a success with 3 raises")),
    "d6!": ([6, 6, 1], (13, "")),
    "d6!+d4!": ([2, 4, 3], (9, "")),
    "2d6!": ([6, 3, 2], (11, "")),
    "2d6!+2": ([1, 1], (4, "")),
    "2d6!+1": ([5, 1], (7, "")),
    "s10t6": ([7, 3], (7, WIN)),
    "e6t7": ([6, 5], (11, RAISE)),
    "2d6!t6": ([3, 6, 4], (13, "Shaken and 1 Wound")),
    "2d6t6": ([4, 2], (6, "Shaken")),
    "s10-4-2+1+2": ([9, 3], (6, WIN)),
    "s12w10+2": ([3, 9], (11, RAISE)),
    "s12w10t8+2": ([3, 9], (11, WIN)),
    "2e6t5": ([5, 6, 5], (5, WIN), (11, RAISE)),
    "2s10": ([1, 2, 4], (4, WIN), (2, FAIL)),
    "3s12w10t6+2": (
        [4, 11, 12, 10, 8, 10, 8],
        (30, "a success with 6 raises"),
        (13, RAISE),
        (22, "a success with 4 raises"),
    ),
    "s6": ([3, 2], (3, FAIL)),
    "5xe6": ([2, 3, 4, 5, 6, 2], (2, FAIL), (3, FAIL), (4, WIN), (5, WIN), (8, RAISE)),
    "s8r6": ([3, 6, 3], (9, WIN)),
    "s12t8r6": ([12, 5, 1], (13, WIN)),
    "s12tr6": ([10, 4], (10, WIN)),
    "s12w8t5r3": ([12, 3, 7], (19, "a success with 4 raises")),
    "e6t5r3": ([6, 2], (8, RAISE)),
    "2d6!t7r3": ([6, 5, 2], (13, "Shaken and 2 Wounds")),
    "t7r3:2d6+4": ([5, 6], (15, "Shaken and 2 Wounds")),
    "(3d8!+d6!)[6:24+6]": ([8, 7, 7, 7, 5], (30, "")),
}
OTHERS = {
    "2d8!": ([8, 2, 3], (13, "")),
    "d8!+d6!": ([8, 1, 6, 2], (17, "")),
    "d8+d6": ([8, 6], (14, "")),
    "2d6+1+2": ([3, 4], (10, "")),
    "s8t5": ([4, 2], (4, FAIL)),
    "s10w8": ([2, 8, 1], (9, RAISE)),
    "3s6": ([5, 2, 3, 4], (5, WIN), (4, WIN), (3, FAIL)),
    "4xe8": ([1, 1, 1, 2, 4, 8, 1], (1, CRITICAL), (1, FAIL), (4, WIN), (9, RAISE)),
    "s8+4": ([1, 1], (5, CRITICAL)),
    "3s6+4": ([1, 5, 1, 1], (5, CRITICAL), (9, CRITICAL), (5, CRITICAL)),
    "2s8+d6!": ([2, 3, 1, 6, 1], (9, RAISE), (10, RAISE)),
    "d8-d4": ([1, 4], (-3, "")),
    "2d6[4:]": ([1, 1], (4, "")),
    "2d6!t9": ([4, 4], (8, "no effect")),
}


def rolled(message):
    return roll_freely(read_chat(message), FairDice(Random(0)))


@pytest.mark.parametrize("prefix", ["/r ", "!", "!r "])
@pytest.mark.parametrize(("typed", "case"), (SAVAGEBOTS_HELP | OTHERS).items())
def test_trial_31_a_roll_gives_savagebots_totals_and_names_its_outcome(prefix, typed, case):
    (faces, *expected), randomness = case, LoadedDice(0)
    randomness.faces.extend(faces)
    results = roll_freely(read_chat(prefix + typed), randomness)
    assert [(result.roll.total, result.verdict) for result in results] == expected
    assert not randomness.faces
    for result in results:
        lost = result.verdict in (FAIL, CRITICAL, "no effect")
        assert result.success == (not lost if result.verdict else None)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("/r 2d6 2", [("2d6", "2")]),
        ("/r s8+2 1", [("s8+2", "1")]),
        ("!s8 + 2 1", [("s8+2", "1")]),
        ("/r d 6 2 d8", [("d8", "d 6 2")]),
        ("/r s8+2 d6", [("s8+2", ""), ("d6", "")]),
        ("/r s8+2;d6", [("s8+2", ""), ("d6", "")]),
        ("/r s4 - 2", [("s4-2", "")]),
        ("/r S12 \u22122 in the dark", [("s12-2", "in the dark")]),
        ("/r s8 t5 + 1", [("s8t5+1", "")]),
        ("/r 3 d 6 + 1", [("3d6+1", "")]),
        ("/r p 7", [("a pool", "")]),
        ("/r s8 - 2nd try", [("s8", "- 2nd try")]),
        ("/r Damage - 2d6", [("2d6", "Damage -")]),
        ("/r s6 Notice", [("s6", "Notice")]),
        ("/r s8 Fighting d6! damage", [("s8", "Fighting"), ("d6!", "damage")]),
        ("Ana shoots !s8 then !d6! more", [("s8", "Ana shoots"), ("d6!", "then more")]),
        ("!s8, Damage: !2d6!+1", [("s8", ""), ("2d6!+1", "Damage")]),
        ("!s8 and not d6", [("s8", "and not d6")]),
    ],
)
def test_trial_30_a_space_ends_a_roll_and_other_words_are_its_comment(message, expected):
    assert [(result.roll.what, result.comment) for result in rolled(message)] == expected


@pytest.mark.parametrize(
    "message",
    [
        "!",
        "!!!",
        "!important",
        "!5",
        "!1+1",
        "!roll call",
        "! s6",
        "s6",
        "Go!s6",
        "!d6s",
        "!" * 999,
    ],
)
def test_trial_31_ordinary_chat_stays_chat(message):
    assert read_chat(message) == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("60d6+41d6", "1 to 100 dice"),
        ("60d6 41d6", "1 to 100 dice"),
        ("20x6d6", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("999999999xd6", "1 to 20 times"),
        ("0xd6", "1 to 20 times"),
        ("999999999s6", "1 to 20 trait dice"),
        ("7x3s6", "at most 20 results"),
        pytest.param("d6 " * 600, "at most 20 results", id="many"),
        pytest.param("d6" + "+1" * 50, "at most 100 characters", id="long"),
        pytest.param("d" + "9" * 5000, "at most 100 characters", id="digits"),
        ("d1!", "2 to 100 sides"),
        ("s8w7", "A Wild Die has"),
        ("s8r0", "1 or more"),
        ("s8t99999", "at most 9999"),
        ("t5:s8t6", "one target"),
        ("s8+s6", "one trait die"),
        ("4-s6", "not subtracted"),
        ("d6[5:2]", "above the upper"),
        ("4d6k3", "is not a roll"),
    ],
)
def test_a_roll_that_cannot_be_made_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RefusedError, match=cause):
        read_chat(f"/r {typed}")


@cache
def ace(sides):
    return icepool.d(sides).explode(depth=16)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2d8!", 2 @ ace(8)),
        ("d8!+d6!", ace(8) + ace(6)),
        ("d8+d6", icepool.d8 + icepool.d6),
        ("2d6+1+2", 2 @ icepool.d6 + 3),
        ("10-d4!+d12-2d6", 10 - ace(4) + icepool.d12 - 2 @ icepool.d6),
        ("(3d8!+d6!)[6:24+6]", (3 @ ace(8) + ace(6)).clip(6, 30)),
    ],
)
def test_trial_31_the_odds_of_a_sum_agree_with_icepool(typed, total):
    for target in range(45):
        odds = read_request(f"t{target}r3:{typed}").notation.odds(None)
        expected = [float(total.probability(">=", goal)) for goal in (target, target + 3)]
        assert [odds.success, odds.raised] == pytest.approx(expected, abs=1e-9)


def best_result(sides, wild, number):
    """Model the best die of a trait roll, which is -100 in a Critical Failure."""

    def add(state, face):
        return max(state[0], face), state[1] + (face == 1)

    def finish(state, last):
        best, ones = state
        if not wild:  # `last` is the further d6
            return -100 if ones and last == 1 else best
        return -100 if last == 1 and 2 * (ones + 1) > number + 1 else max(best, last)

    state = icepool.Die([(0, 0)])
    for _ in range(number):
        state = icepool.map(add, state, ace(sides), star=False)
    return icepool.map(finish, state, ace(wild) if wild else icepool.d6, star=False)


@pytest.mark.parametrize(
    ("typed", "dice", "added", "times", "target", "step"),
    [
        ("s8t5", (8, 6, 1), 0, 1, 5, 4),
        ("s10w8", (10, 8, 1), 0, 1, 4, 4),
        ("s12w8t5r3-1", (12, 8, 1), -1, 1, 5, 3),
        ("s12tr6", (12, 6, 1), 0, 1, 6, 6),
        ("3s6", (6, 6, 3), 0, 1, 4, 4),
        ("2s10+4", (10, 6, 2), 4, 1, 4, 4),
        ("4s4w10t6+2", (4, 10, 4), 2, 1, 6, 4),
        ("2s8t9+d6!", (8, 6, 2), ace(6), 1, 9, 4),
        ("s8-d4", (8, 6, 1), -icepool.d4, 1, 4, 4),
        ("4xe8", (8, 0, 1), 0, 4, 4, 4),
        ("2e6t5+1", (6, 0, 1), 1, 2, 5, 4),
        ("2x2s6", (6, 6, 2), 0, 2, 4, 4),
    ],
)
def test_trial_31_the_odds_of_trait_rolls_agree_with_icepool(
    typed, dice, added, times, target, step
):
    once = best_result(*dice)
    best, worst = (once + added).highest(times, 1), once.lowest(times, 1)
    expected = [
        best.probability(">=", target),
        best.probability(">=", target + step),
        worst.probability(-100),
    ]
    odds = read_request(typed).notation.odds(None)
    assert [odds.success, odds.raised, odds.critical_failure] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("typed", ["3s6t7", "3e4-1", "2s4t8+d6!", "(s6-2)[4:]", "t3:d6!-d4"])
def test_the_odds_agree_with_rolling(typed):
    requests, randomness, runs = read_chat(f"!{typed}"), FairDice(Random(1)), 3000
    made = sum(
        any(result.success for result in roll_freely(requests, randomness)) for _ in range(runs)
    )
    assert made / runs == pytest.approx(read_request(typed).notation.odds(None).success, abs=0.03)


def test_the_odds_of_the_largest_rolls_add_up():
    chances = [read_request("50d100!-50d100!").notation.odds(target).success for target in (0, 1)]
    assert sum(chances) == pytest.approx(1, abs=1e-12)  # by symmetry


def test_every_roll_in_the_manuals_table_is_read():
    page = (Path(__file__).parents[3] / "docs" / "dice.md").read_text(encoding="utf-8")
    table = page.partition("## Notation")[2].partition("\n## ")[0]
    examples = re.findall(r"`(.+?)`", " ".join(re.findall(r"^\|([^|]+)", table, re.MULTILINE)))
    assert len(examples) > 20
    assert [typed for typed in examples if not rolled(f"!{typed}")] == []
