"""Counts questions, actions, turns, rounds and scenes, so that a stale offer can be detected.

A number is never used twice, not even after a rewind. It counts only what its actor's player
can see, so it says nothing about secrets.
"""

from collections.abc import Iterable

from getaway_events.action import Asked, Declared
from getaway_events.event import EVERYONE, GameEvent
from getaway_events.scene import RoundBegan, SceneSet, TurnChanged
from getaway_projections.game import State

_STARTS_A_BEAT = frozenset({Asked, Declared, RoundBegan, SceneSet, TurnChanged})


class Beats(State, frozen=True):
    public: int = 0
    private: dict[str | None, int] = {}  # by actor; None is the GM


def count_beats(now: Beats, highest: Beats, events: Iterable[GameEvent]) -> tuple[Beats, Beats]:
    """Return the beats after these events, and the highest that the log has ever used."""
    for event in events:
        if type(event) not in _STARTS_A_BEAT or (isinstance(event, Declared) and event.tool):
            continue
        if event.audience == EVERYONE and not isinstance(event, Asked):
            beat = highest.public + 1
            now, highest = Beats(beat, now.private), Beats(beat, highest.private)
        elif isinstance(event, Asked | Declared):
            used = {event.actor: highest.private.get(event.actor, 0) + 1}
            now = Beats(now.public, now.private | used)
            highest = Beats(highest.public, highest.private | used)
    return now, highest
