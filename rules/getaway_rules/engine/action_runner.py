"""Runs one action from its start: first through what the log has recorded of it, then onwards.

An action is run again for every answer, so restarts, rewinds and other nodes need no code of their
own. Stored events are what counts: the rule is only checked against them.
"""

from collections import deque
from collections.abc import Callable
from typing import Final, TypeVar

from msgspec import Struct

from getaway_events.action import Answered, Asked, Drawn, Thrown, Withdrawn
from getaway_events.dice import Resolved, Rolled
from getaway_events.event import GM_ONLY, Audience, GameEvent
from getaway_events.scene import Narrated
from getaway_projections.folds import evolve
from getaway_projections.game import Game, GoneError
from getaway_projections.position import Interlude, OpenAction
from getaway_rules.engine.randomness import Randomness
from getaway_rules.steps import Ask, Context, Draw, Offer, Rule, Throw

E = TypeVar("E", bound=GameEvent)

RealDice = Callable[[str | None], bool]  # whether an actor's dice are rolled by hand

DICE: Final = "dice"
# These only tell of what happened, so a release can reword them without outdating an open action.
_NARRATION: Final = (Narrated, Resolved, Rolled)


def server_dice(actor: str | None) -> bool:
    return False


class DivergedError(Exception):
    """The rules have changed since the action began, and it now comes out differently."""


class Question(Struct, frozen=True):
    ask: Ask
    audience: Audience
    throw: Throw | None = None  # when it is real dice that are asked for


class _WaitingError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _CutShortError(Exception):
    pass


class ActionRun:
    """One run of an action. Without `randomness` it only finds the open question."""

    def __init__(
        self, action: OpenAction, randomness: Randomness | None, real_dice: RealDice
    ) -> None:
        self.context = Context(action.before)
        self.events: list[GameEvent] = []
        self._declared = action.declared
        self._script = deque(step for step in action.script if not isinstance(step, _NARRATION))
        self._corrected = False
        self._randomness = randomness
        self._real_dice = real_dice

    def play(self, rule: Rule[None]) -> Question | None:
        """Run the rule, and return the question that it stops at, or None if it ends."""
        try:
            drive(rule, self._take)
        except _WaitingError as waiting:
            return waiting.question
        except _CutShortError:
            pass
        except GoneError:
            if not self._corrected:  # then nobody took anything away, and the rule is at fault
                raise
        if self._script:
            raise DivergedError
        return None

    def _take(self, step: GameEvent | Ask | Throw | Draw) -> object:
        if isinstance(step, Ask):
            return self._ask(step)
        if isinstance(step, Throw):
            return self._throw(step)
        if isinstance(step, Draw):
            return self._draw(step)
        if self._script and isinstance(step, _NARRATION):
            return None
        after = evolve(self.context.game, step)
        if not self._script:
            self._add(step)
        elif (stored := self._recorded(type(step))) != step and (
            evolve(self.context.game, stored) != after
        ):
            raise DivergedError
        self.context.game = after
        return None

    def _ask(self, ask: Ask, throw: Throw | None = None) -> Answered:
        asked_in = self.context.game
        audience = _audience(asked_in, ask)
        if not ask.options(asked_in):
            raise GoneError(ask.topic)
        if not self._script:
            self._add(Asked(ask.actor, ask.topic, audience=audience))
        elif ((asked := self._recorded(Asked)).actor, asked.topic) != (ask.actor, ask.topic):
            raise DivergedError
        while self._script and isinstance(interlude := self._script[0], Interlude):
            self.context.game, self._corrected = interlude.game, True
            self._script.popleft()
        if self._script and isinstance(self._script[0], Answered):
            return self._recorded(Answered)
        if self._script:
            withdrawn = self._recorded(Withdrawn)
        elif (whole := self._void(ask, asked_in)) is not None:
            withdrawn = self._add(Withdrawn(whole, audience=GM_ONLY))
        else:
            raise _WaitingError(Question(ask, audience, throw))
        raise _CutShortError if withdrawn.whole else GoneError(ask.topic)

    def _void(self, ask: Ask, then: Game) -> bool | None:
        """Return True if corrections voided the action, False if only its question, else None."""
        now = self.context.game
        if now is then:
            return None
        if (now.scene.number, now.scene.outcome) != (then.scene.number, then.scene.outcome):
            return True
        declared = self._declared
        if _has_left(declared.actor, then, now) or _has_left(
            declared.values.get("target"), then, now
        ):
            return True
        try:
            return False if _has_left(ask.actor, then, now) or not ask.options(now) else None
        except GoneError:
            return False

    def _throw(self, throw: Throw) -> tuple[int, ...]:
        faces = None
        typed = isinstance(self._script[0], Asked) if self._script else self._real_dice(throw.actor)
        if typed:
            faces = self._ask(_dice_question(throw), throw).values.get("faces")
        if self._script:
            thrown = self._recorded(Thrown)
            if thrown.sides != throw.sides:
                raise DivergedError
            return thrown.faces
        faces = tuple(faces) if faces else self._require_randomness().throw(throw)
        self._add(
            Thrown(throw.actor, throw.purpose, throw.sides, faces, throw.topic, audience=GM_ONLY)
        )
        return faces

    def _draw(self, draw: Draw) -> str:
        if not self._script:
            return self._add(
                Drawn(draw.actor, self._require_randomness().draw(draw), audience=GM_ONLY)
            ).lot
        if (lot := self._recorded(Drawn).lot) not in draw.lots:
            raise DivergedError
        return lot

    def _recorded(self, kind: type[E]) -> E:
        """Take the next recorded event, which must be of this kind."""
        if not isinstance(stored := self._script.popleft(), kind):
            raise DivergedError
        return stored

    def _add(self, event: E) -> E:
        self._require_randomness()
        self.events.append(event)
        return event

    def _require_randomness(self) -> Randomness:
        if self._randomness is None:  # the log says that the action waits, and the rule goes on
            raise DivergedError
        return self._randomness


def drive(rule: Rule[None], take: Callable[[GameEvent | Ask | Throw | Draw], object]) -> bool:
    """Run a rule, sending it what `take` returns for each step. Return whether it had any."""
    if (step := next(rule, None)) is None:
        return False
    try:
        while True:
            try:
                reply = take(step)
            except GoneError as gone:
                step = rule.throw(gone)
            else:
                step = rule.send(reply)
    except StopIteration:
        return True


def run_quietly(game: Game, rule: Callable[[Context], Rule[None]]) -> tuple[list[GameEvent], Game]:
    """Return the events of a rule that neither asks nor rolls, and the game after them."""
    context, events = Context(game), []
    for step in rule(context):
        if not isinstance(step, GameEvent):
            raise TypeError(f"{rule} can neither ask nor roll")
        context.game = evolve(context.game, step)
        events.append(step)
    return events, context.game


def _has_left(name: object, then: Game, now: Game) -> bool:
    """Return whether an actor has been removed, hidden or put out of play since `then`."""
    if not isinstance(name, str) or not then.has(name):
        return False
    if not now.has(name) or now.hidden(name) > then.hidden(name):
        return True
    return then.in_play(name) and not now.in_play(name)


def _audience(game: Game, ask: Ask) -> Audience:
    if ask.private:
        return GM_ONLY if ask.actor is None else (ask.actor,)
    return game.seeing(*filter(None, [ask.actor]))


def _dice_question(throw: Throw) -> Ask:
    roll = Offer(DICE, f"Roll {throw.what}", throw.actor, passes=True, usual=True, secret=True)
    return Ask(throw.actor, DICE, "to roll", lambda _: [roll])
