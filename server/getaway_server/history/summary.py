"""What the list of encounters needs to know of a log, gathered without folding its game."""

from bisect import bisect_right
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events import scene, table
from getaway_events.action import Rewound
from getaway_events.commit import Commit, Event
from getaway_events.event import TableEvent
from getaway_projections.roster import Roster

_SWITCHES: Final = (table.Archived, table.LinkReplaced, table.SeatsCleared, table.Renamed)


class Progress(Struct, frozen=True, array_like=True):
    """How far play has come."""

    scene: int = 0
    started: bool = False
    round: int = 0
    outcome: str | None = None
    title: str = ""  # the scene's
    session: int = 1

    def after(self, event: Event) -> "Progress":
        match event:
            case scene.SceneSet():
                return Progress(self.scene + 1, title=event.title, session=self.session)
            case scene.SessionBegan():
                return replace(self, session=self.session + 1)
            case scene.SceneStarted():
                return replace(self, started=True)
            case scene.RoundBegan():
                return replace(self, round=event.round)
            case scene.SceneDecided():
                return replace(self, outcome=event.outcome)
        return self


class Summary(Struct, frozen=True):
    # Each change of progress with its seq, since a rewind can go back to any. It has no default,
    # so that a summary which was stored without it is made anew.
    changes: tuple[tuple[int, Progress], ...]
    seq: int = 0
    digest: str = ""  # tells whether the log still has that commit
    title: str = ""
    ruleset: str = ""
    opened: float = 0
    played: float = 0
    players: dict[str, str] = {}  # each seat's name
    roster: Roster = Roster()  # as far as `_SWITCHES` change it

    def progress_at(self, seq: int) -> Progress:
        known = bisect_right(self.changes, seq, key=lambda change: change[0])
        return self.changes[known - 1][1] if known else Progress()

    def after(self, commit: Commit) -> "Summary":
        summary = replace(self, played=commit.at)
        progress = before = self.progress_at(commit.seq)
        for event in commit.events:
            if isinstance(event, scene.EncounterOpened):
                summary = replace(
                    summary, title=event.title, ruleset=event.ruleset, opened=commit.at
                )
            elif isinstance(event, TableEvent):
                roster = (
                    summary.roster.after(event) if isinstance(event, _SWITCHES) else summary.roster
                )
                summary = replace(summary, roster=roster, players=_seated(summary.players, event))
            elif isinstance(event, Rewound):
                progress = self.progress_at(event.to)
            else:
                progress = progress.after(event)
        if progress == before:
            return summary
        return replace(summary, changes=(*self.changes, (commit.seq, progress)))


EMPTY: Final = Summary(changes=())


def _seated(players: dict[str, str], event: Event) -> dict[str, str]:
    match event:
        case table.SeatTaken():
            return players | {event.seat: event.name}
        case table.SeatRemoved():
            return {seat: name for seat, name in players.items() if seat != event.seat}
        case table.SeatsRemoved():
            return {seat: name for seat, name in players.items() if seat not in event.seats}
        case table.SeatsCleared():
            return {}
    return players
