"""Every moment of an encounter, so that an undo or a seek is one look-up.

The game commits form a tree: each builds on a `parent`, and a rewind starts a new branch. The
commits on the way from a moment's `tip` down to the first are its live ones; the rest are undone.
"""

import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from msgspec.structs import replace

from getaway_events.action import Answered, Chosen, Declared, Rewound
from getaway_events.commit import FORMAT, Commit
from getaway_events.event import EVERYONE, GameEvent
from getaway_projections.beats import Beats, count_beats
from getaway_projections.game import Game, State
from getaway_projections.identities import (
    ActorId,
    Arrival,
    Identities,
    Named,
    Readers,
    arrivals,
    readers,
)
from getaway_projections.position import Position
from getaway_projections.roster import Roster

# The tips that redo returns to, as a linked list, so that moments share it.
Redo: TypeAlias = "tuple[int, Redo] | None"


class Moment(State, frozen=True):
    """The encounter as it stood once `commit` was stored."""

    commit: Commit
    seq: int  # the commit's
    position: Position
    beats: Beats
    roster: Roster
    highest_beats: Beats
    tip: int  # the last live game commit
    parent: int  # for a game commit: the tip that it built on
    opened: int  # for a game commit: the one that declared its action
    redo: Redo
    last_rewind: int
    identities: Identities = Identities()
    least_delay: float | None = None  # in a command that turns time: the spectator delay before it
    begun: frozenset[str] = frozenset()  # each kind of scene that has started, even if undone since

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def delay(self) -> float:
        """The spectator delay in seconds."""
        return self.position.delay

    @property
    def rewound(self) -> Rewound | None:
        first = next(iter(self.commit.events), None)
        return first if isinstance(first, Rewound) else None

    @property
    def chosen(self) -> Chosen | None:
        """The offer whose taking made this commit, if any."""
        return next((e for e in self.commit.events[:2] if isinstance(e, Chosen)), None)

    @property
    def game_events(self) -> list[GameEvent]:
        return [event for event in self.commit.events if isinstance(event, GameEvent)]


_EMPTY_COMMIT = Commit(format=FORMAT, seq=0, id="", by="", at=0, events=())
_MOMENT_ZERO = Moment(_EMPTY_COMMIT, 0, Position(), Beats(), Roster(), Beats(), 0, 0, 0, None, 0)


