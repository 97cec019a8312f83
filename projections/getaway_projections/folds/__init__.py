"""Applies events to the game. No rule runs here, since an event already records its outcome."""

from collections.abc import Callable
from typing import Any

from getaway_events.event import GameEvent
from getaway_projections.folds import cast, initiative, scene
from getaway_projections.game import Game

FOLDS: dict[type, Callable[[Game, Any], Game]] = cast.FOLDS | scene.FOLDS | initiative.FOLDS


def evolve(game: Game, event: GameEvent) -> Game:
    """Return the game after an event."""
    fold = FOLDS.get(type(event))
    return game if fold is None else fold(game, event)
