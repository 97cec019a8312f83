"""How an event changes the game. No rule runs here: an event already says what came of it."""

from collections.abc import Callable
from typing import Any

from getaway_events.event import GameEvent
from getaway_projections.folds import cast, initiative, scene
from getaway_projections.game import Game

FOLDS: dict[type, Callable[[Game, Any], Game]] = cast.FOLDS | scene.FOLDS | initiative.FOLDS


def evolve(game: Game, event: GameEvent) -> Game:
    fold = FOLDS.get(type(event))
    return game if fold is None else fold(game, event)
