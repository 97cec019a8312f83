"""Works out when commits were made, for the spectator delay, though a clock may have been wrong.

A commit's stamp is believed only if it fits the order of the log and the time at which this node
first saw the commit. Otherwise only bounds are known, and the delay uses whichever hides more.
"""

from math import inf
from typing import Final

from getaway_projections.timeline import Timeline

_SKEW: Final = 1.0  # seconds by which clocks that are in order may differ


class CommitTimes:
    """Holds the earliest and the latest time of each commit, on a clock that never jumps."""

    def __init__(self) -> None:
        self.now = -inf
        self.ahead = 0.0  # how far the wall clock has jumped ahead of `now`
        self.earliest: dict[int, float] = {}
        self.latest: dict[int, float] = {}
        self._before = -inf  # `now` when commits were last noted
        self._steady: float | None = None
        self._noted = 0

    def tick(self, wall: float, steady: float) -> None:
        """Move on by as much as the `steady` clock has, and never backwards."""
        self.now = wall if self._steady is None else self.now + max(0, steady - self._steady)
        self._steady, self.ahead = steady, wall - self.now

    def note(self, timeline: Timeline, after: int) -> None:
        """Bound the times of the commits beyond `after` that have appeared since the last call."""
        seqs = range(timeline.head.seq, max(after, self._noted), -1)
        self._noted = timeline.head.seq
        now, before, self._before = self.now, self._before, self.now
        following = lowest = now  # of the later stamps that are not in the future
        for seq in seqs:
            stamp = timeline[seq].commit.at - self.ahead
            if stamp > now + _SKEW:
                # Its clock was fast. The next stamp bounds it, unless that one's clock was slow.
                opened = timeline[1].commit.at - self.ahead
                self.earliest[seq] = before
                self.latest[seq] = following if following >= max(before, opened) else now
                continue
            self.earliest[seq] = stamp if stamp <= lowest + _SKEW else before
            self.latest[seq] = stamp if stamp >= before - _SKEW else now
            following, lowest = stamp, min(lowest, stamp)

    def forget(self, seq: int) -> None:
        del self.earliest[seq], self.latest[seq]
