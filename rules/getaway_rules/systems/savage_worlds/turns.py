"""The flow of rounds and turns. It keeps no memory but marks, so any correction can come between.

While a turn is open, its "turn" mark lists what has been done in it. The "round" mark is the last
round in which somebody's turn came up, so nobody who leaves and comes back gets a second one.
"""

from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import InitiativeLost, RoundBegan
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.marks import listed
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule

from . import cards, conditions, upkeep
from .conditions import BLEEDING, DEFENDING, STANCES
from .harm import berserk, dying
from .harm.crashes import out_of_control
from .parties import able, driver, drives, running
from .powers import durations
from .setting import is_fight, setting_of

TURN: Final = "turn"
DECLARED: Final = "actions"  # how many, when it is a Multi-Action
USED: Final = "used"  # what can be used only so often in a turn, such as its limited action
CUED: Final = "cued"  # goes next, whatever the card, and keeps that place until the turn ends
UNMANNED: Final = "unmanned"  # the fate of a vehicle that has stopped with nobody able aboard
_OF_ONE_TURN: Final = (TURN, DECLARED, USED, CUED)
_DROPPED: Final = "dropped"  # the stances that ended as the turn began
_OPENED: Final = "opened"  # the last round in which a roll opened the turn


def acting(game: Game) -> str | None:
    return next((n for n, slot in game.initiative.slots.items() if slot.status == "acting"), None)


@per_cast
def turn_takers(game: Game) -> list[str]:
    """Return all who take turns: the able, the bleeding, and moving vehicles with no driver."""
    found = []
    for party in running(game):
        found += able(game, party)
        if driver(game, party) is None and not is_fight(game):
            found.append(party)
    return found + dying.bleeding(game)


def is_round_over(game: Game) -> bool:
    """Return whether the next round can begin. It cannot while everybody left is on Hold."""
    slots = game.initiative.slots
    if any(slot.status in ("waiting", "acting") for slot in slots.values()):
        return False
    holding = game.initiative.having("holding")
    return not holding or any(n in game.characters and n not in holding for n in turn_takers(game))


def advance(context: Context, *, ends_rounds: bool = True) -> Rule[None]:
    game = context.game
    yield from durations.check_disruption(context)
    yield from _update_order(context)
    if context.game is not game or acting(game):
        return
    if waiting := game.initiative.having("waiting"):
        yield from begin_turn(context, max(waiting, key=lambda name: bool(game.mark(name, CUED))))
    elif ends_rounds and is_round_over(game):
        yield from _begin_round(context)


def _begin_round(context: Context) -> Rule[None]:
    yield from durations.end_of_round(context)
    yield RoundBegan(context.game.initiative.round + 1, audience=EVERYONE)
    holding = context.game.initiative.slots
    for name, key in context.game.marks:
        if key in _OF_ONE_TURN and name not in holding:  # they left in mid-turn
            yield from happen.mark(context.game, name, key, None)
    yield from cards.shuffle_after_joker(context)
    yield from cards.deal(
        context, [name for name in turn_takers(context.game) if name not in holding]
    )
    yield from cards.deal_spare_cards(context)


def _update_order(context: Context) -> Rule[None]:
    """Deal in those who have arrived in mid-round, and take out those who are gone."""
    game = context.game
    slots, now, taking = game.initiative.slots, game.initiative.round, turn_takers(game)
    due = [
        name
        for name in taking
        if name not in slots and (game.mark(name, "round") != now or _is_open(game, name))
    ]
    for name in due if now else ():
        fallen = game.vehicles[name].driver if name in game.vehicles else None
        if card := fallen and cards.card_of(game, fallen):
            yield from cards.hand_over(context, [name], card)
    for name, slot in slots.items():
        if slot.status == "acting" and (name not in taking or _plays_itself(game, name)):
            yield from end_turn(context, name)
        if name not in taking:
            yield InitiativeLost(name, audience=EVERYONE)
    if now and (undealt := [name for name in due if name not in context.game.initiative.slots]):
        yield from cards.deal(context, undealt)


