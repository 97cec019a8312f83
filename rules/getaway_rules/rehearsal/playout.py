"""Plays a position to its end, with the autopilot on every side.

At a table an action is run again for every answer, because the answer may come after a restart.
Here each answer is at hand, so a rule runs once, straight through, and no event is kept.
"""

from collections.abc import Sequence
from typing import Final

from getaway_events.action import Answered
from getaway_events.event import GM_ONLY
from getaway_projections.evolve import FOLDS, evolve
from getaway_projections.game import Game, GoneError
from getaway_projections.position import Position
from getaway_rules.autopilot import awaited, choose
from getaway_rules.fields import fill
from getaway_rules.flow import declarations, settle
from getaway_rules.luck import Luck
from getaway_rules.referee import Referee
from getaway_rules.ruleset import Move
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import Ask, Draw, Offer, Rule, Table, Throw

MAX_ROUNDS: Final = 100
MAX_CHOICES: Final = 2000  # in one round, since not every kind of scene counts rounds


class _UndecidedError(Exception):
    pass


def play_out(position: Position, luck: Luck) -> Game:
    """The game once its scene is decided, or once it has passed a limit with no outcome."""
    playout = _Playout(position.game, luck)
    try:
        playout.finish_open(position)
        playout.play_on()
    except _UndecidedError:
        pass
    return playout.table.game


class _Playout:
    def __init__(self, game: Game, luck: Luck) -> None:
        self.table = Table(game)
        self._ruleset = rulesets()[game.ruleset]
        self._luck = luck
        self._round = game.initiative.round
        self._last_round = self._round + MAX_ROUNDS
        self._choices = 0

    def finish_open(self, position: Position) -> None:
        """Only the referee can take up an action that began at a table."""
        while position.open:
            referee = Referee(position)
            position = position.after(referee.play(*self._choose(referee.plays), self._luck))
            self.table.game = position.game

    def play_on(self) -> None:
        table, kind = self.table, self._ruleset.scene(self.table.game)
        while table.game.scene.outcome is None:
            offer, sent = self._choose(declarations(self._ruleset, table.game))
            self._run(offer.rule(table, fill(offer.fields, sent)))
            self._settle()
            while table.game.scene.outcome is None and self._run(kind.advance(table)):
                self._settle()
                self._check_limits()

    def _choose(self, offers: Sequence[Offer]) -> Move:
        self._check_limits()
        return choose(self._ruleset, self.table.game, offers, awaited(offers)[0])

    def _check_limits(self) -> None:
        now = self.table.game.initiative.round
        self._round, self._choices = now, self._choices + 1 if now == self._round else 0
        if now > self._last_round or self._choices > MAX_CHOICES:
            raise _UndecidedError

    def _settle(self) -> None:
        for event in settle(self._ruleset, self.table.game):
            self.table.game = evolve(self.table.game, event)

    def _run(self, rule: Rule[None]) -> bool:
        """Says whether the rule did anything."""
        if (step := next(rule, None)) is None:
            return False
        try:
            while True:
                try:
                    reply = self._take(step)
                except GoneError as gone:
                    step = rule.throw(gone)
                else:
                    step = rule.send(reply)
        except StopIteration:
            return True

    def _take(self, step: object) -> object:
        if fold := FOLDS.get(type(step)):
            self.table.game = fold(self.table.game, step)
        elif isinstance(step, Throw):
            return self._luck.throw(step)
        elif isinstance(step, Draw):
            return self._luck.draw(step)
        elif isinstance(step, Ask):
            return self._answer(step)
        return None

    def _answer(self, ask: Ask) -> Answered:
        if not (options := ask.options(self.table.game)):
            raise GoneError(ask.topic)
        offer, sent = self._choose(options)
        values = fill(offer.fields, sent)
        return Answered(
            actor=offer.actor, action=offer.action, key=offer.key, values=values, audience=GM_ONLY
        )
