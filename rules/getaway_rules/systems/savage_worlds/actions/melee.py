"""Engaging, withdrawing and Defending, in a fight or aboard a vehicle (SW-14, SW-36, SW-37)."""

from collections.abc import Iterator

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.fields import advanced, choice
from getaway_rules.steps import Context, Offer, Rule

from .. import conditions
from ..abilities import rule
from ..attacks.reactions import close_with, strikers, withdraw
from ..conditions import DEFENDING
from ..engagement import engaged_with, foes_at_hand
from ..setting import is_fight
from .turn import MOVE, RUN, Turn


def defend_offer(turn: Turn) -> Iterator[Offer]:
    """Offer to Defend. In a chase that is only of use with a foe at hand."""
    game, name = turn.game, turn.name
    if not turn.taken and RUN not in turn.used and (is_fight(game) or foes_at_hand(game, name)):
        says = f"{name} Defends"
        yield turn.offer("defend", "Defend", "SW-14", _defend, says=says, whole_turn=True)


def _defend(context: Context, name: str, values: Values) -> Rule[None]:
    return conditions.gain(context, name, DEFENDING)


def has_move(turn: Turn) -> bool:
    """Return whether somebody can still make the turn's one move."""
    is_spent = MOVE in turn.done or "aim" in turn.done
    return not is_spent and conditions.can_move(turn.game, turn.name)


def parting_cost(game: Game, name: str) -> str:
    """Return the end of a move's label, which warns of the free attacks that it draws."""
    attacks = len(strikers(game, name))
    return f" ({count(attacks, 'free attack')})" if attacks else ""


def sparing(game: Game, name: str) -> tuple[Field, ...]:
    """Return the field in which somebody with Extraction picks a foe, if there is a choice."""
    foes = engaged_with(game, name)
    if len(foes) < 2 or not (edge := rule(game, name, "extraction")):
        return ()
    return (advanced(choice("spared", f"{edge.name}: no free attack for", foes)),)


def withdraw_offer(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if engaged_with(game, name) and has_move(turn):
        label, says = f"Withdraw{parting_cost(game, name)}", f"{name} withdraws from the melee"
        yield turn.offer(
            MOVE, label, "SW-37", _withdraw, *sparing(game, name), says=says, key="out"
        )


def _withdraw(context: Context, name: str, values: Values) -> Rule[None]:
    yield from withdraw(context, name, values.get("spared", ""))


def moves_in_a_chase(turn: Turn) -> Iterator[Offer]:
    """Offer to engage a foe who is at hand, or to withdraw. A fight has moves of its own."""
    game, name = turn.game, turn.name
    engaged = engaged_with(game, name)
    if (foes := [foe for foe in foes_at_hand(game, name) if foe not in engaged]) and has_move(turn):
        yield turn.offer(
            MOVE,
            f"Engage{parting_cost(game, name)}",
            "SW-36",
            _engage,
            *(choice("target", "Whom", foes), *sparing(game, name)),
            says=lambda values: f"{name} closes with {values['target']}",
        )
    yield from withdraw_offer(turn)


def _engage(context: Context, name: str, values: Values) -> Rule[None]:
    if (yield from withdraw(context, name, values.get("spared", ""))):
        yield from close_with(context, name, values["target"])
