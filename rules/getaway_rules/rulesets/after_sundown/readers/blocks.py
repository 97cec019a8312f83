"""Cuts a pasted text into stat blocks, and each block into its name, prose and sections."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from ..traits import ATTRIBUTES

_LONGEST_BLOCK: Final = 10_000  # characters, on either side of its attributes
_AS_TYPED: Final = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u2212": "-", "\ufeff": "", "\u200b": "", "\u00ad": ""}
)
_MARKUP: Final = re.compile(r"```[a-z]{0,10}|\*\*|__|\\(?=[\[\]])|(?<![^\W_])_|_(?![^\W_])")
BRACKET: Final = r"(?:\s?\[ ?\+? ?(\d{1,2}) ?\])?"


def _score(name: str) -> str:
    return rf"\b(?:{name})\s?:?\s?(\d{{1,2}})(?!\d){BRACKET}[ ;,.|]{{0,3}}\s{{0,2}}"


_SIX: Final = "".join(_score(f"{each[0]}|{each[:3]}|{each}") for each in ATTRIBUTES)
_SCORES: Final = re.compile(rf"{_SIX}(?:{_score('edge')})?(?:{_score('potency')})?", re.IGNORECASE)
_HEADING: Final = re.compile(
    r"\b(skills|backgrounds?|powers|(?:advantages (?:and|&) )?disadvantages|advantages|equipment"
    r"|speed) ?:",
    re.IGNORECASE,
)
_NAME: Final = re.compile(r"^(?:#{1,6} ?(.+?)[ #]*|([^\Wa-z\d][^\n,;:\[\]]{0,58}[^\W_]\)?))$", re.M)
# Where a paste has lost its line breaks, the name runs on into prose that begins with it.
_RUN_ON: Final = re.compile(r"\s{0,9}#{0,6} ?(\w[\w' ]{0,40}?) (?=\1\b)")


class Block(NamedTuple):
    name: str
    prose: str
    scores: list[tuple[int | None, int]]  # each attribute, Edge and Potency, with its bracket
    sections: dict[str, str]  # by the first word of the heading, in lower case
    unread: list[str]


def _tidied(text: str) -> str:
    lines = _MARKUP.sub("", text.translate(_AS_TYPED)).splitlines()
    return "\n".join(" ".join(line.split()).removeprefix("> ") for line in lines)


def _name_in(text: str) -> re.Match[str] | None:
    """Return the last Markdown heading, or else the last line that is short enough for a name."""
    found = [each for each in _NAME.finditer(text) if each[1] or len(each[0].split()) <= 5]
    return next((each for each in reversed(found) if each[1]), found[-1] if found else None)


def _split(gap: str, *, after_a_block: bool) -> tuple[str, str, str]:
    """Split what lies between two lines of attributes: sections, and the next name and prose."""
    headings = list(_HEADING.finditer(gap)) if after_a_block else []
    start = gap.find("\n", headings[-1].end()) if headings else 0
    if start < 0:
        return gap, "", ""
    if run_on := _RUN_ON.match(gap, start):
        return gap[:start], run_on[1], gap[run_on.end() :]
    if (name := _name_in(gap[start:])) is None:
        sections, _, prose = gap[start:].partition("\n\n") if after_a_block else ("", "", gap)
        return gap[:start] + sections, "", prose
    return gap[: start + name.start()], name[1] or name[2], gap[start + name.end() :]


def _sections(text: str) -> tuple[dict[str, str], list[str]]:
    """Return each section's text, and whatever belongs to none. Only skills span paragraphs."""
    before, *parts = _HEADING.split(text[:_LONGEST_BLOCK])
    sections: dict[str, str] = {}
    unread = [before, text[_LONGEST_BLOCK:]]
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        key = heading.lower().split()[0].removeprefix("dis").removesuffix("s")
        own, _, rest = (body, "", "") if key == "skill" else body.strip().partition("\n\n")
        sections[key] = f"{sections.get(key, '')}, {' '.join(own.split())}".removeprefix(", ")
        unread.append(rest)
    return sections, [each for each in unread if any(map(str.isalnum, each))]


def find_blocks(text: str) -> Iterator[Block]:
    text = _tidied(text)
    if not (lines := list(_SCORES.finditer(text))):
        return
    _, name, prose = _split(text[: lines[0].start()], after_a_block=False)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        gap = text[line.end() : following.start() if following else None]
        body, *after = _split(gap, after_a_block=True) if following else (gap, "", "")
        numbers = line.groups()
        scores = [
            (int(base) if base else None, int(bracket or 0))
            for base, bracket in zip(numbers[::2], numbers[1::2], strict=True)
        ]
        yield Block(name, prose.strip()[-_LONGEST_BLOCK:], scores, *_sections(body))
        name, prose = after


def items(text: str) -> list[str]:
    """Split a list at its commas and semicolons, except for those in brackets."""
    found, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter in ",;" and not depth:
            found.append("")
        else:
            found[-1] += letter
    tidy = (each.strip(" .") for each in found)
    return [each for each in tidy if each and each.lower() != "none"]
