"""Printed text in its plain form, and its division into parts with regard to brackets."""

import re
from collections.abc import Iterator
from typing import Final

from getaway_rules.scenario import spelling

LIGATURES: Final = str.maketrans(
    dict(zip("\ufb00\ufb01\ufb02\ufb03\ufb04", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
)
_DASHES: Final = re.compile("[\u2010-\u2013\u2212\ufe63\uff0d]|\u2014(?=[0-9])")
_BRACKETS: Final = re.compile(r"[()\[\]]")


def with_plain_signs(text: str) -> str:
    """Replace minus signs with the hyphen, and ligatures with their letters."""
    return _DASHES.sub("-", text).translate(LIGATURES)


def one_line(text: str) -> str:
    """Join broken lines, and trim the punctuation that parted the text from its neighbours."""
    return " ".join(spelling.printable(text).split()).strip(" ,;:.")


def bracket_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each outermost pair of brackets starts and ends. Unclosed ones are ignored."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.end()))
    return iter(spans)


def masked(text: str) -> str:
    """Return the text with all that is inside brackets as underscores, at the same positions."""
    parts, done = [], 0
    for start, end in bracket_spans(text):
        parts += [text[done : start + 1], "_" * (end - start - 2)]
        done = end - 1
    return "".join(parts) + text[done:]


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split at a pattern, and return the parts that are not empty, each as one line."""
    cuts = [edge for found in re.finditer(separator, masked(text)) for edge in found.span()]
    edges = [0, *cuts, len(text)]
    parts = (one_line(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]
