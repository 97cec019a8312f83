"""Who shares a group's turn, and how the turn is handed from one member to the next."""

from collections.abc import Callable, Iterable
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Context, Offer, Rule

from .. import turns
from ..actions.turn import used
from ..cards import card_of
from ..conditions import status

ALONE: Final = "alone"  # listed among what a turn has used, if the GM plays that member by itself

# Lists a scene's offers as they would be if no character belonged to a group.
SingleOffers = Callable[[Game], Iterable[Offer]]


def group_of(game: Game, name: str | None) -> str:
    return game.characters[name].group if name in game.characters else ""


def with_status(game: Game, name: str, which: str) -> list[str]:
    """Return somebody, and the others of their group and card whose turn has this status."""
    group, card = group_of(game, name), card_of(game, name)
    slots = game.initiative.slots
    mates = (n for n in slots if n != name and group and group_of(game, n) == group)
    return [name, *(n for n in mates if slots[n].status == which and slots[n].card == card)]


def in_turn(game: Game) -> list[str]:
    """Return the members who are taking their turn as one, if any are. The first is acting."""
    up = turns.acting(game)
    if up is None or not group_of(game, up) or ALONE in used(game, up):
        return []
    return with_status(game, up, "waiting")


def hand_to(context: Context, name: str) -> Rule[None]:
    """Make a member the one who acts. Whoever was acting waits, with their turn still open."""
    if (up := turns.acting(context.game)) != name:
        if up:
            yield happen.turn(up, "waiting")
        yield from turns.begin_turn(context, name)


def is_waiting(game: Game, name: str) -> bool:
    return game.in_play(name) and status(game, name) in ("waiting", "acting")


def offer_of(
    single: SingleOffers, game: Game, name: str, action: str, key: str = ""
) -> Offer | None:
    wanted = name, action, key
    return next((o for o in single(game) if (o.actor, o.action, o.key) == wanted), None)


def fitted(offer: Offer, values: Values) -> Values:
    """Return the offer's values: those of `values` that it allows, and otherwise its defaults."""
    allowed = {
        field.name: values[field.name]
        for field in offer.fields
        if field.name in values
        and (not field.choices or any(each.value == values[field.name] for each in field.choices))
    }
    return offer.defaults | allowed
