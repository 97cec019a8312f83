"""Reads single values as people type them: any letter case, any spacing, numbers in quotes."""

import difflib
import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Final, TypeVar

from getaway_events.invisible import unshaped, visible
from getaway_rules.steps import RefusedError

V = TypeVar("V")

_LONGEST_WORD: Final = 100  # characters, of a number or a yes in quotes
_YES: Final = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER: Final = re.compile(r"[+-]?([0-9]{1,9}([.,][0-9]{0,9})?|\.[0-9]{1,9})")
_THOUSANDS: Final = re.compile(r"[+-]?[1-9][0-9]{0,2}[,.][0-9]{3}")
# Match non-ASCII text in short runs, since normalising is quadratic in the accents in a row.
_ACCENTED: Final = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,250}")
# Phones and word processors put these in place of a typed apostrophe or hyphen.
_AS_TYPED: Final = str.maketrans("\u2018\u2019\u2010\u2011\u2013\u2014\u2212", "''-----")


class FaultError(RefusedError):
    """A value that cannot be read, with its place: `characters[2].traits.driving`.

    It reads as that one fault, and carries the `others` that were found in the same reading.
    """

    def __init__(self, place: str, cause: str, others: Sequence["FaultError"] = ()) -> None:
        super().__init__(f"{place}: {cause}" if place else cause, place or None)
        self.place, self.cause, self._others = place, cause, others

    @property
    def faults(self) -> list["FaultError"]:
        """This fault and the others, each on its own."""
        return [FaultError(self.place, self.cause), *self._others]


def quote(value: object) -> str:
    """Return a short, printable form of a value, for an error message."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if value is None or isinstance(value, bool):
        return str(value).lower().replace("none", "null")
    if isinstance(value, int) and abs(value) > 10**18:
        return "a huge number"
    shown = " ".join(printable(str(value)[:200]).split())
    shown = shown if len(shown) <= 60 else shown[:59] + "…"
    return f'"{shown}"' if isinstance(value, str) else shown


def printable(text: str) -> str:
    return _composed(visible(text))


def all_printable(value: Any) -> Any:
    """Return plain data with `printable` applied to every text in it, keys included."""
    if isinstance(value, dict):
        return {all_printable(key): all_printable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(all_printable, value)]
    return printable(value) if isinstance(value, str) else value


def _composed(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def excerpt(error: Exception) -> str:
    """Return a parser's message cut short and printable, since it may quote any of its input."""
    return printable(str(error)[:200])


def plain(text: str) -> str:
    """Normalise a name's case, spacing, apostrophes and hyphens, for comparing names."""
    return " ".join(_composed(unshaped(text)).casefold().translate(_AS_TYPED).split())


def slug(text: str) -> str:
    """Normalise further than `plain`, so that "Way Out", "way_out" and "wayout" are equal."""
    return re.sub(r"[ _]|(?<=\w)-", "", plain(text))


def line(value: object, place: str, limit: int) -> str:
    return _limited(" ".join(_text(value, place, limit).split()), place, limit)


def paragraphs(value: object, place: str, limit: int) -> str:
    return _limited("\n".join(_text(value, place, limit).strip().splitlines()), place, limit)


def _text(value: object, place: str, limit: int) -> str:
    if not isinstance(value, str):
        raise FaultError(place, f"expected text in quotes, not {quote(value)}")
    return printable(_limited(value, place, limit, slack=10))


def _limited(text: str, place: str, limit: int, slack: int = 1) -> str:
    if len(text) > limit * slack:
        raise FaultError(place, f"{quote(text)} is longer than {limit} characters")
    return text


def decimal(value: object, place: str, low: float | None, high: float | None) -> float:
    if isinstance(value, str):
        typed = plain(_limited(value, place, _LONGEST_WORD)).replace(" ", "")
        if _THOUSANDS.fullmatch(typed):
            mark = "comma" if "," in typed else "point"
            raise FaultError(place, f"the {mark} in {quote(value)} can mean thousands or decimals")
        value = float(typed.replace(",", ".")) if _NUMBER.fullmatch(typed) else value
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise FaultError(place, f"expected a number, not {quote(value)}")
    low, high = -1e9 if low is None else low, 1e9 if high is None else high
    if not low <= value <= high or math.isnan(value):
        raise FaultError(place, f"{quote(value)} is not between {low:.10g} and {high:.10g}")
    return float(value)


def whole(value: object, place: str, low: float | None, high: float | None) -> int:
    number = decimal(value, place, low, high)
    if not number.is_integer():
        raise FaultError(place, f"expected a whole number, not {quote(value)}")
    return int(number)


def yes_or_no(value: object, place: str) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and len(value) <= _LONGEST_WORD and plain(value) in _YES:
        return _YES[plain(value)]
    raise FaultError(place, f"expected true or false, not {quote(value)}")


def mapping(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FaultError(place, f"expected a table of keys and values, not {quote(value)}")
    return value


def find(value: object, choices: Sequence[V]) -> V | None:
    """Return the choice that a value spells, or None. An exact match wins over a normalised one."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return None
    typed = value[:1000] if isinstance(value, str) else quote(value)
    for spell in (str, plain, slug):
        wanted = spell(typed)
        for candidate in choices:
            if spell(str(candidate)) == wanted:
                return candidate
    return None


def one_of(value: object, choices: Sequence[V], place: str, what: str = "a choice here") -> V:
    if (found := find(value, choices)) is None:
        raise FaultError(place, f"{quote(value)} is not {what}. {hint(value, choices)}")
    return found


def nearest(value: object, choices: Sequence[V]) -> V | None:
    """Return the choice that a value probably misspells."""
    spelled = {slug(str(choice)): choice for choice in choices}
    near = difflib.get_close_matches(slug(quote(value).strip('"')), spelled, 1, 0.75)
    return spelled[near[0]] if near else None


def hint(value: object, choices: Sequence[object]) -> str:
    if (near := nearest(value, choices)) is not None:
        return f"Did you mean {quote(near)}?"
    listed = ", ".join(map(quote, choices[:24])) + (", …" if len(choices) > 24 else "")
    return f"Choose from {listed}." if choices else "There is nothing to choose from."
