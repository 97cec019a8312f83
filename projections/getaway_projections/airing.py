"""The encounter as its spectators get it: late, and without what the GM undid in the meantime.

It is a second timeline with the same seqs, in which a commit that never airs is blank. Every
route that a spectator has reads this one, so none of them can show what the others do not.
"""

from typing import Final

from msgspec.structs import replace

from getaway_events.action import Rewound
from getaway_events.commit import Event
from getaway_events.table import SecretsReleased
from getaway_projections.timeline import Moment, Timeline

# Commits to look through at a time. Only a log that has just been loaded has more that are new,
# and nobody is let in until it has all aired.
_STRIDE: Final = 5000


class Airing:
    def __init__(self, live: Timeline) -> None:
        self.timeline = live  # the very same one, for as long as there has been no delay
        self._live = live
        self._seq = 1  # aired so far: the opening of the encounter is never held back
        self._due = 0.0
        self._horizon = 0  # the last commit that was made before the one now airing fell due
        self._standing = {0}  # the game commits that were live at the horizon
        self._shown = 0  # the live timeline's tip that spectators have in front of them
        self._undelayed = 0  # the two timelines agree up to here
        self._aired_at: dict[int, int] = {}

    @property
    def next_due(self) -> float | None:
        if self._seq == self._live.head.seq:
            return None
        moment = self._live[self._seq + 1]
        return max(self._due, moment.commit.at + self._delay(moment))

    def air(self, now: float, most: int) -> bool:
        """Air up to `most` of the commits that are due, and say whether that was all of them."""
        if self.timeline is self._live and self._keeps_pace():
            return self._seq == self._live.head.seq
        for _ in range(most):
            due = self.next_due
            moment = self._live[min(self._seq + 1, self._live.head.seq)]
            if due is None or (due > now and self._delay(moment)):
                return True
            self._seq, self._due = moment.seq, due
            self._look_ahead(due)
            self.timeline.append(replace(moment.commit, events=self._aired(moment)))
        return False

    def _keeps_pace(self) -> bool:
        last = min(self._live.head.seq, self._seq + _STRIDE)
        while self._seq < last and not self._delay(self._live[self._seq + 1]):
            self._seq += 1
        if self._seq == last:
            return True
        self.timeline = self._live.until(self._seq)
        self._undelayed, self._shown = self._seq, self.timeline.head.tip
        return False

    def _look_ahead(self, due: float) -> None:
        live, was = self._live, self._live[self._horizon].tip
        self._horizon = max(self._horizon, self._seq)
        while self._horizon < live.head.seq and live[self._horizon + 1].commit.at < due:
            self._horizon += 1
        for moment, taken_back in live.crossed(was, live[self._horizon].tip):
            (self._standing.discard if taken_back else self._standing.add)(moment.seq)

    def _aired(self, moment: Moment) -> tuple[Event, ...]:
        if moment.rewound is None and moment.tip != moment.seq:
            events = moment.commit.events
            return tuple(
                e for e in events if not isinstance(e, SecretsReleased) or self._stood(e, moment)
            )
        if moment.rewound is None and moment.seq not in self._standing:
            return ()
        wanted = next(m.seq for m in self._live.live(moment.tip) if m.seq in self._standing)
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

    def _stood(self, release: SecretsReleased, moment: Moment) -> bool:
        """Secrets that were closed again within the delay were never released, on air."""
        if not release.on:
            return self.timeline.head.roster.secrets_released
        meanwhile = range(moment.seq, self._horizon + 1)
        return all(self._live[seq].roster.secrets_released for seq in meanwhile)

    def _delay(self, moment: Moment) -> float:
        """A fix of the past is delayed even where it reaches back to before there was a delay."""
        delay: float = moment.game.options["spectator_delay"]
        if fix := self._live.fix_of(moment):
            return max(delay, float(self._live[fix.seq - 1].game.options["spectator_delay"]))
        return delay
