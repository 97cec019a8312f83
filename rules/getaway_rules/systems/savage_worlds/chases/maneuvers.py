"""The parts of a driver's maneuvers that are the same in every chase."""

from collections.abc import Iterator
from math import isclose

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.effects.modifiers import Term
from getaway_rules.steps import Context, Rule

from ..checks import Plan, maneuvering, resistance, vulnerable
from ..parties import driver, rivals
from ..rolls import Contest, attempt, contest
from ..stats import speed
from .boarding import holding_on


def _speed_bonus(game: Game, party: str) -> Iterator[Term]:
    """Yield the bonus for being faster. It reveals the rivals' speeds, so it is their secret."""
    if not (others := rivals(game, party)):
        return
    own, other = speed(game, party), max(speed(game, each) for each in others)
    # Speeds are rounded as they become mph, and doubling one doubles the error.
    twice = own > other and (own > 2 * other or isclose(own, 2 * other, abs_tol=1e-5))
    name, bonus = ("twice as fast", 2) if twice else ("faster", int(own > other))
    yield Term(name, bonus, owners=tuple(others), caveat="before any bonus for being faster")


def plan_move(game: Game, name: str, values: Values) -> Plan:
    """Plan a Change Position, which a vehicle that has come alongside opposes."""
    party = game.party_of(name)
    check = maneuvering(game, name).plus(*_speed_bonus(game, party))
    return Plan(check, defender=holding_on(game, party))


def roll_move(context: Context, plan: Plan) -> Rule[Contest]:
    if plan.defender:
        return (yield from contest(context, plan, "attempt to break away"))
    rolled = yield from attempt(context, plan)
    return Contest(rolled.success, rolled.raises, rolled.critical)


def plan_clash(game: Game, name: str, values: Values) -> Plan:
    """Plan the opposed roll of a Force or a Ram."""
    target = values["target"]
    check = maneuvering(game, name).plus(vulnerable(game, target, driver(game, target)))
    return Plan(check.at(target), defender=resistance(game, target))