def _plays_itself(game: Game, name: str) -> bool:
    """Return whether a turn is only the roll that opens it."""
    return name in game.vehicles or conditions.has(game, name, BLEEDING)


def sit_out(context: Context, name: str) -> Rule[None]:
    """Leave somebody without a card for the rest of this round."""
    return happen.mark(context.game, name, "round", context.game.initiative.round)


def _is_open(game: Game, name: str) -> bool:
    return game.mark(name, TURN) is not None


@per_cast
def _with_vehicle(game: Game, name: str) -> list[str]:
    """Return somebody, and the vehicle that they drive, which shares their turn."""
    return [name, game.rides[name]] if name in game.rides and drives(game, name) else [name]


def begin_turn(context: Context, name: str) -> Rule[None]:
    """Begin somebody's turn, or take it up again after a Hold or an interruption."""
    game = context.game
    yield happen.turn(name, "acting")
    for each in _with_vehicle(game, name):
        yield from happen.mark(game, each, "round", game.initiative.round)
    if _is_open(game, name):
        return
    yield from happen.mark(game, name, TURN, ())
    for each in _with_vehicle(game, name):
        ending = tuple(s for s in (*STANCES, DEFENDING) if conditions.has(game, each, s))
        yield from happen.mark(game, each, _DROPPED, ending or None)
        yield from conditions.lose(context, each, *ending)
    yield from upkeep.extend_conviction(context, name)
    for each in _with_vehicle(game, name):
        yield from lifetime.lapse(context.game, each, "turn-start")
    must_roll = _plays_itself(game, name) or upkeep.has_rolls(game, name)
    if must_roll and game.mark(name, _OPENED) != game.initiative.round:
        yield from happen.mark(game, name, _OPENED, game.initiative.round)
        if conditions.has(context.game, name, BLEEDING):
            yield from dying.bleed(context, name)
        else:
            yield from (_play_driverless if name in game.vehicles else upkeep.make_rolls)(
                context, name
            )


def _play_driverless(context: Context, vehicle: str) -> Rule[None]:
    """Play the turn of a vehicle that has nobody in control (SH-18)."""
    yield happen.narrate(context.game, f"{vehicle} runs on with nobody in control", vehicle)
    yield from out_of_control(context, vehicle)
    if context.game.in_play(vehicle) and not able(context.game, vehicle):
        yield from happen.fate(context.game, vehicle, UNMANNED)


def end_turn(context: Context, name: str) -> Rule[None]:
    yield from durations.end_of_turn(context, name)
    game = context.game
    yield happen.turn(name, "done")
    for key in _OF_ONE_TURN:
        yield from happen.mark(game, name, key, None)
    for each in _with_vehicle(game, name):
        yield from conditions.lapse(context, each)
        yield from lifetime.lapse(context.game, each, "turn-end")
        yield from setting_of(game).after_turn(context, each)
    yield from berserk.count_turn(context, name)


def use(context: Context, name: str, *what: str) -> Rule[None]:
    """Note that somebody has used these in their turn."""
    if what:
        yield from happen.mark(context.game, name, USED, (*listed(context.game, name, USED), *what))


def give_way(context: Context) -> Rule[None]:
    """Pass the turn to a card that has become higher, if whoever is up has done nothing yet.

    Their turn has then not begun, so a stance is back. A roll that opened it stands.
    """
    game, slots = context.game, context.game.initiative.slots
    name, waiting = acting(game), game.initiative.having("waiting")
    if not name or not waiting or game.mark(name, TURN) != () or game.mark(name, CUED):
        return
    if slots[waiting[0]].rank > slots[name].rank:
        yield happen.turn(name, "waiting")
        mates = (mate for mate in cards.sharing(game, name)[1:] if mate in waiting)
        for opened in (name, *(mate for mate in mates if game.mark(mate, TURN) == ())):
            yield from _close_untouched(context, opened)


def _close_untouched(context: Context, name: str) -> Rule[None]:
    game = context.game
    yield from happen.mark(game, name, TURN, None)
    for each in _with_vehicle(game, name):
        yield from happen.mark(game, each, "round", None)
        for stance in listed(game, each, _DROPPED):
            yield from conditions.gain(context, each, stance)
