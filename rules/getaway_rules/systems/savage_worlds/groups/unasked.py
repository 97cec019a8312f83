"""Runs a rule for a whole group: with no routine question, and with its lines folded away."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from getaway_events.action import Answered
from getaway_events.cast import CharacterWounded, ConditionGained, PointsChanged, VehicleWounded
from getaway_events.dice import Resolved
from getaway_events.event import GM_ONLY, GameEvent
from getaway_events.scene import FateMet, Marked, TurnChanged
from getaway_projections.game import Game, GoneError
from getaway_rules.steps import Ask, Context, Draw, Rule, T, Throw

from ..sheets import is_wild_card
from .members import group_of

Step = GameEvent | Ask | Throw | Draw

_NEVER_FOLDED = (CharacterWounded, VehicleWounded, FateMet, PointsChanged, Marked, TurnChanged)


def unasked(context: Context, rule: Rule[T]) -> Rule[T]:
    """Run a rule, and answer the GM's routine questions about Extras so that it does not pause."""
    return relayed(
        rule, lambda step: _answer(context.game, step) if isinstance(step, Ask) else step
    )


def _answer(game: Game, question: Ask) -> Ask | Answered:
    """Return the usual answer, but never one that spends a Benny, or else the question itself."""
    name, topic = question.actor, question.topic
    is_extra = name is not None and not (game.character(name).player or is_wild_card(game, name))
    if not (group_of(game, name) or topic == "blast" or (is_extra and topic == "soak")):
        return question
    offers = question.options(game)
    if not offers:
        return question
    passing = next(offer for offer in offers if offer.passes)
    usual = next((offer for offer in offers if offer.usual), passing)
    taken = passing if topic in ("reroll", "soak") else usual
    return Answered(actor=name, action=taken.action, values=taken.defaults, audience=GM_ONLY)


def relayed(rule: Rule[T], change: Callable[[Step], Step]) -> Rule[T]:
    """Run a rule with each step changed. A question that is changed into an answer is not asked."""
    try:
        step = next(rule)
        while True:
            changed = change(step)
            try:
                reply = changed if isinstance(changed, Answered) else (yield changed)
            except GoneError as gone:
                step = rule.throw(gone)
            else:
                step = rule.send(reply)
    except StopIteration as end:
        result: T = end.value
        return result


def folded(rule: Rule[T], members: Collection[str], seen: list[GameEvent]) -> Rule[T]:
    """Run a rule with all but its harm marked as detail, and collect its events in `seen`."""

    def fold(step: Step) -> Step:
        if not isinstance(step, GameEvent):
            return step
        seen.append(step)
        befalls_others = isinstance(step, ConditionGained | Resolved) and step.name not in members
        stands_out = befalls_others or isinstance(step, _NEVER_FOLDED)
        return step if stands_out else replace(step, detail=True)

    return relayed(rule, fold)
