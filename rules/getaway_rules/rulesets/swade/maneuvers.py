"""A driver's maneuvers on any card: moving, the two stances, and Flee (CH-6 to CH-9)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import choice, flag, shortcut
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.systems.savage_worlds import conditions
from getaway_rules.systems.savage_worlds.actions.turn import AS_ACTION, Turn
from getaway_rules.systems.savage_worlds.attacks.reactions import withdraw
from getaway_rules.systems.savage_worlds.chases import boarding
from getaway_rules.systems.savage_worlds.chases.endings import ESCAPED
from getaway_rules.systems.savage_worlds.chases.maneuvers import plan_move, roll_move
from getaway_rules.systems.savage_worlds.checks import Plan, maneuvering, when
from getaway_rules.systems.savage_worlds.conditions import EVADING, EVADING_HARD, STEADY
from getaway_rules.systems.savage_worlds.parties import boarders, is_race
from getaway_rules.systems.savage_worlds.rolls import attempt

from . import row
from .bumps import BUMPED_BY
from .groups import moving_with, with_group_rolls
from .trouble import FIRED

FLEEING_GAP: Final = 4
_CLEAR_GAP: Final = 6  # from which Flee has no penalty
_MOVED: Final = "moved"  # a mark on a party: the last round in which it changed position
_WAYS: Final = {"forward": 1, "backward": -1}
_DIRECTIONS: Final = {way: way.capitalize() for way in _WAYS}


def direction_field(label: str, default: str) -> Field:
    return choice("direction", label, _DIRECTIONS, default)


def step(values: Values) -> int:
    """Return what one card in the chosen direction adds to a place."""
    return _WAYS[values["direction"]]


def is_hunting(game: Game, party: str) -> bool:
    return not is_race(game) and game.actor(party).side == "pursuer"


def cards_wanted(game: Game, party: str) -> int:
    """Return how far a party usually wants to go. A pursuer stops on the nearest quarry's card."""
    gap = row.to_nearest_rival(game, party) if is_hunting(game, party) else None
    return 2 if gap is None else max(-2, min(gap, 2))


def _as_action(turn: Turn, label: str) -> tuple[Field, ...]:
    can_spare_one = turn.has_action and conditions.can_act(turn.game, turn.name)
    return (shortcut(flag(AS_ACTION, label)),) if can_spare_one else ()


def move_offers(turn: Turn) -> Iterator[Offer]:
    game, name, party = turn.game, turn.name, turn.party
    has_moved = "change-position" in turn.done or "drop-back" in turn.done
    if has_moved or game.mark(party, _MOVED) == game.initiative.round:
        return
    wanted = cards_wanted(game, party)
    most = abs(wanted) or 2
    offer = turn.roll(
        "change-position",
        "Change position",
        "CH-6",
        _plan_change,
        _change_position,
        direction_field("Direction", "backward" if wanted < 0 else "forward"),
        choice("cards", "On a raise", {2: "Move two cards", 1: "Move only one"}, most),
        *_as_action(turn, "As an action: +2"),
        says=lambda values: f"{name} tries to move {values['direction']}",
        free=True,
    )
    yield replace(offer, weighed=(AS_ACTION,))
    if not boarding.holding_on(game, party):  # it has to win the roll to break away
        cards = choice("cards", "By", {1: "One card", 2: "Two cards"}, max(1, -wanted))
        says = f"{name} drops back"
        yield turn.offer("drop-back", "Drop back", "CH-6", _drop_back, cards, says=says, free=True)


def _plan_change(game: Game, name: str, values: Values) -> Plan:
    plan = plan_move(game, name, values).plus(when(values.get(AS_ACTION), "as an action", 2))
    return with_group_rolls(game, plan)


def _change_position(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party = context.game.party_of(name)
    yield from happen.mark(context.game, party, _MOVED, context.game.initiative.round)
    if (result := (yield from roll_move(context, plan))).won:
        yield from _go(context, party, step(values) * min(1 + result.raises, values["cards"]))


def _drop_back(context: Context, name: str, values: Values) -> Rule[None]:
    party = context.game.party_of(name)
    yield from happen.mark(context.game, party, _MOVED, context.game.initiative.round)
    yield from _go(context, party, -values["cards"])


def _go(context: Context, party: str, cards: int) -> Rule[None]:
    """Move a party. A runner who leaves a melee has to get past its free attacks (SW-37)."""
    leaving = []
    for each in moving_with(context.game, party):
        if (yield from withdraw(context, each)):
            leaving.append(each)
    if leaving := [*filter(context.game.in_play, leaving)]:
        yield from happen.mark(context.game, party, BUMPED_BY, None)
        yield from boarding.break_away(context, party, moves_off=True)
        yield from row.move(context, leaving, row.place(context.game, leaving[0]) + cards)


def stance_offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    has_stance = "evade" in turn.done or "hold-steady" in turn.done
    if has_stance or game.mark(turn.party, FIRED) == game.initiative.round:
        return
    harder, says = _as_action(turn, "As an action: -4"), f"{name} takes evasive action"
    yield turn.offer("evade", "Evade", "CH-7", _evade, *harder, says=says, free=True)
    deed, says = partial(_adopt, STEADY), f"{name} holds steady"
    yield turn.offer("hold-steady", "Hold steady", "CH-8", deed, says=says, free=True)


def _evade(context: Context, name: str, values: Values) -> Rule[None]:
    return _adopt(EVADING_HARD if values.get(AS_ACTION) else EVADING, context, name, values)


def _adopt(stance: str, context: Context, name: str, values: Values) -> Rule[None]:
    return conditions.gain(context, context.game.party_of(name), stance)


def flee_offers(turn: Turn) -> Iterator[Offer]:
    game, party = turn.game, turn.party
    if is_race(game) or is_hunting(game, party) or boarders(game, party):
        return
    if (gap := abs(row.to_nearest_rival(game, party) or 0)) >= FLEEING_GAP:
        says = f"{turn.name} tries to lose the pursuit"
        yield turn.roll("flee", "Flee", "CH-9", partial(_plan_flight, gap), _flee, says=says)


def _plan_flight(gap: int, game: Game, name: str, values: Values) -> Plan:
    penalty = Term(f"a gap of {gap}", 2 * min(0, gap - _CLEAR_GAP))
    return with_group_rolls(game, Plan(maneuvering(game, name).plus(penalty)))


def _flee(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party = context.game.party_of(name)
    if (yield from attempt(context, plan, "attempt to flee")).success:
        for each in filter(context.game.in_play, moving_with(context.game, party)):
            yield from happen.fate(context.game, each, ESCAPED)
