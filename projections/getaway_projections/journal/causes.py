"""Finds the journal lines that explain how a number got its value."""

from collections.abc import Iterator
from typing import Final

from getaway_events.wire.journal import Line
from getaway_projections.journal.pages import lines
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer

_SET_BY_EACH_SCENE: Final = ("lead:", "place:", "initiative:")


def causes(timeline: Timeline, viewer: Viewer, as_of: Moment, about: str) -> Iterator[list[Line]]:
    """Yield, for each live commit from the latest back, the lines of its changes to a number.

    A change comes with its action and rolls. Most commits yield an empty list, so that the caller
    can stop or pause at any commit.
    """
    change: list[Line] = []
    subjects = [
        who
        for name, who in as_of.roster.named.items()
        if f":{name}:" in f"{about}:" and viewer.sees(as_of.game, name)
    ]
    for moment in timeline.live(as_of.tip):
        if any(moment.roster.named.get(who.name) != who for who in subjects):
            break  # anything earlier is about a namesake
        if about.startswith(_SET_BY_EACH_SCENE) and (
            moment.game.scene.number != as_of.game.scene.number
        ):
            break
        whole: list[Line] = []
        for line in reversed(lines(timeline, moment, viewer)):
            heads = line.kind in ("action", "scene")
            leads_to_it = change and line.kind != "rewind" and (heads or not line.about)
            if about in line.about or leads_to_it:
                change.insert(0, line)
            if heads:
                whole[:0], change = change, []
        yield whole
    yield change
