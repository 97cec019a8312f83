"""What a ruleset's reader of sheets returns: entries that are not checked yet, with warnings."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from getaway_events.wire.commands import MAX_NAME
from getaway_rules.scenario import spelling

Section = Literal["characters", "vehicles"]

_MOST_LISTED: Final = 30  # things in one warning
_LONGEST_LISTED: Final = 80  # characters of each


@dataclass
class Draft:
    """One character or vehicle under the keys of a scenario file, as far as a sheet gave them.

    A reader need not check values: `scenario.sheet_import` drops those that the loader refuses.
    """

    section: Section
    name: str
    keys: dict[str, Any] = field(default_factory=dict)
    _warnings: dict[str, dict[str, None]] = field(default_factory=dict)

    def put(self, key: str, value: object) -> None:
        """Set a key, unless the sheet left its value empty."""
        if value is not None and value != "":
            self.keys[key] = value

    def warn(self, sentence: str, *things: str) -> None:
        """Record a guess or a loss. Things with the same sentence are listed in one warning."""
        self._warnings.setdefault(sentence, {}).update(dict.fromkeys(map(_shortened, things)))

    @property
    def warnings(self) -> list[str]:
        return [_listing(sentence, list(things)) for sentence, things in self._warnings.items()]


# A reader yields each sheet of a text, or a warning about a part that is no sheet. It yields None
# between the steps of long work, so that a server can attend to its tables in the meantime.
SheetReader = Callable[[str], Iterator[Draft | str | None]]


def distinct_name(name: str, taken: Container[str]) -> str:
    """Cut a name to the allowed length, and number it if its `spelling.plain` form is taken."""
    name = " ".join(spelling.printable(name).split())
    candidate, number = name[:MAX_NAME].rstrip(), 1
    while spelling.plain(candidate) in taken:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"
    return candidate


def _shortened(thing: str) -> str:
    line = " ".join(thing[: 10 * _LONGEST_LISTED].split())
    return line if len(line) <= _LONGEST_LISTED else line[: _LONGEST_LISTED - 1] + "…"


def _listing(sentence: str, things: list[str]) -> str:
    if not things:
        return f"{sentence}."
    if (more := len(things) - _MOST_LISTED) > 0:
        things = [*things[:_MOST_LISTED], f"and {more} more"]
    return f"{sentence}: {'; '.join(things)}"
