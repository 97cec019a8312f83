"""Escapes what people typed, so that Markdown shows it as it is and it mentions nobody."""

import re
from typing import Final, NamedTuple


class Dialect(NamedTuple):
    """What one kind of Markdown reader would take for markup."""

    markup: re.Pattern[str]  # the last character of each match gets a backslash
    mention_break: str  # goes after each @, since a backslash only changes how a mention looks


# For files and forums: markup, HTML, what sites turn into links and emoji, and the start of a list.
COMMON: Final = Dialect(
    re.compile(r"^\d+[.)]|^[-+=]|[\\`*_~\[\]<>|#&$]|:(?=\S)|(?<=www)\.", re.IGNORECASE),
    "\N{WORD JOINER}",
)
# For Discord: emphasis, code, spoilers, links, mentions, emoji, headings and lists.
DISCORD: Final = Dialect(
    re.compile(r"[\\*_~`|<>\[\]@/#]|:(?! )|^[-+]|(?<=\d)\.(?= )"), "\N{ZERO WIDTH SPACE}"
)


def escape_markdown(line: str, dialect: Dialect) -> str:
    """Return one line of text with everything escaped that the dialect would interpret."""
    escaped = dialect.markup.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", line)
    return escaped.replace("@", f"@{dialect.mention_break}")
