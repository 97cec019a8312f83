"""Divides an encounter's live commits into chapters: what was played of a scene in one session."""

from collections.abc import Generator

from getaway_projections.game import Scene, State
from getaway_projections.timeline import Moment, Timeline


class Chapter(State, frozen=True):
    first: Moment
    last: Moment

    @property
    def session(self) -> int:
        return self.last.game.session

    @property
    def scene(self) -> Scene:
        """The scene as the chapter left it."""
        return self.last.game.scene

    @property
    def title(self) -> str:
        """The scene's title. The first scene has that of the scenario which opened it."""
        return self.scene.title or (self.last.game.title if self.scene.number == 1 else "")


def chapters_of(timeline: Timeline, head: Moment) -> Generator[None, None, list[Chapter]]:
    """Return the chapters in order. It yields at each commit, so that the caller can pause."""
    found: list[Chapter] = []
    first = last = timeline[head.tip]
    for moment in timeline.live(head.tip):
        game = moment.game
        if game.scene.number != last.game.scene.number or game.session != last.game.session:
            found.append(Chapter(first, last))
            last = moment
        first = moment
        yield
    return [Chapter(first, last), *reversed(found)]
