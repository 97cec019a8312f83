"""Folds of the initiative order."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from getaway_events import scene
from getaway_projections.game import Game, GoneError, Initiative, Slot


def _with_slots(game: Game, slots: dict[str, Slot]) -> Game:
    return replace(game, initiative=Initiative(game.initiative.round, slots))


def _round_began(game: Game, event: scene.RoundBegan) -> Game:
    slots = game.initiative.slots
    holding = {name: slot for name, slot in slots.items() if slot.status == "holding"}
    return replace(game, initiative=Initiative(event.round, holding))


def _set(game: Game, event: scene.InitiativeSet) -> Game:
    """Give a slot a new card or score. That moves it, but neither gives nor takes a turn."""
    slots = game.initiative.slots
    status = slots[event.name].status if event.name in slots else "waiting"
    slot = Slot(event.rank, status, event.score, event.card, event.shared)
    return _with_slots(game, {**slots, event.name: slot})


def _lost(game: Game, event: scene.InitiativeLost) -> Game:
    slots = game.initiative.slots
    return _with_slots(game, {name: slot for name, slot in slots.items() if name != event.name})


def _turn_changed(game: Game, event: scene.TurnChanged) -> Game:
    slots = game.initiative.slots
    if event.name not in slots:
        raise GoneError(event.name)
    return _with_slots(game, {**slots, event.name: replace(slots[event.name], status=event.status)})


FOLDS: dict[type, Callable[[Game, Any], Game]] = {
    scene.RoundBegan: _round_began,
    scene.InitiativeSet: _set,
    scene.InitiativeLost: _lost,
    scene.TurnChanged: _turn_changed,
}
