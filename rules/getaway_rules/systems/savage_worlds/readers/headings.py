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
    named = [line for line in free if _is_name(line[0], before[line.end() :], before)]
    set_off = [line for line in free if before[: line.start()].endswith("\n\n")]
    if named:
        line = next((line for line in reversed(named) if line in set_off), named[-1])
        certain = line in set_off or before[: line.start()].endswith((".\n", ")\n"))
        return Heading(line.start(), line[0], before[line.end() :], not (certain or is_first))
    start = _last_sentence(before)
    if (start or is_first) and "\n" not in before[start:] and _is_name(before[start:], "", before):
        return Heading(start, before[start:])
    start = 0 if is_first else set_off[0].start() if set_off else len(before)
    return Heading(start, "", before[start:])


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


def _is_name(line: str, following: str, whole: str) -> bool:
    line = line.strip()
    if len(line) > 2 * MAX_NAME or line.endswith((".", ",", ";", ":")) or _RANK.match(line):
        return False
    words = [word for word in re.findall(r"[^\W\d][\w'\u2019-]*", masked(line)) if word.strip("_")]
    if not words or line.count("(") != line.count(")"):
        return False
    if whole.islower() or whole.isupper():  # capitals tell nothing
        return len(words) <= 4
    if following.lstrip()[:1].islower():
        return False
    titled = all(not word[0].islower() or _SMALL_WORDS.fullmatch(word) for word in words)
    return titled or (len(words) <= 4 and not words[0][0].islower())
