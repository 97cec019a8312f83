"""Plays one recorded action again, in a game that a correction has changed.

Its questions may differ now. An answer to one that is no longer asked is dropped. One that is
newly asked is passed, unless that would decide something for a player. Missing dice are rolled.
"""

from collections import deque
from collections.abc import Collection, Iterable
from itertools import chain

from msgspec import Struct

from getaway_events.action import Answered, Asked, Chosen, Declared
from getaway_events.event import GameEvent
from getaway_events.wire.journal import Line
from getaway_projections.game import Game
from getaway_projections.journal.telling import caption, lines_of
from getaway_projections.position import Position
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.engine.action_runner import DICE
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.randomness import Randomness
from getaway_rules.history.deals import deal_in, round_of
from getaway_rules.history.recorded_dice import RecordedDice, is_fresh, unmarked
from getaway_rules.history.replay_choice import LAPSED, is_choice, pass_once, replay_choice
from getaway_rules.steps import Ask, RefusedError


class Step(Struct, frozen=True):
    """A recorded choice, and all that came of it."""

    chosen: Chosen
    asked: Asked | None  # what it answered
    game: Game
    moment: Moment
    events: list[GameEvent]
    inside: bool  # an action was open when it was made

    def answers(self, ask: Ask) -> bool:
        return bool(self.asked and (self.asked.actor, self.asked.topic) == (ask.actor, ask.topic))


class Action(Struct, frozen=True):
    """A recorded action, with its answers and the tools that the GM used while it waited."""

    steps: list[Step]

    @property
    def deal(self) -> list[GameEvent]:
        """The cards or initiative dice of the next round, if this action ended its own."""
        return [*deal_in(event for step in self.steps for event in step.events)]

    @property
    def name(self) -> str:
        return caption(self.steps[0].chosen)

    @property
    def lines(self) -> list[Line]:
        return [line for s in self.steps for line in lines_of(s.game, s.events, s.moment.seq)]


class ReplayedAction(Struct, frozen=True):
    """The result of replaying an action in the corrected game."""

    start: Game
    commits: list[list[GameEvent]]
    lines: list[Line]
    position: Position
    new_question: str | None  # "Courier to soak", if it stopped at a question for its player
    passed: list[str]  # the newly asked questions that were passed, in the same words

    @property
    def events(self) -> list[GameEvent]:
        return [*chain.from_iterable(self.commits)]


class Spare(Struct, frozen=True):
    """What an action can use beside its own dice."""

    deal: list[GameEvent]  # the next round's, in case the action now ends the present one
    fresh: Randomness


def recorded_steps(timeline: Timeline, moments: Iterable[Moment]) -> list[Step]:
    """Return the choices in these commits, without the notes and marks of an earlier replay."""
    steps: list[Step] = []
    for moment in moments:
        position, events = timeline[moment.parent].position, list[GameEvent]()
        for event in moment.game_events:
            if is_choice(event):
                asked = _last_asked(position) if isinstance(event, Answered) else None
                events = []
                steps.append(Step(event, asked, position.game, moment, events, bool(position.open)))
            if not (position.open and position.open[-1].declared.action == LAPSED):
                events.append(unmarked(event))
            position = position.after([event])
    return steps


def recorded_actions(timeline: Timeline, moments: Iterable[Moment]) -> list[Action]:
    actions: list[Action] = []
    for step in recorded_steps(timeline, moments):
        if not (actions and step.inside):
            actions.append(Action([]))
        actions[-1].steps.append(step)
    return actions


def _last_asked(position: Position) -> Asked:
    return next(event for event in reversed(position.open[-1].script) if isinstance(event, Asked))


def replay_action(
    start: Position, action: Action, spare: Spare, real_dice: Collection[str], *, last: bool
) -> ReplayedAction:
    """Replay an action from `start`. `last` says that no action followed it.

    Raises `RefusedError` if it is no longer legal.
    """
    if _is_void(action, start):
        return ReplayedAction(start.game, [], [], start, None, [])
    run = _ActionReplay(start, action, spare, real_dice, last)
    try:
        while run.advance():
            pass
    except RefusedError:
        if run.fallback is None:
            raise
        return run.fallback
    replayed = run.result()
    if run.fallback is None:
        return replayed
    since = chain.from_iterable(replayed.commits[len(run.fallback.commits) :])
    differs = any(map(is_fresh, since)) or _outcomes(replayed.lines) != _outcomes(action.lines)
    return run.fallback if differs else replayed


