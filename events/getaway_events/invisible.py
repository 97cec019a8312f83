"""Takes out of text the characters that cannot be seen, or that change its direction."""

import re
from typing import Final

# These are never kept: control codes, lone surrogates, marks of direction, and all of Unicode's
# default ignorable code points that no spelling needs.
_NEVER: Final = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\ud800-\udfff\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
# These are drawn as a gap, though Unicode calls them letters or symbols.
_BLANK: Final = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
# Joiners, variation selectors and tags shape the characters beside them, if those are of a kind.
_SHAPERS: Final = re.compile(
    r"[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]+"
)
_EMOJI: Final = (
    r"[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935"
    r"\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)
# Hebrew, Arabic, the scripts of South and South-East Asia, and the others whose letters join.
_JOINING: Final = (
    r"[\u0590-\u109f\u1700-\u17ff\u1820-\u1cff\u2d30-\u2d7f\ua800-\uabff\ufb1d-\ufdff\ufe70-\ufefc"
    r"\U00010a00-\U00011fff\U0001e900-\U0001e95f]"
)
_HAN: Final = r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
_NEEDED: Final = "|".join(
    (
        r"(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f",  # a flag, such as Scotland's
        rf"(?<={_EMOJI})(?:\ufe0f?\u200d(?={_EMOJI})|[\ufe0e\ufe0f])",
        r"(?<=[0-9#*])\ufe0f(?=\u20e3)",  # a keycap
        rf"(?<={_JOINING})[\u200c\u200d]|[\u200c\u200d](?={_JOINING})",
        r"(?<=[\u1820-\u18aa])[\u180b-\u180f]{1,2}",  # a Mongolian letter's other forms
        rf"(?<={_HAN})[\ufe00-\ufe02\U000e0100-\U000e01ef]",
        r"(?<=[\u1000-\u109f\uaa60-\uaa7f])\ufe00",  # a Myanmar letter's dotted form
    )
)
_NEEDED_OR_STRAY: Final = re.compile(f"({_NEEDED})|{_SHAPERS.pattern}")


def visible(text: str) -> str:
    """Return text without invisible characters, except where an emoji or a script needs one."""
    text = _NEVER.sub("", text)
    if text.isascii():
        return text
    text = _BLANK.sub(" ", text)
    return _NEEDED_OR_STRAY.sub(r"\1", text) if _SHAPERS.search(text) else text


def unshaped(text: str) -> str:
    """Return text with no invisible character at all, for telling whether two names look alike."""
    return visible(text if text.isascii() else _SHAPERS.sub("", text))
