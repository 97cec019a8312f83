"""The game together with the actions that are waiting for an answer."""

from collections.abc import Iterable

from msgspec.structs import replace

from getaway_events.action import Asked, Closed, Declared
from getaway_events.event import GameEvent
from getaway_projections.folds import FOLDS
from getaway_projections.game import Game, State
from getaway_projections.stored_form import StoredForm


class Interlude(State, frozen=True):
    """Records that the GM used a tool while the action waited, and the game that resulted."""

    game: Game


class OpenAction(State, frozen=True):
    """An unfinished action, with all that is needed to run it again up to its question."""

    before: Game
    declared: Declared
    opened: int  # the commit that an undo of this action takes back, with all after it
    script: tuple[GameEvent | Interlude, ...] = ()

    @property
    def asked(self) -> Asked | None:
        """The question that the action waits at, as the log recorded it."""
        return next((step for step in reversed(self.script) if type(step) is Asked), None)


class Position(State, frozen=True):
    game: Game = Game()
    open: tuple[OpenAction, ...] = ()  # the innermost last: a tool can open inside an action

    @property
    def delay(self) -> float:
        delay: float = self.game.options["spectator_delay"]
        return delay

    def with_delay(self, delay: float) -> "Position":
        """Return the position with another spectator delay among its options."""
        options = StoredForm(self.game.options | {"spectator_delay": delay})
        return Position(replace(self.game, options=options), self.open)

    def after(self, events: Iterable[GameEvent], opened: int = 0) -> "Position":
        """Return the position after these events.

        Loading a log spends most of its time in this loop, so it tests with `type`, which is faster
        than `isinstance`.
        """
        game = self.game
        actions = [((a.before, a.declared, a.opened), [*a.script]) for a in self.open]
        script = actions[-1][1] if actions else []
        for event in events:
            if fold := FOLDS.get(type(event)):
                game = fold(game, event)
                script.append(event)
            elif type(event) is Declared:
                actions.append(((game, event, opened), script := []))
            elif type(event) is Closed:
                actions.pop()
                if actions:
                    (script := actions[-1][1]).append(Interlude(game))
            else:
                script.append(event)
        if not actions:
            return Position(game)
        return Position(game, tuple(OpenAction(*start, tuple(rest)) for start, rest in actions))
