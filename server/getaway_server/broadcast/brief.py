"""Shortens an update for a client that keeps the rows which it has been sent."""

from collections.abc import Callable, Sequence
from operator import attrgetter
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
        vehicles=_with_spans(was.vehicles, changed.vehicles, _NAME),
        characters=_with_spans(was.characters, changed.characters, _NAME),
        offers=_with_spans(was.offers, changed.offers, _ID),
    )
    return replace(changed, vehicles=None, characters=None, offers=None), rows


def _with_spans(
    held: Sequence[Row] | None, rows: tuple[Row, ...] | None, key: Callable[[Row], str]
) -> tuple[Row | Span, ...] | None:
    """Return the rows, with a span in place of each run of them that the client holds."""
    if not (held and rows):
        return rows
    places = dict(zip(map(key, held), range(len(held)), strict=True))
    found: list[Row | Span] = []
    at = 0
    while at < len(rows):
        start = places.get(key(rows[at]), len(held))
        run = _common_length(held[start:], rows[at:]) if start < len(held) else 0
        found.append((start, start + run) if run else rows[at])
        at += run or 1
    return tuple(found)


def _common_length(one: Sequence[Row], other: Sequence[Row]) -> int:
    """Return how many rows two lists have in common at their start."""
    if one == other:  # the usual case, for the GM's tools at the end of the offers
        return len(one)
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))
