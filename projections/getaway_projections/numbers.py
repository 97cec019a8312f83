"""Translates between a timeline's seqs and the numbers that one viewer knows its commits by."""

from collections.abc import Iterable, Iterator, Sequence

from getaway_events.wire.journal import Line
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import Viewer


class Numbers:
    """The GM's numbers, which are the seqs themselves. `OutsiderNumbers` leave secrets out."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    @property
    def last(self) -> int:
        return self.number(self.timeline.head.seq)

    def number(self, seq: int) -> int:
        return seq

    def seq(self, number: int) -> int:
        """Return the last seq that has this number, or the head's if the number is beyond it."""
        return min(number, self.timeline.head.seq)

    def noticed(self, after: int, until: int) -> Sequence[int]:
        """Return the seqs in this span that have a number of their own."""
        return range(after + 1, until + 1)

    def readable(self, viewer: Viewer, until: int) -> Iterator[int]:
        """Yield the seqs that may have lines for the viewer, from `until` backwards."""
        return iter(range(until, 0, -1))

    def renumber(self, lines: Iterable[Line]) -> tuple[Line, ...]:
        return tuple(lines)
