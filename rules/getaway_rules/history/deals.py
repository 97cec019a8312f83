"""Keeps each round's initiative with that round, when a fix moves the moment that it begins.

A round is dealt in whichever action ended the one before. If a correction puts somebody out of
play, that is another action than it was, and the round should still have the cards that it had.
"""

from collections.abc import Iterable, Iterator
from itertools import dropwhile

from getaway_events.action import Drawn, Thrown
from getaway_events.event import GameEvent
from getaway_events.scene import RoundBegan
from getaway_projections.game import Game

RoundKey = tuple[int, int]  # the scene's number, and the round's


def round_of(game: Game) -> RoundKey:
    return game.scene.number, game.initiative.round


def deal_in(events: Iterable[GameEvent]) -> Iterator[GameEvent]:
    """Yield the cards and initiative dice of a round that begins among these events."""
    for event in dropwhile(lambda event: not isinstance(event, RoundBegan), events):
        if isinstance(event, Drawn) or (
            isinstance(event, Thrown) and event.purpose == "initiative"
        ):
            yield event
