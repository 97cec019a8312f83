"""The delayed timeline that spectators see, without what the GM undid during the delay.

It is a second timeline with the same seqs, in which a commit that never airs is blank. Every
route that a spectator has reads this one, so none of them can show what the others do not.
"""

from typing import Final

from msgspec.structs import replace

from getaway_events.action import Rewound
from getaway_events.commit import Event
from getaway_events.table import SecretsReleased
from getaway_projections.timeline import Moment, Timeline

# The most commits that one call checks for a delay. Only a log that has just been loaded has more
# new ones, and nobody can join until all of them have been checked.
_MAX_SCAN: Final = 5000


class Airing:
    """Copies commits from the live timeline to the spectators' one as they fall due."""

    def __init__(self, live: Timeline) -> None:
        self.timeline = live  # the same object, until some commit has a delay
        self._live = live
        self._seq = 1  # the last commit aired; the opening commit is never delayed
        self._due = 0.0
        self._horizon = 0  # the last commit that was made before the one now airing fell due
        self._live_at_horizon = {0}  # the game commits that were live at the horizon
        self._shown = 0  # the live timeline's tip that spectators now see
        self._undelayed = 0  # the two timelines agree up to here
        self._aired_at: dict[int, int] = {}

    @property
    def next_due(self) -> float | None:
        if self._seq == self._live.head.seq:
            return None
        moment = self._live[self._seq + 1]
        return max(self._due, moment.commit.at + self._delay(moment))

    def air(self, now: float, most: int) -> bool:
        """Air up to `most` of the commits that are due, and return whether that was all of them."""
        if self.timeline is self._live and self._skip_undelayed():
            return self._seq == self._live.head.seq
        for _ in range(most):
            due = self.next_due
            moment = self._live[min(self._seq + 1, self._live.head.seq)]
            if due is None or (due > now and self._delay(moment)):
                return True
            self._seq, self._due = moment.seq, due
            self._advance_horizon(due)
            self.timeline.append(replace(moment.commit, events=self._aired(moment)))
        return False

    def _skip_undelayed(self) -> bool:
        """Advance over commits that have no delay. At a delayed one, branch and return False."""
        last = min(self._live.head.seq, self._seq + _MAX_SCAN)
        while self._seq < last and not self._delay(self._live[self._seq + 1]):
            self._seq += 1
        if self._seq == last:
            return True
        self.timeline = self._live.until(self._seq)
        self._undelayed, self._shown = self._seq, self.timeline.head.tip
        return False

    def _advance_horizon(self, due: float) -> None:
        """Move the horizon up to the time `due`, and update which commits are live there."""
        live, was = self._live, self._live[self._horizon].tip
        self._horizon = max(self._horizon, self._seq)
        while self._horizon < live.head.seq and live[self._horizon + 1].commit.at < due:
            self._horizon += 1
        for moment, taken_back in live.crossed(was, live[self._horizon].tip):
            (self._live_at_horizon.discard if taken_back else self._live_at_horizon.add)(moment.seq)

    def _aired(self, moment: Moment) -> tuple[Event, ...]:
        """Return the events that spectators get for a commit: none if it was undone in time."""
        if moment.rewound is None and moment.tip != moment.seq:
            events = moment.commit.events
            return tuple(
                e
                for e in events
                if not isinstance(e, SecretsReleased) or self._release_airs(e, moment)
            )
        if moment.rewound is None and moment.seq not in self._live_at_horizon:
            return ()
        wanted = next(m.seq for m in self._live.live(moment.tip) if m.seq in self._live_at_horizon)
        # A redo can bring back commits that were undone when their own time came.
        tip, missed = wanted, list[Event]()
        while tip > self._undelayed and tip not in self._aired_at:
            missed[:0] = self._live[tip].game_events
            tip = self._live[tip].parent
        if tip != self._shown:
            why = moment.rewound.why if moment.rewound else "rewind"
            missed.insert(0, Rewound(self._aired_at.get(tip, tip), why))
        self._shown = wanted
        if wanted > self._undelayed:
            self._aired_at.setdefault(wanted, moment.seq)
        return tuple(missed)

    def _release_airs(self, release: SecretsReleased, moment: Moment) -> bool:
        """Return whether spectators get this change to the release of secrets.

        A release that the GM closed again within the delay is never aired.
        """
        if not release.on:
            return self.timeline.head.roster.secrets_released
        meanwhile = range(moment.seq, self._horizon + 1)
        return all(self._live[seq].roster.secrets_released for seq in meanwhile)

    def _delay(self, moment: Moment) -> float:
        """Return a commit's delay in seconds.

        A fix of the past is delayed even if it goes back to a moment when there was no delay.
        """
        delay: float = moment.game.options["spectator_delay"]
        if fix := self._live.fix_of(moment):
            return max(delay, float(self._live[fix.seq - 1].game.options["spectator_delay"]))
        return delay