def _is_void(action: Action, start: Position) -> bool:
    """Return whether an action had no sentence, as the end of a turn has, and its actor is out."""
    chosen = action.steps[0].chosen
    if chosen.text or chosen.actor is None or start.open or start.game.in_play(chosen.actor):
        return False
    return all(offer.actor != chosen.actor for offer in Engine(start).plays)


def _outcomes(lines: list[Line]) -> list[str]:
    """Return the texts by which two runs of an action are compared.

    Rolls and points are left out, since a correction can change those and not the result.
    """
    told = (line for line in lines if line.kind != "roll")
    return [line.text for line in told if not any(key.startswith("points:") for key in line.about)]


def _is_for_a_player(ask: Ask, game: Game) -> bool:
    """Return whether a player's character is asked, and would not usually pass."""
    played = ask.actor in game.characters and game.characters[ask.actor].player
    return played and not any(offer.passes and offer.usual for offer in ask.options(game))


class _ActionReplay:
    def __init__(
        self,
        start: Position,
        action: Action,
        spare: Spare,
        real_dice: Collection[str],
        last: bool,
    ) -> None:
        # The replay up to the first newly asked question, for when passing it changes the outcome.
        self.fallback: ReplayedAction | None = None
        self._start = self._position = start
        self._real_dice = real_dice
        self._steps = deque(action.steps)
        self._seq = action.steps[0].moment.seq
        self._last = last
        self._passed: list[str] = []
        self._unfinished = last and bool(action.steps[-1].moment.position.open)
        self._commits: list[list[GameEvent]] = []
        # If the round does not end in this action as it did, its deal is not the one to use.
        own = action.deal
        is_moved = not own or round_of(action.steps[0].game) != round_of(start.game)
        dropped, dealt = ({*map(id, own)}, spare.deal) if is_moved else (set(), [])
        # Keep the dice of each tool apart from those of the action in which it was used.
        self._recorded = {
            opened: RecordedDice(
                [
                    e
                    for step in action.steps
                    if step.moment.opened == opened
                    for e in step.events
                    if id(e) not in dropped
                ]
                + dealt,
                spare.fresh,
            )
            for opened in {step.moment.opened for step in action.steps}
        }
        self._own = action.steps[0].moment.opened

    def result(self, new_question: str | None = None) -> ReplayedAction:
        lines = lines_of(self._start.game, chain.from_iterable(self._commits), self._seq)
        commits, passed = [*self._commits], [*self._passed]
        return ReplayedAction(
            self._start.game, commits, lines, self._position, new_question, passed
        )

    def advance(self) -> bool:
        """Replay, drop or pass one step, and return False once the action is done."""
        question, steps = Engine(self._position).question, self._steps
        if not steps and (question is None or self._unfinished):
            return False
        if question is None or (steps and self._is_due(steps[0], question.ask)):
            step = steps.popleft()
            if question or isinstance(step.chosen, Declared):
                dice = self._recorded[step.moment.opened]
                events = replay_choice(
                    self._position, step.chosen, step.game, dice, self._real_dice
                )
                self._add(dice.mark(events), step.moment.opened)
        elif question.ask.topic != DICE and any(step.answers(question.ask) for step in steps):
            steps.popleft()
        else:
            self._pass(question.ask)
        return True

    @staticmethod
    def _is_due(step: Step, ask: Ask) -> bool:
        return step.answers(ask) or (isinstance(step.chosen, Declared) and step.chosen.tool)

    def _pass(self, ask: Ask) -> None:
        """Answer a newly asked question with its passing option.

        The replay so far is kept as a fallback if the question is a player's to decide, or if
        leaving it open costs no later action. Passing a request for real dice decides nothing.
        """
        if ask.topic != DICE:
            question = f"{ask.actor or 'the GM'} {ask.prompt}"
            if self.fallback is None and (self._last or _is_for_a_player(ask, self._position.game)):
                self.fallback = self.result(question)
            self._passed.append(question)
        opened = self._position.open[-1].opened
        dice = self._recorded.get(opened, self._recorded[self._own])
        self._add(dice.mark(pass_once(self._position, dice, self._real_dice)), opened)

    def _add(self, events: list[GameEvent], opened: int) -> None:
        self._commits.append(events)
        self._position = self._position.after(events, opened)
