"""Makes users' text safe to print in a terminal."""

import re
from typing import Final

from rich.text import Text

_BREAKS: Final = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Matches controls (which begin escape codes), marks of text direction, and lone surrogates.
UNSAFE: Final = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
)


def plain(text: str) -> str:
    """Return text on one line and without controls, so that it cannot fake a journal line."""
    return UNSAFE.sub("\N{REPLACEMENT CHARACTER}", _BREAKS.sub(" ", text))


def styled(text: str, style: str = "") -> Text:
    """Return safe text as a `Text`, because Rich and Textual would read markup in a `str`."""
    return Text.assemble((plain(text), style))


def joined(*parts: Text | str | None, by: str = " · ") -> Text:
    return Text(by).join(styled(part) if isinstance(part, str) else part for part in parts if part)
