"""Reads Savage Worlds sheets as people have them: exported as JSON, or pasted from a PDF."""

import re
from collections.abc import Iterator
from typing import Final

from getaway_rules.sheet_drafts import Draft
from getaway_rules.steps import RefusedError

from .exports import is_json, read_exports
from .pasted import read_pasted

_CODE_FENCE: Final = re.compile(r"```[a-z]{0,10}(?!\S)")  # around what was copied from a chat
_ACCEPTED: Final = (
    "Accepted are a Foundry SWADE actor or a Savaged.us export (JSON), an English stat block with "
    '"Attributes: Agility d6, ...", and a vehicle\'s stat block or table row, such as '
    '"Van 5 (Large) -1 90 12 (2) 1+7".'
)


def read_sheets(text: str) -> Iterator[Draft | str | None]:
    """Yield the sheets in a text, whose format is told from its content."""
    text = _CODE_FENCE.sub("", text)
    any_sheet = False
    try:
        for found in read_exports(text) if is_json(text) else read_pasted(text):
            any_sheet = any_sheet or isinstance(found, Draft)
            yield found
    except RefusedError as refusal:
        raise RefusedError(f"{refusal} {_ACCEPTED}") from None
    if not any_sheet:
        raise RefusedError(f"No sheet was found. {_ACCEPTED}")
