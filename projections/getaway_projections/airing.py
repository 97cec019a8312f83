"""The delayed timeline that spectators see, without what the GM undid during the delay.

It is a second timeline with the same seqs, in which a commit that never airs is blank. Every
route that a spectator has reads this one, so none of them can show what the others do not.
"""

from math import inf
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Rewound
from getaway_events.commit import Event
from getaway_events.event import EVERYONE
from getaway_events.table import CharacterHanded, SecretsReleased, TakeBackAsked, TakeBackDeclined
from getaway_projections.commit_times import CommitTimes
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
        self._times = CommitTimes()
        self._due = -inf  # on the clock of `_times`
        self._horizon = 0  # the last commit that was made before the one now airing fell due
        self._live_at_horizon = {0}  # the game commits that were live at the horizon
        self._shown = 0  # the live timeline's tip that spectators now see
        self._undelayed = 0  # the two timelines agree up to here
        self._aired_at: dict[int, int] = {}
        self._requests_aired: dict[str | None, bool] = {}  # each seat's latest, for a take-back

    @property
    def next_due(self) -> float | None:
        """When the next commit airs, by the wall clock."""
        return None if (due := self._next_due()) is None else due + self._times.ahead

    def air(self, now: float, most: int, steady: float | None = None) -> bool:
        """Air up to `most` of the commits that are due, and return whether that was all of them.

        `now` is the wall clock's reading, and `steady` that of a clock which is never set.
        """
        self._times.tick(now, now if steady is None else steady)
        undelayed = self.timeline is self._live and self._skip_undelayed()
        if undelayed and self._seq < self._live.head.seq:
            return False
        self._times.note(self._live, self._seq)
        if undelayed:
            return True
        for _ in range(most):
            due = self._next_due()
            moment = self._live[min(self._seq + 1, self._live.head.seq)]
            if due is None or (due > self._times.now and moment.delay):
                return True
            self._seq, self._due = moment.seq, due
            self._times.forget(moment.seq)
            self._advance_horizon(due)
            self._append(moment)
        return False

    def _next_due(self) -> float | None:
        if self._seq == self._live.head.seq:
            return None
        made = self._times.latest.get(self._seq + 1, self._times.now)
        return max(self._due, made + self._live[self._seq + 1].delay)

    def _skip_undelayed(self) -> bool:
        """Advance over commits that have no delay. At a delayed one, branch and return False."""
        last = min(self._live.head.seq, self._seq + _MAX_SCAN)
        while self._seq < last and not self._live[self._seq + 1].delay:
            self._seq += 1
        if self._seq == last:
            return True
        self.timeline = self._live.until(self._seq)
        self._undelayed, self._shown = self._seq, self.timeline.head.tip
        return False

    def _advance_horizon(self, due: float) -> None:
        """Move the horizon up to the time `due`, and update which commits are live there."""
        live, was, made = self._live, self._live[self._horizon].tip, self._times.earliest
        self._horizon = max(self._horizon, self._seq)
        while self._horizon < live.head.seq and made[self._horizon + 1] < due:
            self._horizon += 1
        for moment, taken_back in live.crossed(was, live[self._horizon].tip):
            (self._live_at_horizon.discard if taken_back else self._live_at_horizon.add)(moment.seq)

    def _aired(self, moment: Moment) -> tuple[Event, ...]:
        """Return the events that spectators get for a commit: none if it was undone in time."""
        if moment.rewound is None and moment.tip != moment.seq:
            return tuple(e for e in moment.commit.events if self._table_event_airs(e, moment))
        if moment.rewound is None and moment.seq not in self._live_at_horizon:
            return ()
        wanted = next(m.seq for m in self._live.live(moment.tip) if m.seq in self._live_at_horizon)
        # A redo can bring back commits that were undone when their own time came.
        tip, missed = wanted, list[Event]()
        while tip > self._undelayed and tip not in self._aired_at:
            missed[:0] = self._live[tip].game_events
            tip = self._live[tip].parent
        if tip != self._shown:
            rewound = moment.rewound or Rewound(tip, "rewind")
            missed.insert(0, replace(rewound, to=self._aired_at.get(tip, tip)))
        self._shown = wanted
        if wanted > self._undelayed:
            self._aired_at.setdefault(wanted, moment.seq)
        return tuple(missed)

    def _table_event_airs(self, event: Event, moment: Moment) -> bool:
        """Return whether spectators get a table event. None airs that is about what never did."""
        match event:
            case SecretsReleased():
                return self._release_airs(event, moment)
            case CharacterHanded(character=name):
                return self.timeline.head.roster.named.get(name) == moment.roster.named.get(name)
            case TakeBackAsked(seat=seat):
                airs = self._live.witnesses(moment.tip, self._shown) != EVERYONE
                # In older logs, an answer names no seat and is to the latest request.
                self._requests_aired |= {seat: airs, None: airs}
                return airs
            case TakeBackDeclined(seat=seat):
                return self._requests_aired.get(seat, True)
        return True

    def _append(self, live: Moment) -> None:
        """Add a commit as it airs.

        Who is who, who holds whom and the delay come from the live timeline, since they can depend
        on commits that never aired.
        """
        commit = replace(live.commit, events=self._aired(live))
        aired = self.timeline.following(self.timeline.head, commit)
        roster, position, truth = aired.roster, aired.position, live.roster
        identities = self._live[self._shown].identities
        if (roster.named, roster.held, roster.piloted) != (
            identities.named,
            truth.held,
            truth.piloted,
        ):
            roster = replace(roster, held=truth.held, piloted=truth.piloted).among(identities.named)
        if (aired.rewound or aired.tip == aired.seq) and position.delay != live.delay:
            position = position.with_delay(live.delay)
        self.timeline.extend(
            [replace(aired, roster=roster, position=position, identities=identities)]
        )

    def _release_airs(self, release: SecretsReleased, moment: Moment) -> bool:
        """Return whether spectators get this change to the release of secrets.

        A release that the GM closed again within the delay is never aired.
        """
        if not release.on:
            return self.timeline.head.roster.secrets_released
        meanwhile = range(moment.seq, self._horizon + 1)
        return all(self._live[seq].roster.secrets_released for seq in meanwhile)
