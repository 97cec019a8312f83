"""A driver's actions at any range: Change Position, the two stances, and Flee (SH-18 to SH-24)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import choice
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.systems.savage_worlds import conditions
from getaway_rules.systems.savage_worlds.actions.turn import Turn
from getaway_rules.systems.savage_worlds.attacks.reactions import withdraw
from getaway_rules.systems.savage_worlds.bands import BANDS, EXTREME, MEDIUM
from getaway_rules.systems.savage_worlds.chases import boarding
from getaway_rules.systems.savage_worlds.chases.endings import ESCAPED, quit_offer
from getaway_rules.systems.savage_worlds.chases.maneuvers import plan_move, roll_move
from getaway_rules.systems.savage_worlds.checks import Plan, maneuvering, resistance
from getaway_rules.systems.savage_worlds.conditions import EVADING, STEADY
from getaway_rules.systems.savage_worlds.harm.crashes import out_of_control
from getaway_rules.systems.savage_worlds.parties import boarders, is_race, rivals
from getaway_rules.systems.savage_worlds.rolls import contest

from . import ranges
from .ranges import PICKED, gap, nearest, quarry_of

STOPPED: Final = "stopped"  # a horse that cannot change position on its next turn
_BANDS: Final = choice("bands", "On a raise", {2: "Move two bands", 1: "Move only one"})
_DIRECTIONS: Final = {"away": "Away", "closer": "Closer"}


def maneuvers(turn: Turn) -> Iterator[Offer]:
    game, name, party = turn.game, turn.name, turn.party
    if "change-position" not in turn.done and not conditions.has(game, party, STOPPED):
        yield _change_position_offer(turn)
    pursuer = min(turn.rivals, key=partial(gap, game, party), default=None)
    fleeing = not is_race(game) and game.actor(party).side == "quarry" and not boarders(game, party)
    if fleeing and pursuer and gap(game, party, pursuer) >= MEDIUM:
        says = f"{name} tries to lose {pursuer}"
        yield turn.roll("flee", "Flee", "SH-24", partial(_plan_flight, pursuer), _flee, says=says)
    if "evade" not in turn.done and "hold-steady" not in turn.done:
        says = f"{name} takes evasive action"
        yield turn.offer("evade", "Evade", "SH-21", partial(_adopt, EVADING), says=says)
        if party != name:
            says = f"{name} smooths out the ride"
            yield turn.offer(
                "hold-steady", "Hold steady", "SH-22", partial(_adopt, STEADY), says=says
            )


def free_maneuvers(turn: Turn) -> Iterator[Offer]:
    """Yield a driver's free actions, which even a Shaken driver can take."""
    game, name, party = turn.game, turn.name, turn.party
    if party != name and "let-go" not in turn.done:
        says = f"{name} lets go of the controls for a moment"
        yield turn.offer("let-go", "Let go, for another free action", "SH-18", _let_go, says=says)
    yield quit_offer(game, name)


def _change_position_offer(turn: Turn) -> Offer:
    game, name, party = turn.game, turn.name, turn.party
    fields: list[Field] = []
    if not is_race(game):
        pursuing = game.actor(party).side == "pursuer"
        if pursuing and turn.rivals:
            fields.append(choice("target", "After", turn.rivals, quarry_of(game, party)))
        direction = choice("direction", "Direction", _DIRECTIONS, "closer" if pursuing else "away")
        fields += [direction, _BANDS]

    def says(values: Values) -> str:
        if is_race(game):
            return f"{name} races on"
        if values["direction"] == "closer":
            return f"{name} tries to close on {values.get('target', 'the pursuit')}"
        return f"{name} tries to {'drop back' if 'target' in values else 'pull away'}"

    cite = "SH-16" if is_race(game) else "SH-20"
    offer = turn.roll(
        "change-position", "Change position", cite, plan_move, _move, *fields, says=says
    )
    return replace(offer, usual=not ranges.has_caught_up(game, party), weighed=())


def _move(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party, target = context.game.party_of(name), values.get("target")
    if target and target != quarry_of(context.game, party):
        yield from happen.mark(context.game, party, PICKED, target)
    result = yield from roll_move(context, plan)
    game, here = context.game, ranges.place(context.game, party)
    if is_race(game):
        to = here + result.won + result.raises - result.critical
    else:
        bands = min(result.won + result.raises, values["bands"])
        other = target or nearest(game, party, rivals(game, party))
        to = ranges.shifted(game, party, other, bands if values["direction"] == "away" else -bands)
    if to != here and not (yield from withdraw(context, party)):
        return
    if result.won:
        yield from boarding.break_away(context, party, moves_off=to != here)
    yield from ranges.move(context, party, to)


def _plan_flight(pursuer: str, game: Game, name: str, values: Values) -> Plan:
    band = min(gap(game, name, pursuer), EXTREME)
    penalty = Term(f"fleeing from {BANDS[band]} range", 2 * (band - EXTREME))
    return Plan(maneuvering(game, name).plus(penalty), defender=resistance(game, pursuer))


def _flee(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party = context.game.party_of(name)
    if (
        yield from contest(context, plan, "attempt to flee")
    ).won and party in context.game.parties():
        yield from happen.fate(context.game, party, ESCAPED)


def _adopt(stance: str, context: Context, name: str, values: Values) -> Rule[None]:
    return conditions.gain(context, context.game.party_of(name), stance)


def _let_go(context: Context, name: str, values: Values) -> Rule[None]:
    return out_of_control(context, context.game.party_of(name))
