"""The game together with the actions that are waiting for an answer."""

from collections.abc import Iterable

from msgspec.structs import replace

from getaway_events.action import Closed, Declared
from getaway_events.event import GameEvent
from getaway_projections.evolve import FOLDS
from getaway_projections.game import Game, State


class Interlude(State, frozen=True):
    """The GM used a tool while the action waited, and left the game like this."""

    game: Game


class OpenAction(State, frozen=True):
    """All that it takes to run an action again up to its question."""

    before: Game
    declared: Declared
    opened: int  # the commit that an undo of this action takes back, with all after it
    script: tuple[GameEvent | Interlude, ...] = ()


class Position(State, frozen=True):
    game: Game = Game()
    open: tuple[OpenAction, ...] = ()  # the innermost last: a tool can open inside an action

    def after(self, events: Iterable[GameEvent], opened: int = 0) -> "Position":
        game = self.game
        actions = list(self.open)
        scripts = [list(action.script) for action in actions]
        for event in events:
            if isinstance(event, Declared):
                actions.append(OpenAction(game, event, opened))
                scripts.append([])
            elif isinstance(event, Closed):
                actions.pop()
                scripts.pop()
                if scripts:
                    scripts[-1].append(Interlude(game))
            else:
                if fold := FOLDS.get(type(event)):
                    game = fold(game, event)
                if scripts:
                    scripts[-1].append(event)
        if not actions:
            return Position(game)
        waiting = zip(actions, scripts, strict=True)
        return Position(game, tuple(replace(a, script=tuple(script)) for a, script in waiting))
