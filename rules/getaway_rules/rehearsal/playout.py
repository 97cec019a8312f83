"""Plays a position to its end, with the autopilot on every side.

At a table an action is run again for every answer, because the answer may come after a restart.
Here each answer is at hand, so a rule runs once, straight through, and no event is kept.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from getaway_events.action import Answered
from getaway_events.event import GM_ONLY
from getaway_events.scene import RoundBegan
from getaway_projections.folds import FOLDS, evolve
from getaway_projections.game import Game, GoneError
from getaway_projections.position import Position
from getaway_rules.engine.action_runner import drive
from getaway_rules.engine.autopilot import choose, movers
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.turn_loop import declarations, settle
from getaway_rules.fields import fill
from getaway_rules.ruleset import Move
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import Ask, Context, Draw, Offer, Throw

MAX_ROUNDS: Final = 100
MAX_STEPS: Final = 2000  # in one round, since not every kind of scene counts rounds


class _UndecidedError(Exception):
    pass


def play_out(position: Position, randomness: Randomness) -> tuple[Game, int]:
    """Play until the scene is decided or hits a limit. Return the game and the rounds played.

    If a rule leads into another scene, as from hiding into a chase, the run continues there.
    """
    playout = _Playout(position.game, randomness)
    with suppress(_UndecidedError):
        playout.finish_open(position)
        playout.play_on()
    return playout.context.game, playout.rounds


class _Playout:
    def __init__(self, game: Game, randomness: Randomness) -> None:
        self.context = Context(game)
        self._ruleset = rulesets()[game.ruleset]
        self._randomness = randomness
        self.rounds = 0
        self._steps = 0

    def finish_open(self, position: Position) -> None:
        """Finish the actions that were already open. Only the engine can resume those."""
        while position.open:
            engine = Engine(position)
            events = engine.play(*self._choose(engine.plays), self._randomness)
            self.rounds += sum(isinstance(event, RoundBegan) for event in events)
            position = position.after(events)
            self.context.game = position.game

    def play_on(self) -> None:
        context, kind, take = self.context, self._ruleset.scene, self._take
        while context.game.scene.outcome is None:
            offer, sent = self._choose(declarations(self._ruleset, context.game))
            drive(offer.rule(context, fill(offer.fields, sent)), take)
            self._settle()
            while context.game.scene.outcome is None and drive(
                kind(context.game).advance(context), take
            ):
                self._settle()
                self._count_step()

    def _choose(self, offers: Sequence[Offer]) -> Move:
        self._count_step()
        return choose(self._ruleset, self.context.game, offers, movers(offers)[0])

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _UndecidedError

    def _count_round(self) -> None:
        if self.rounds >= MAX_ROUNDS:
            raise _UndecidedError
        self.rounds, self._steps = self.rounds + 1, 0

    def _settle(self) -> None:
        for event in settle(self._ruleset, self.context.game):
            self.context.game = evolve(self.context.game, event)

    def _take(self, step: object) -> object:
        if isinstance(step, RoundBegan):
            self._count_round()
        if fold := FOLDS.get(type(step)):
            self.context.game = fold(self.context.game, step)
        elif isinstance(step, Throw):
            return self._randomness.throw(step)
        elif isinstance(step, Draw):
            return self._randomness.draw(step)
        elif isinstance(step, Ask):
            return self._answer(step)
        return None

    def _answer(self, ask: Ask) -> Answered:
        if not (options := ask.options(self.context.game)):
            raise GoneError(ask.topic)
        offer, sent = self._choose(options)
        values = fill(offer.fields, sent)
        return Answered(
            actor=offer.actor, action=offer.action, key=offer.key, values=values, audience=GM_ONLY
        )
