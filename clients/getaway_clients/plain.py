"""Users' text, made safe to put into a terminal."""

import re
from typing import Final

from rich.text import Text

_BREAKS: Final = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Controls, which begin escape codes; everything that sets the direction of text; lone surrogates.
UNSAFE: Final = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
)


def plain(text: str) -> str:
    """On one line, so that nobody's words can pass for the journal's next line."""
    return UNSAFE.sub("\N{REPLACEMENT CHARACTER}", _BREAKS.sub(" ", text))


def styled(text: str, style: str = "") -> Text:
    """Rich and Textual read markup in a `str`, but never in a `Text`."""
    return Text.assemble((plain(text), style))


def joined(*parts: Text | str | None, by: str = " · ") -> Text:
    return Text(by).join(styled(part) if isinstance(part, str) else part for part in parts if part)
