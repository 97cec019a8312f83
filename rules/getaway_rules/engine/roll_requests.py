"""Finds the free rolls in a line of text, and the comment that goes with each."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from getaway_rules.notation import MAX_LENGTH, Repeated, check_size
from getaway_rules.ruleset import Notation
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError

ROLL_COMMAND: Final = re.compile(r"/r(oll)?(\s+|$)", re.IGNORECASE)
_SIGN: Final = "[-+\u2010\u2011\u2013\u2014\u2212]"  # with what phones put in place of a hyphen
_REST: Final = rf"(?:[0-9dsewtr!:()\[\]]|{_SIGN})*[,.;]?(?!\S)"
_OPERAND: Final = rf"[dse]?[0-9]{_REST}"
# A word, or several that are one roll. A space joins only beside a sign or before a target, so
# `s4 - 2` and `s8 t5` are one roll each, while `2d6 2` and `s8+2 d6` are two words.
_WORD: Final = re.compile(
    rf"\S+(?:(?<=[0-9!%]) (?:{_SIGN} ?{_OPERAND}|(?:tr|t|r)[0-9]{_REST})"
    rf"|(?<=[0-9!%]{_SIGN}) {_OPERAND})*",
    re.IGNORECASE,
)
_STARTS_AS_A_ROLL: Final = re.compile(r"[-+(0-9x]*[dsep][0-9]")


class Request(NamedTuple):
    notation: Notation
    comment: str = ""


def read_command(typed: str) -> list[Request]:
    """Return the rolls in what follows `/r`, where any word can be one. Refuse it if none is."""
    requests = _read_spaced_out(typed) or _with_comments(_scan(typed, needs_prefix=False))
    if not requests:
        hints = ", ".join(filter(None, (each.notation_hint for each in rulesets().values())))
        raise RefusedError(f"{spelling.quote(typed)} is not a roll. Try {hints} or 3d6+1.")
    return requests


def read_chat(text: str) -> list[Request]:
    """Return the rolls that a chat message asks for, by `/r` or `!`. Ordinary talk has none."""
    if command := ROLL_COMMAND.match(text):
        return read_command(text[command.end() :])
    return _with_comments(_scan(text, needs_prefix=True)) if "!" in text else []


def _read_spaced_out(typed: str) -> list[Request]:
    """Return one roll with spaces anywhere but within a number, such as `2 d6` or `p 7`."""
    text = spelling.plain(typed)
    if len(text) > MAX_LENGTH or re.search("[0-9] [0-9]", text):
        return []
    if _read_roll(text.partition(" ")[0]):  # `s8+2 d6` is two rolls
        return []
    return _with_comments(filter(None, [_read_roll(text.replace(" ", ""))]))


def _scan(text: str, *, needs_prefix: bool) -> Iterator[Notation | str]:
    """Yield each word as a roll or as text. After `!r`, a roll needs no `!` of its own."""
    for word in _WORD.findall(" ".join(text.split())):
        plain = spelling.plain(word).replace(" ", "")
        if plain in ("!r", "!roll"):
            needs_prefix = False
        elif needs_prefix and not plain.startswith("!"):
            yield word
        else:
            parts = plain.rstrip(",.;").split(";")
            rolls = [roll for part in parts if (roll := _read_roll(part.removeprefix("!")))]
            yield from rolls if len(rolls) == len(parts) else [word]


def _read_roll(text: str) -> Notation | None:
    """Ask each ruleset to read the roll, after taking off a repeat such as `4x`."""
    if len(text) > MAX_LENGTH:
        if _STARTS_AS_A_ROLL.match(text):
            raise RefusedError(f"A roll is at most {MAX_LENGTH} characters long.")
        return None
    repeat = re.match(r"([0-9]+)x", text)
    for ruleset in rulesets().values():
        if notation := ruleset.notation(text[repeat.end() :] if repeat else text):
            return Repeated(notation, int(repeat[1])) if repeat else notation
    return None


def _with_comments(pieces: Iterable[Notation | str]) -> list[Request]:
    """Give each run of words to a roll, and refuse rolls that are too large together.

    Words between two rolls go with the first, unless they end in a colon or the line starts with
    words: `s8 Fighting d6! damage` and `Fighting s8 damage d6!` thus read alike.
    """
    rolls: list[Notation] = []
    gaps: list[list[str]] = [[]]  # the words before each roll, and those after the last
    for piece in pieces:
        if isinstance(piece, str):
            gaps[-1].append(piece)
        else:
            rolls.append(piece)
            gaps.append([])
            check_size(sum(roll.dice for roll in rolls), sum(roll.results for roll in rolls))
    if not rolls:
        return []
    comments: list[list[str]] = [[] for _ in rolls]
    for index, words in enumerate(gaps):
        if words:
            leads = index < len(rolls) and (bool(gaps[0]) or words[-1].endswith(":"))
            comments[index if leads else index - 1] += words
    return [
        Request(roll, " ".join(words).removesuffix(":"))
        for roll, words in zip(rolls, comments, strict=True)
    ]
