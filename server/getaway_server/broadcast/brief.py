"""Shortens an update for a client that keeps the rows which it has been sent."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import attrgetter, ne
from typing import Final, TypeVar

from msgspec.structs import replace

from getaway_events.wire.messages import Rows, Span
from getaway_events.wire.panels import Panels

Row = TypeVar("Row")

_ID: Final = attrgetter("id")
_NAME: Final = attrgetter("name")


def split_rows(was: Panels, changed: Panels) -> tuple[Panels, Rows | None]:
    """Split the lists off the changed panels, with spans for the rows that `was` has too."""
    if not (changed.offers or changed.characters or changed.vehicles):
        return changed, None
    rows = Rows(
        vehicles=changed.vehicles and _with_spans(was.vehicles, changed.vehicles, _NAME),
        characters=changed.characters and _with_spans(was.characters, changed.characters, _NAME),
        offers=changed.offers and _with_spans(was.offers, changed.offers, _ID),
    )
    return replace(changed, vehicles=None, characters=None, offers=None), rows


def _with_spans(
    held: Sequence[Row] | None, rows: tuple[Row, ...], key: Callable[[Row], str]
) -> tuple[Row | Span, ...]:
    """Return the rows, with a span in place of each run of them that the client holds."""
    if not held:
        return rows
    keys, at = [*map(key, held)], 0
    found: list[Row | Span] = []
    while at < len(rows):
        start = keys.index(own) if (own := key(rows[at])) in keys else len(held)
        differing = compress(count(), map(ne, held[start:], rows[at:]))
        run = next(differing, min(len(held) - start, len(rows) - at))
        found.append((start, start + run) if run else rows[at])
        at += run or 1
    return tuple(found)
