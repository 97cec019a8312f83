"""The journal as one viewer reads it, a page at a time from the end."""

from collections.abc import Callable, Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.wire.http import Page
from getaway_events.wire.journal import Line
from getaway_projections.journal.telling import JournalEntry, tell
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer

PAGE: Final = 100  # lines; a page ends on a whole commit, so it can hold a few more
REACH: Final = 1000  # the most commits that `last_page` looks back over

# The function `tell`, or a cached version of it.
Teller = Callable[[Timeline, Moment], list[JournalEntry]]


def lines(timeline: Timeline, moment: Moment, viewer: Viewer, teller: Teller = tell) -> list[Line]:
    return [told.line for told in teller(timeline, moment) if told.reaches(viewer)]


def backwards(
    numbers: Numbers,
    viewer: Viewer,
    as_of: Moment,
    before: int | None = None,
    teller: Teller = tell,
    *,
    since: int = 1,
) -> Iterator[list[Line]]:
    """Yield the lines of each commit, the latest first, with the undone ones marked.

    `before` and `since` are the viewer's numbers. Commits that are kept from them are not visited.
    """
    timeline, live = numbers.timeline, as_of.tip
    until = as_of.seq if before is None else min(numbers.seq(before - 1), as_of.seq)
    floor = numbers.seq(since - 1) if since > 1 else 0
    for seq in numbers.readable(viewer, until):
        if seq <= floor:
            return
        while live > seq:
            live = timeline[live].parent
        moment = timeline[seq]
        read = [*numbers.renumber(lines(timeline, moment, viewer, teller))]
        if moment.tip == seq != live:
            read = [line if line.kind == "rewind" else replace(line, undone=True) for line in read]
        yield read


def last_page(numbers: Numbers, viewer: Viewer, as_of: Moment, teller: Teller = tell) -> Page:
    """Return the latest page of the journal, for a snapshot.

    It looks back over at most `REACH` of the commits that the viewer may know of, so the page can
    be short. Otherwise a flood of commits with no line would make each snapshot scan the whole log.
    """
    found: list[Line] = []
    for back, read in enumerate(backwards(numbers, viewer, as_of, teller=teller)):
        if back == REACH:
            # The earliest number may have more lines, so it is left whole to the next page.
            return Page(tuple(line for line in found if line.seq != found[0].seq), earlier=True)
        if is_full(found, read):
            return Page(tuple(found), earlier=True)
        found[:0] = read
    return Page(tuple(found), earlier=False)


def first_changed(
    numbers: Numbers, viewer: Viewer, was: Moment, now: Moment, teller: Teller = tell
) -> int:
    """Return the number of the first line that is new since `was`, or has been undone or restored.

    Only commits with lines for the viewer count, so that it cannot betray a secret one.
    """
    timeline = numbers.timeline
    crossed = [moment for moment, _ in timeline.crossed(was.tip, now.tip) if moment.seq <= was.seq]
    read = (moment for moment in reversed(crossed) if lines(timeline, moment, viewer, teller))
    first = next(read, None)
    return numbers.number(first.seq) if first else numbers.number(was.seq) + 1


def is_full(page: list[Line], earlier: list[Line]) -> bool:
    """Return whether a page ends before these lines. Lines with one number stay together."""
    return bool(earlier) and len(page) >= PAGE and earlier[-1].seq != page[0].seq
