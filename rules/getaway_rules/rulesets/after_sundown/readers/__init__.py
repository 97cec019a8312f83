"""Reads stat blocks as the book prints them (AS-65 to AS-69), in Markdown or as plain text."""

from collections.abc import Iterator
from typing import Final

from getaway_rules.sheet_drafts import Draft
from getaway_rules.steps import RefusedError

from .blocks import find_blocks
from .stat_block import read_block

MOST_TEXT: Final = 100_000  # characters
_ACCEPTED: Final = (
    "Accepted is a stat block as the book prints it: a name, a line such as "
    '"S: 3; A: 4; I: 4; L: 2; W: 5; C: 2", and then "Skills:", "Powers:" and so on.'
)


def read_sheets(text: str) -> Iterator[Draft | str | None]:
    if len(text) > MOST_TEXT:
        raise RefusedError(f"The text is longer than {MOST_TEXT:,} characters. {_ACCEPTED}")
    any_sheet = False
    for block in find_blocks(text):
        any_sheet = True
        yield read_block(block)
    if not any_sheet:
        raise RefusedError(f"No sheet was found. {_ACCEPTED}")
