"""What a rewind would take back and bring back, for the GM to see beforehand."""

from getaway_events.wire.http import RewindPreview
from getaway_events.wire.journal import Line
from getaway_projections.game import Game
from getaway_projections.journal.pages import PAGE
from getaway_projections.journal.telling import lines_of
from getaway_projections.timeline import Moment, Timeline


class RewindSummary:
    """Builds a `RewindPreview` from the commits of `Timeline.crossed`, added one at a time.

    It keeps only about a page of the latest lines, but every actor whose secrets were revealed.
    """

    def __init__(self, timeline: Timeline, reached: Moment) -> None:
        self._timeline = timeline
        self._reached = reached.game
        self._lines: dict[bool, list[Line]] = {True: [], False: []}
        self._revealed: set[str] = set()
        self._more = False

    def add(self, moment: Moment, taken_back: bool) -> None:
        before, after = self._timeline[moment.parent].game, moment.game
        if len(self._lines[taken_back]) < PAGE:
            self._lines[taken_back][:0] = lines_of(before, moment.game_events, moment.seq)
        else:
            self._more = True
        same_cast = after.characters is before.characters and after.vehicles is before.vehicles
        if taken_back and not same_cast:
            self._revealed.update(
                name
                for name in (*before.vehicles, *before.characters)
                if _shown(after, name) > max(_shown(before, name), _shown(self._reached, name))
            )

    @property
    def preview(self) -> RewindPreview:
        taken_back, brought_back = tuple(self._lines[True]), tuple(self._lines[False])
        return RewindPreview(taken_back, brought_back, tuple(sorted(self._revealed)), self._more)


def _shown(game: Game, name: str) -> int:
    """Return how much outsiders see of an actor: 0 nothing, 1 that it exists, 2 its numbers too."""
    return 0 if not game.has(name) or game.hidden(name) else 1 + game.is_open(name)
