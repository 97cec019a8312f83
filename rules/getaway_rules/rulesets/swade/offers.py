"""The offers of a chase or a race: the core's, with the maneuvers, and which one is usual."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.systems.savage_worlds import cards, turns
from getaway_rules.systems.savage_worlds import offers as core
from getaway_rules.systems.savage_worlds.actions.turn import Turn, done
from getaway_rules.systems.savage_worlds.attacks.arms import arms
from getaway_rules.systems.savage_worlds.chases import boarding
from getaway_rules.systems.savage_worlds.chases.endings import quit_offer
from getaway_rules.systems.savage_worlds.conditions import can_move, status
from getaway_rules.systems.savage_worlds.parties import drives

from .bumps import redirect_offers
from .collisions import collision_offers
from .groups import leads_group
from .maneuvers import cards_wanted, flee_offers, is_hunting, move_offers, stance_offers
from .trouble import complication_offer, faces_complication

_FREE_MANEUVERS: Final = ("change-position", "drop-back", "evade", "hold-steady")  # listed first


def _can_maneuver(turn: Turn) -> bool:
    game, name = turn.game, turn.name
    return drives(game, name) and (turn.party != name or can_move(game, name))


def _actions(turn: Turn) -> Iterator[Offer]:
    if _can_maneuver(turn) and leads_group(turn.game, turn.party):
        yield from flee_offers(turn)
        yield from collision_offers(turn)
        yield from (replace(offer, cite="CH-12") for offer in boarding.board_offers(turn))
    yield from (replace(offer, cite="CH-3") for offer in boarding.wheel_offers(turn))
    if can_move(turn.game, turn.name):
        yield from boarding.jump_offers(turn)


def _free(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if _can_maneuver(turn):
        if leads_group(game, turn.party):
            yield from move_offers(turn)
        yield from stance_offers(turn)
    if can_move(game, name):
        yield from boarding.cross_offers(turn)
    if drives(game, name):
        yield replace(quit_offer(game, name), cite="CH-16")


_core_offers: Final = partial(core.offers, core.OwnOffers(_actions, _free))


def redraws(game: Game, name: str) -> list[Offer]:
    """Return the offers that can still replace the Action Card on which somebody is acting."""
    hand = cards.sharing(game, name)
    return [each for each in _core_offers(game) if each.action == "redraw" and each.actor in hand]


def offers(game: Game) -> list[Offer]:
    up = turns.acting(game)
    if up in game.characters and faces_complication(game, up):
        return [complication_offer(game, up), *redraws(game, up)]
    found = [*_core_offers(game), *redirect_offers(game)]
    if up not in game.characters:
        return found
    found += _go_first_offers(game, up)
    if not drives(game, up):
        return found
    usual = _usual(game, up, {offer.action: offer for offer in found if offer.actor == up})
    found.sort(key=lambda offer: offer.action not in _FREE_MANEUVERS)
    return [
        replace(offer, usual=offer.action == usual) if offer.actor == up else offer
        for offer in found
    ]


def _go_first_offers(game: Game, up: str) -> Iterator[Offer]:
    """Let those who share a vehicle and its card act in any order (CH-2)."""
    for name in cards.sharing(game, up)[1:] if up in game.rides and not done(game, up) else ():
        if game.rides.get(name) == game.rides[up] and status(game, name) == "waiting":
            rule, says = partial(_go_first, name, up), f"{name} acts before {up}"
            yield Offer("go-first", f"Act before {up}", name, rule, cite="CH-2", says=says)


def _go_first(name: str, up: str, context: Context, values: Values) -> Rule[None]:
    yield happen.turn(up, "waiting")
    yield from happen.mark(context.game, up, turns.CUED, True)
    yield from turns.begin_turn(context, name)


def _usual(game: Game, name: str, own: dict[str, Offer]) -> str:
    """Return the action that a driver most likely wants next: a move, and then an action."""
    party = game.party_of(name)
    wanted, is_afoot = cards_wanted(game, party), party == name
    attack = own.get("attack")
    shoots = attack and arms(game, name)[attack.defaults["weapon"]].weapon.is_ranged
    wishes = {
        "stand": True,
        "change-position": wanted > 0,
        "drop-back": wanted < 0,
        "flee": True,
        "ram": is_hunting(game, party) and not is_afoot,
        "off-hand-attack": True,
        "attack": shoots or is_afoot,
        "force": True,
    }
    wished = [action for action in wishes if wishes[action] and action in own]
    return next(iter(wished + [action for action in own if own[action].usual]), "end-turn")