class Timeline:
    def __init__(self) -> None:
        self._moments = [_MOMENT_ZERO]
        self.head = _MOMENT_ZERO  # the last of them

    def __getitem__(self, seq: int) -> Moment:
        return self._moments[seq]

    def until(self, seq: int) -> "Timeline":
        """Return a timeline that shares this one's moments up to `seq`, and can then diverge."""
        branch = Timeline()
        branch.extend(self._moments[1 : seq + 1])
        return branch

    def leave_to(self, callback: Callable[[list[Moment]], None]) -> None:
        """Call `callback` with the moments when this timeline is garbage-collected."""
        weakref.finalize(self, callback, self._moments)

    def append(self, commit: Commit) -> Moment:
        self.head = self.following(self.head, commit)
        self._moments.append(self.head)
        return self.head

    def extend(self, moments: list[Moment]) -> None:
        """Add moments that `following` worked out before their commits were stored."""
        self._moments += moments
        self.head = self._moments[-1]

    def following(self, last: Moment, commit: Commit) -> Moment:
        """Return the moment that results from applying a commit to `last`, without adding it."""
        base, roster, redo, last_rewind = last, last.roster, last.redo, last.last_rewind
        # A commit's game events come last, so only the events before them are examined here.
        played: tuple[Any, ...] = commit.events
        rewound, identities, begun = None, last.identities, last.begun
        least_delay = last.least_delay
        if least_delay is not None and not _same_command(last.commit, commit):
            least_delay = None
        while played and not isinstance(event := played[0], GameEvent):
            roster, played = roster.after(event), played[1:]
            if isinstance(event, Rewound):
                rewound, base, last_rewind = event, self._moments[event.to], commit.seq
        if rewound:
            redo = _redo_after(rewound, last, base)
            roster = self._with_granted(roster, rewound, last.tip, base.tip)
            least_delay = last.delay
            returning = self._arrivals_undone(last.tip, base.tip) if played else ()
            identities = Identities(base.identities.named, identities.bearers, returning)
        elif played:
            redo = None
            if commit.by in roster.answers:
                roster = roster.with_answer(commit.by, None)
        position, beats, highest = base.position, base.beats, last.highest_beats
        tip, parent, opened = base.tip, 0, 0
        if played:
            answers = isinstance(played[0], Answered)
            tip, parent = commit.seq, base.tip
            opened = position.open[-1].opened if answers else commit.seq
            position = position.after(played, opened)
            beats, highest = count_beats(beats, highest, played)
            game, was = position.game, base.position.game
            if game.characters is not was.characters or game.vehicles is not was.vehicles:
                # The first commit of a fix holds the correction, which is new.
                replayed = rewound.why != "amend" if rewound else least_delay is not None
                identities = identities.after(played, replayed=replayed)
            if game.scene.started and game.scene.kind not in begun:
                begun |= {game.scene.kind}
        if identities.named is not roster.named:
            roster = roster.among(identities.named)
        # Turning time never shortens the delay, or the GM's next slip would go out live.
        if least_delay is not None and position.delay < least_delay:
            position = position.with_delay(least_delay)
        return Moment(
            commit,
            commit.seq,
            position,
            beats,
            roster,
            highest,
            tip,
            parent,
            opened,
            redo,
            last_rewind,
            identities,
            least_delay,
            begun,
        )

    def _with_granted(self, roster: Roster, rewound: Rewound, left: int, reached: int) -> Roster:
        """Answer the requests for a take-back that a rewind meets, by undoing their moves.

        A request from a seat that had made no move is met by any rewind that the table sees.
        Such a rewind also drops the earlier answers, which it may have made untrue.
        """
        if roster.answers and self.witnesses(left, reached) == EVERYONE:
            roster = replace(roster, answers={})
        for seat, move in roster.take_backs.items():
            crossed = self.crossed(left, reached)
            if not move:
                met = self.witnesses(left, reached) == EVERYONE
            else:  # a fix of the past plays the move again
                met = rewound.why != "amend" and any(m.seq == move and back for m, back in crossed)
            if met or seat == rewound.granted:
                roster = roster.with_answer(seat, "granted")
        return roster

    def _arrivals_undone(self, left: int, reached: int) -> tuple[Arrival, ...]:
        """Return the arrivals that a rewind between two tips takes back, the earliest first."""
        undone = [moment for moment, taken_back in self.crossed(left, reached) if taken_back]
        return tuple(a for m in reversed(undone) for a in arrivals(m.game_events, m.roster.named))

    def named_in(self, moment: Moment) -> Named:
        """Return whom the names in a game commit's events mean, with those whom it removes.

        A name that changes its bearer within the commit is left out, since it could mean either.
        """
        before, after = self._moments[moment.parent].roster.named, moment.roster.named
        if before is after:
            return after
        return {name: who for name, who in (before | after).items() if before.get(name, who) == who}

    def live(self, tip: int) -> Iterator[Moment]:
        """Yield the game commits that lead to a tip, the latest first."""
        while tip:
            yield self._moments[tip]
            tip = self._moments[tip].parent

    def crossed(self, left: int, reached: int) -> Iterator[tuple[Moment, bool]]:
        """Yield each commit that a rewind between two tips undoes (True) or restores (False)."""
        while left != reached:
            if left > reached:
                yield self._moments[left], True
                left = self._moments[left].parent
            else:
                yield self._moments[reached], False
                reached = self._moments[reached].parent

    def witnesses(self, left: int, reached: int) -> Readers:
        """Return who saw any of the commits that a rewind crosses. Only they are told of it."""
        actors: set[ActorId] = set()
        for moment, _ in self.crossed(left, reached):
            named = self.named_in(moment)
            for event in moment.game_events:
                if (told := readers(event.audience, named)) == "everyone":
                    return told
                actors.update(told)
        return tuple(sorted(actors))

    def before_action(self, opened: int) -> int:
        """Return the tip that an undo of an action goes back to, or 0 for the opening commit."""
        first = self._moments[opened]
        if first.rewound and first.rewound.why == "cancel":
            return self._moments[opened - 1].tip
        return first.parent

    def fix_of(self, moment: Moment) -> Moment | None:
        """If `moment` is part of a fix of the past, return that fix's first commit, else None."""
        first = self._moments[moment.last_rewind]
        same = _same_command(first.commit, moment.commit)
        return first if same and first.rewound and first.rewound.why == "amend" else None

    def fix_ending_at(self, tip: int) -> Moment | None:
        """If `tip` is the last commit of a fix of the past, return its first commit, else None.

        An undo at such a tip takes back the whole fix.
        """
        fix = self.fix_of(self._moments[tip])
        goes_on = tip < self.head.seq and self.fix_of(self._moments[tip + 1]) is fix
        return None if goes_on else fix

    def declaration(self, tip: int) -> Declared | None:
        """Return the event that declared the action to which a game commit belongs."""
        events = self._moments[self._moments[tip].opened].commit.events
        return next((e for e in events[:2] if isinstance(e, Declared)), None)


def _same_command(one: Commit, other: Commit) -> bool:
    return one.at == other.at and one.key == other.key


def _redo_after(rewound: Rewound, last: Moment, reached: Moment) -> Redo:
    match rewound.why:
        case "undo":
            return (last.tip, last.redo)
        case "rewind" if reached.tip < last.tip:
            return (last.tip, last.redo)
        case "redo" if last.redo:
            return last.redo[1]
        case _:
            return None
