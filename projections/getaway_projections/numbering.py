"""Numbers a timeline's commits for each viewer, so that no outsider can count the secret ones.

Inside the server a commit is known by its `seq`, its position in the log. On the wire an outsider
gets its *number* instead: how many commits they had noticed by then. A secret commit thus has the
number of the one before it. A number depends only on the log up to its commit, so it is the same on
every node and after a restart, and stays when a seat is handed a character or secrets are released.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby

from msgspec.structs import replace

from getaway_events.wire.journal import Line
from getaway_projections.identities import ActorId
from getaway_projections.journal.telling import tell
from getaway_projections.noticing import everybody_notices, is_plainly_public, seats_that_notice
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer


class Numbering:
    """Records who noticed each commit of one timeline. Every list holds seqs in rising order."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.public: list[int] = []
        self.private = defaultdict[str, list[int]](list)  # what else each seat sent or noticed
        # The other commits with lines for each character, which a later player of it may read.
        # Under None are all those with lines that a release of the secrets would show.
        self.told = defaultdict[ActorId | None, list[int]](list)
        self._counted = 0

    def count(self, most: int | None = None) -> bool:
        """Count up to `most` more of the timeline's commits, and return whether that was all."""
        timeline, head = self.timeline, self.timeline.head.seq
        if self._counted == head:
            return True
        last = head if most is None else min(head, self._counted + most)
        for seq in range(self._counted + 1, last + 1):
            before, moment = timeline[seq - 1], timeline[seq]
            if is_plainly_public(before, moment):
                self.public.append(seq)
            else:
                self._examine(before, moment)
            self._counted = seq
        return last == head

    def branch(self, timeline: Timeline) -> "Numbering":
        """Return the numbering of a timeline that shares its first moments with this one's."""
        both = range(1, min(self._counted, timeline.head.seq) + 1)
        shared = bisect_left(both, True, key=lambda seq: timeline[seq] is not self.timeline[seq])

        def cut(seqs: list[int]) -> list[int]:
            return seqs[: bisect_right(seqs, shared)]

        branch = Numbering(timeline)
        branch.public, branch._counted = cut(self.public), shared
        branch.private.update({seat: cut(seqs) for seat, seqs in self.private.items()})
        branch.told.update({who: cut(seqs) for who, seqs in self.told.items()})
        return branch

    def _examine(self, before: Moment, moment: Moment) -> None:
        entries = tell(self.timeline, moment)
        if everybody_notices(before, moment, entries):
            self.public.append(moment.seq)
            return
        for seat in seats_that_notice(before, moment, entries):
            self.private[seat].append(moment.seq)
        if audiences := [entry.audience for entry in entries if entry.whisper is None]:
            actors = {who for some in audiences if some != "everyone" for who in some}
            for who in (None, *actors):
                self.told[who].append(moment.seq)


class OutsiderNumbers(Numbers):
    """The numbers of one seat, or with no seat of those who only watch."""

    def __init__(self, numbering: Numbering, seat: str | None) -> None:
        super().__init__(numbering.timeline)
        self._numbering, self._public = numbering, numbering.public
        self._private = numbering.private[seat] if seat else []  # both lists grow in place

    def number(self, seq: int) -> int:
        return bisect_right(self._public, seq) + bisect_right(self._private, seq)

    def seq(self, number: int) -> int:
        if number >= self.last:
            return self.timeline.head.seq
        return bisect_right(range(1, self.timeline.head.seq + 1), number, key=self.number)

    def noticed(self, after: int, until: int) -> Sequence[int]:
        public = _between(self._public, after, until)
        return (
            sorted(public + _between(private, after, until))
            if (private := self._private)
            else public
        )

    def readable(self, viewer: Viewer, until: int) -> Iterator[int]:
        told = self._numbering.told
        keys = (None,) if viewer.released else viewer.actors
        lists = [self._public, self._private, *(told.get(key, []) for key in keys)]
        falling = [map(s.__getitem__, reversed(range(bisect_right(s, until)))) for s in lists if s]
        return (seq for seq, _ in groupby(merge(*falling, reverse=True)))

    def renumber(self, lines: Iterable[Line]) -> tuple[Line, ...]:
        found: list[Line] = []
        seq = number = 0
        for line in lines:
            if line.seq != seq:
                seq, number = line.seq, self.number(line.seq)
            found.append(line if number == seq else replace(line, seq=number))
        return tuple(found)


def _between(seqs: list[int], after: int, until: int) -> list[int]:
    return seqs[bisect_right(seqs, after) : bisect_right(seqs, until)]
