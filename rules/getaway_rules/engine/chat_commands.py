"""Reads the command that a chat message begins with, and refuses what only looks like one.

A mistyped whisper would otherwise be posted for everybody to read.
"""

import re
from typing import Final

from getaway_rules.engine.roll_requests import ROLL_COMMAND
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError

_WHISPER: Final = re.compile(r"/w(hisper)?(\s+|$)", re.IGNORECASE)
# Any slash begins a command. The other marks also begin talk, such as `\o/` and `!important`.
_LIKE_A_COMMAND: Final = re.compile(
    r"[/\u2044\u2215\uff0f]|[\\\uff3c]\s*[wr]|!w(hisper)?\b", re.IGNORECASE
)


def read_whisper(text: str) -> tuple[str, bool]:
    """Return a chat message without its `/w`, and whether it had one."""
    if whispered := _WHISPER.match(text):
        text = text[whispered.end() :]
    if _LIKE_A_COMMAND.match(text) and not ROLL_COMMAND.match(text):
        raise RefusedError(
            f"{spelling.quote(text.split()[0])} is not a command, so nothing was sent. "
            "Type /w and a space to whisper, or /r and a space to roll.",
            "text",
        )
    return text, whispered is not None


def require_no_command(words: str) -> None:
    """Refuse the words that go with a move if they begin like a command of the chat."""
    if _LIKE_A_COMMAND.match(words):
        raise RefusedError("Words with a move are no whisper or roll. Use the chat.", "words")
