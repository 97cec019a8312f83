"""Carries a choice on to the next point at which somebody has to choose.

The outcome and the flow of turns come from here, after every action and every correction, and
never from the tail of a rule: a rule can be cut short.
"""

from collections.abc import Collection
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Closed, Declared, Values
from getaway_events.event import EVERYONE, GM_ONLY, GameEvent
from getaway_events.scene import Narrated, SceneDecided, SceneStarted
from getaway_projections.game import Game
from getaway_projections.position import OpenAction, Position
from getaway_rules.effects.lifetime import lapse_past_rounds
from getaway_rules.engine.action_runner import (
    ActionRun,
    DivergedError,
    Question,
    RealDice,
    run_quietly,
    server_dice,
)
from getaway_rules.engine.cache import EngineCache
from getaway_rules.engine.randomness import Randomness
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario.sides import able_cast, missing_side
from getaway_rules.steps import Context, Offer, RefusedError, Rule
from getaway_rules.tools import tools

# The declaration that is logged for a step of the flow of turns, if that step asks a question.
FLOW: Final = Declared(actor=None, action="flow", audience=GM_ONLY)
_MAX_STEPS: Final = 5000
_OUTDATED: Final = "The rules have changed since this action began, so it ends here."


class TurnLoop:
    """Runs one ruleset's actions and its flow of turns."""

    def __init__(self, ruleset: Ruleset, cache: EngineCache) -> None:
        self.ruleset = ruleset
        self._cache = cache

    def declarations(self, game: Game) -> list[Offer]:
        inputs = self.ruleset, game.memo_key
        return self._cache.declarations.get(inputs, declarations, self.ruleset, game)

    def tools(self, game: Game) -> list[Offer]:
        return self._cache.tools.get((self.ruleset, game.memo_key), tools, self.ruleset, game)

    def question(self, action: OpenAction) -> Question | None:
        """Return an open action's question, or None if the rules have changed and ask no such."""
        return self._cache.question.get(self._question_key(action), self._find_question, action)

    def _find_question(self, action: OpenAction) -> Question | None:
        try:
            return self._run(action, None, server_dice)[1]
        except (DivergedError, RefusedError):
            return None

    def _question_key(self, action: OpenAction, *more: GameEvent) -> tuple[object, ...]:
        return self.ruleset, action.declared, (*action.script, *more), action.before.memo_key

    def carry_on(
        self,
        position: Position,
        chosen: GameEvent,
        randomness: Randomness,
        real_dice: Collection[str],
    ) -> list[GameEvent]:
        """Return `chosen` and all that follows from it, up to the next choice."""
        events, new = [chosen], [chosen]

        def rolls_own(actor: str | None) -> bool:
            return position.game.options["dice"] == "typed" or actor in real_dice

        for _ in range(_MAX_STEPS):
            position = position.after(new)
            step = self._resume if position.open else self._advance
            new, waiting = step(position, randomness, rolls_own)
            events += new
            if waiting or not new:
                return events
        raise RuntimeError(f"the flow of turns in {self.ruleset.id} never comes to rest")

    def _resume(
        self, position: Position, randomness: Randomness, real_dice: RealDice
    ) -> tuple[list[GameEvent], bool]:
        """Take the innermost open action on to its next question, or to its end."""
        try:
            run, question = self._run(position.open[-1], randomness, real_dice)
            events, game = run.events, run.context.game
        except DivergedError:
            events, game, question = [Narrated(_OUTDATED, audience=EVERYONE)], position.game, None
        if question:
            return events, True
        return [*events, *settle(self.ruleset, game), Closed(audience=GM_ONLY)], False

    def _advance(
        self, position: Position, randomness: Randomness, real_dice: RealDice
    ) -> tuple[list[GameEvent], bool]:
        """Run one step of the flow of turns. Return its events, and whether it has to wait."""
        scene = position.game.scene
        if not scene.started or scene.outcome is not None:
            return [], False
        run, question = self._run(OpenAction(position.game, FLOW, 0), randomness, real_dice)
        if question:
            return [FLOW, *run.events], True
        return run.events and [*run.events, *settle(self.ruleset, run.context.game)], False

    def _run(
        self, action: OpenAction, randomness: Randomness | None, real_dice: RealDice
    ) -> tuple[ActionRun, Question | None]:
        declared = action.declared
        # Asking for real dice would give a secret roll away.
        secret = declared.tool and declared.audience != EVERYONE
        run = ActionRun(action, randomness, server_dice if secret else real_dice)
        if question := run.play(self._rule(declared, run.context)):
            self._cache.question.put(self._question_key(action, *run.events), question)
        return run, question

    def _rule(self, declared: Declared, context: Context) -> Rule[None]:
        game = context.game
        if declared == FLOW:
            return self.ruleset.scene(game).advance(context)
        named = (declared.actor, declared.action, declared.key)
        for offer in tools(self.ruleset, game) if declared.tool else self.declarations(game):
            if (offer.actor, offer.action, offer.key) == named and _takes(offer, declared.values):
                return offer.rule(context, offer.defaults | declared.values)
        raise DivergedError


def _takes(offer: Offer, values: Values) -> bool:
    """Return whether an offer still has each of the choices that were made."""
    made = (field for field in offer.fields if field.choices and field.name in values)
    return all(any(c.value == values[field.name] for c in field.choices) for field in made)


def settle(ruleset: Ruleset, game: Game) -> list[GameEvent]:
    """Return the events that bring effects, leads, fates and the outcome up to date."""
    if game.scene.outcome is not None:
        return []
    kind = ruleset.scene(game)
    lapsed, game = run_quietly(game, lapse_past_rounds)
    judged, game = run_quietly(game, kind.judge)
    events = lapsed + judged
    if game.scene.started and game.scene.outcome is None and (outcome := kind.outcome(game)):
        events.append(SceneDecided(outcome, audience=EVERYONE))
    return events


def declarations(ruleset: Ruleset, game: Game) -> list[Offer]:
    """Return the actions that may be declared while no action is open."""
    if game.scene.outcome is not None:
        return []
    kind = ruleset.scene(game)
    if game.scene.started:
        return list(kind.offers(game))
    start = Offer("start", "Start the scene", None, _start, passes=True, usual=True)
    cause = missing_side(
        ruleset, game, [who for who in able_cast(game) if not game.hidden(who.name)]
    )
    return [replace(start, confirm=f"As it stands, {cause}.") if cause else start]


def _start(context: Context, values: Values) -> Rule[None]:
    yield SceneStarted(audience=EVERYONE)
