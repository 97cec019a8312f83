"""Finds a pasted sheet's name, and with it the place where the sheet before it ends."""

import re
from dataclasses import dataclass
from typing import Final

from getaway_events.wire.commands import MAX_NAME

from .printed import masked, one_line
from .special_abilities import BULLET

_SMALL_WORDS: Final = re.compile("an?|and|at|de[lr]?|du|for|in|l[ae]|o[fnr]|the|to|v[ao]n")
_RANK: Final = re.compile(r"(?:novice|seasoned|veteran|heroic|legendary) (?:fe)?male\b", re.I)
# A line that belongs to a stat block: it has a label or a bullet, or ends with a die.
_STATS: Final = re.compile(rf"^[^:\n]{{1,40}}:|^{BULLET}|\bd[0-9]{{1,2}}\b", re.MULTILINE)
_LABEL: Final = re.compile(
    rf"^(?i:skills|pace|parry|toughness|edges|hindrances|powers|gear|special abilities):|^{BULLET}",
    re.MULTILINE,
)
_RUNS_ON: Final = re.compile(r"(?:,|\b(?:an?|and|by|for|from|in|of|or|the|to|with))\n\Z")
_MOST_LINES: Final = 100  # from a name to its numbers
_SENTENCE_END: Final = re.compile(r"(?<!\b[A-Z][a-z])(?<!\b[A-Z])\. |\) (?=[A-Z])")
_COST: Final = re.compile(
    r" ?(?:[$€£][^\s|]+(?: ?- ?[$€£][^\s|]+)?|[0-9][0-9,.]*[KMB]\b|Military\b)"
)


@dataclass(frozen=True)
class Heading:
    start: int  # all before it belongs to the sheet before
    name: str = ""
    rest: str = ""  # between the name and the numbers: a description
    is_doubtful: bool = False  # it could also be the last words of the sheet before


def heading_of_block(before: str, is_first: bool) -> Heading:
    """Find the name of a stat block in the text between it and the sheet before."""
    lines = list(re.finditer(r".+", before))
    stats = [n for n, line in enumerate(lines) if not is_first and _STATS.search(line[0])]
    free = lines[stats[-1] + 1 :] if stats else lines
    if not is_first and not stats:
        free = [line for line in free if line.start()]  # the first line ends the sheet before
    set_off = [line for line in free if before.endswith("\n\n", 0, line.start())]
    if line := _name_line(before, lines, free, is_first):
        certain = is_first or before.endswith(("\n\n", ".\n", ")\n"), 0, line.start())
        name = re.sub(r"^name ?: ?", "", line[0], flags=re.IGNORECASE)
        return Heading(line.start(), name, before[line.end() :], not certain)
    start = _last_sentence(before)
    last = before[start:]  # all that is left to go by, if the line breaks were lost
    if (start or is_first) and "\n" not in last and _is_name(last, "", not before.islower()):
        return Heading(start, last)
    start = 0 if is_first else set_off[0].start() if set_off else len(before)
    return Heading(start, "", before[start:])


def _name_line(
    before: str, lines: list[re.Match[str]], free: list[re.Match[str]], is_first: bool
) -> re.Match[str] | None:
    """Choose the last name after a blank line, or else the text's first line, or the last name.

    `free` are the lines after all that could belong to the sheet before.
    """
    last_label = max((label.start() for label in _LABEL.finditer(before)), default=-1)
    has_case = not (before.islower() or before.isupper())
    named = [
        line
        for line in lines[-_MOST_LINES:]
        if _is_name(line[0], before[line.end() : line.end() + 3], has_case)
        and (is_first or line.start() > last_label)
    ]
    if set_off := [line for line in named if before.endswith("\n\n", 0, line.start())]:
        return set_off[-1]
    if is_first and named and named[0] is lines[0]:
        return named[0]
    for line in reversed(named):
        ends_sentence = has_case and _RUNS_ON.search(before[: line.start()][-80:])
        if line in free and not ends_sentence:
            return line
    return None


def heading_of_row(before: str, is_first: bool) -> Heading:
    """Find the name of a table's row, which stands just before its numbers."""
    text = before.rstrip(" \t\n|;,")
    start = text.rfind("\n") + 1
    if not (start or is_first) and (cost := _COST.match(text)):
        start = cost.end()  # the line breaks were lost
    if ":" in text[start:] or len(text) - start > MAX_NAME:
        start += _last_sentence(text[start:])
    return Heading(start, one_line(text[start:].replace("|", " ")))


def _last_sentence(text: str) -> int:
    return max((end.end() for end in _SENTENCE_END.finditer(masked(text))), default=0)


def _is_name(line: str, following: str, has_case: bool) -> bool:
    line = line.strip()
    if len(line) > 2 * MAX_NAME or line.endswith((".", ",", ";", ":")) or _RANK.match(line):
        return False
    words = [word for word in re.findall(r"[^\W\d][\w'\u2019-]*", masked(line)) if word.strip("_")]
    if not words or line.count("(") != line.count(")"):
        return False
    if ":" in line and not re.match(r"(?:name|wc|wild ?card) ?:", line, re.IGNORECASE):
        return False
    if not has_case:
        return len(words) <= 4
    if following.lstrip()[:1].islower():
        return False
    titled = all(not word[0].islower() or _SMALL_WORDS.fullmatch(word) for word in words)
    return titled or (len(words) <= 4 and not words[0][0].islower())
