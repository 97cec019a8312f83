"""Reads one roll, which is in lower case and has no spaces.

roll   = [goal ":"] (sum | term limits | "(" sum ")" [limits]) [goal]
sum    = [sign] term {sign term}
term   = (number | dice | trait) [goal]
dice   = [number] "d" (number | "%") ["!"]
trait  = [number] ("s" ["d"] number ["w" number] | "e" ["d"] number)
goal   = "tr" number | "t" number ["r" number] | "r" number ["t" number]
limits = "[" [numbers] ":" [numbers] "]"
"""

import re
from typing import Final

from getaway_rules.notation import MAX_DICE, MAX_RESULTS, MAX_SIDES, Repeated
from getaway_rules.ruleset import Notation
from getaway_rules.steps import RefusedError

from ..odds import WILD_DIE, Dice
from ..traits import SIDES
from .rolls import UNLIMITED, Formula, SumRoll, TraitRoll
from .sums import Term

MOST_MODIFIER: Final = 100  # on a trait roll
MOST_NUMBER: Final = 9999  # any other modifier, and a target, a raise step or a limit

_DICE: Final = r"([0-9]*)d([0-9]+|%)(!?)"
_TRAIT: Final = r"([0-9]*)(?:sd?([0-9]+)(?:w([0-9]+))?|ed?([0-9]+))"
_GOAL: Final = r"(?:tr[0-9]+|t[0-9]+(?:r[0-9]+)?|r[0-9]+(?:t[0-9]+)?)"
_TERM: Final = rf"(?:{_DICE}|{_TRAIT}|[0-9]+){_GOAL}?"
_SUM: Final = rf"[+-]?{_TERM}(?:[+-]{_TERM})*"
_NUMBERS: Final = r"(?:[+-]?[0-9]+(?:[+-][0-9]+)*)?"
_LIMITS: Final = rf"\[{_NUMBERS}:{_NUMBERS}\]"
_ROLL: Final = re.compile(
    rf"(?:{_GOAL}:)?(?:{_SUM}|{_TERM}{_LIMITS}|\({_SUM}\)(?:{_LIMITS})?){_GOAL}?"
)


def read_shorthand(text: str) -> Notation | None:
    """Return the roll, or None if the text is not one. Refuse a roll that cannot be made."""
    if not (_ROLL.fullmatch(text) and re.search("[dse]", text)):
        return None
    body, _, limits = re.sub(f"{_GOAL}:?|[()\\]]", "", text).partition("[")
    terms: list[Term] = []
    traits: list[re.Match[str]] = []
    bonus = 0
    for sign, term in re.findall(r"([+-]?)([^+-]+)", body):
        if dice := re.fullmatch(_DICE, term):
            terms.append(_read_dice(dice, -1 if sign == "-" else 1))
        elif trait := re.fullmatch(_TRAIT, term):
            if traits or sign == "-":
                raise RefusedError("A roll has one trait die, which is not subtracted.")
            traits.append(trait)
        else:
            bonus += int(sign + term)
    most = MOST_MODIFIER if traits else MOST_NUMBER
    if abs(bonus) > most:
        raise RefusedError(f"A modifier runs from -{most} to +{most}.")
    (target, step), (lowest, highest) = _read_goal(text), _read_limits(limits)
    formula = Formula(
        text=text,
        terms=tuple(terms),
        bonus=bonus,
        target=target,
        step=step,
        lowest=lowest,
        highest=highest,
    )
    return _read_trait(traits[0], formula) if traits else SumRoll(formula)


def _read_dice(parts: re.Match[str], sign: int) -> Term:
    number, sides = int(parts[1] or 1), 100 if parts[2] == "%" else int(parts[2])
    if not (1 <= number <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        raise RefusedError(f"A roll takes 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides.")
    return Term(number, sides, aces=bool(parts[3]), sign=sign)


def _read_trait(parts: re.Match[str], formula: Formula) -> Notation:
    """Read a trait roll. A Wild Card's dice share one Wild Die, but `2e6` is two rolls."""
    number, wild_card, wild, extra = parts.groups()
    if not 1 <= (results := int(number or 1)) <= MAX_RESULTS:
        raise RefusedError(f"A roll takes 1 to {MAX_RESULTS} trait dice.")
    if extra:
        once = TraitRoll(formula, Dice(_sides(extra, "trait die"), 0), 1)
        return Repeated(once, results) if results > 1 else once
    dice = Dice(_sides(wild_card, "trait die"), _sides(wild, "Wild Die") if wild else WILD_DIE)
    return TraitRoll(formula, dice, results)


def _sides(digits: str, die: str) -> int:
    if int(digits) not in SIDES:
        raise RefusedError(f"A {die} has 4, 6, 8, 10 or 12 sides, not {digits}.")
    return int(digits)


def _read_goal(text: str) -> tuple[int | None, int | None]:
    """Return the target and the raise step, each None if it is not typed."""
    typed: dict[str, int] = {}
    for letters, digits in re.findall(r"([tr]+)([0-9]+)", text):
        for letter in letters:
            if letter in typed:
                raise RefusedError("A roll has one target and one raise step.")
            typed[letter] = _number(digits)
    if typed.get("r") == 0:
        raise RefusedError("A raise step is 1 or more.")
    return typed.get("t"), typed.get("r")


def _read_limits(text: str) -> tuple[int, int]:
    low, _, high = text.partition(":")
    lowest, highest = _number(low) if low else -UNLIMITED, _number(high) if high else UNLIMITED
    if lowest > highest:
        raise RefusedError(f"The lower limit, {lowest}, is above the upper one, {highest}.")
    return lowest, highest


def _number(text: str) -> int:
    """Return the value of a number, or of a sum of them such as `24+6`."""
    value = sum(map(int, re.findall(r"[+-]?[0-9]+", text)))
    if abs(value) > MOST_NUMBER:
        raise RefusedError(f"A target, a raise step or a limit is at most {MOST_NUMBER}.")
    return value
