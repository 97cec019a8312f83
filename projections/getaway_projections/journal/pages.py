"""The journal as one viewer reads it, a page at a time from the end."""

from collections.abc import Callable, Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.wire.http import Page
from getaway_events.wire.journal import Line
from getaway_projections.journal.telling import JournalEntry, tell
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer

PAGE: Final = 100  # lines; a page ends on a whole commit, so it can hold a few more
REACH: Final = 1000  # the most commits that `last_page` looks back over

# The function `tell`, or a cached version of it.
Teller = Callable[[Timeline, Moment], list[JournalEntry]]


def lines(timeline: Timeline, moment: Moment, viewer: Viewer, teller: Teller = tell) -> list[Line]:
    return [told.line for told in teller(timeline, moment) if told.reaches(viewer)]


def backwards(
    timeline: Timeline,
    viewer: Viewer,
    as_of: Moment,
    before: int | None = None,
    teller: Teller = tell,
) -> Iterator[list[Line]]:
    """Yield the lines of each commit, the latest first, with the undone ones marked."""
    live = as_of.tip
    for seq in range(as_of.seq if before is None else min(before - 1, as_of.seq), 0, -1):
        while live > seq:
            live = timeline[live].parent
        moment = timeline[seq]
        read = lines(timeline, moment, viewer, teller)
        if moment.tip == seq != live:
            read = [line if line.kind == "rewind" else replace(line, undone=True) for line in read]
        yield read


def last_page(timeline: Timeline, viewer: Viewer, as_of: Moment, teller: Teller = tell) -> Page:
    """Return the latest page of the journal, for a snapshot.

    It looks back over at most `REACH` commits, so the page can be short. Otherwise a flood of
    whispers that the viewer cannot read would make each snapshot scan the whole log.
    """
    found: list[Line] = []
    for back, read in enumerate(backwards(timeline, viewer, as_of, teller=teller)):
        if back == REACH or (read and len(found) >= PAGE):
            return Page(tuple(found), earlier=True)
        found[:0] = read
    return Page(tuple(found), earlier=False)
