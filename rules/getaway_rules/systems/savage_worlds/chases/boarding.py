"""Boarding: linking two vehicles, getting across, and taking the wheel (SH-18, SH-25)."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import VehicleEdited
from getaway_events.event import EVERYONE
from getaway_events.scene import FactNoted
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.fields import choice, flag
from getaway_rules.marks import marked
from getaway_rules.steps import Context, Offer, Rule

from ..actions.feats import UNSTABLE, feat_check
from ..actions.turn import Turn
from ..attacks.reactions import withdraw
from ..checks import (
    Check,
    Plan,
    maneuvering,
    resistance,
    vulnerable,
    when,
)
from ..harm.wounds import hurt_by_chance
from ..parties import driver, is_race
from ..rolls import attempt, contest
from ..setting import inches
from ..sheets import machine

FELL: Final = "fell"
_LINK: Final = "alongside"  # a mark on the aggressor: the vehicle that it holds on to
_GRAPPLES: Final = "grapples"


def links(game: Game) -> list[tuple[str, str]]:
    """Return each pair of linked vehicles, as aggressor and defender."""
    return [(name, str(game.mark(name, _LINK))) for name in marked(game, _LINK)]


def holding_on(game: Game, defender: str) -> Check | None:
    """Return the roll with which a linked aggressor opposes a Change Position, if there is one."""
    for aggressor, held in links(game):
        if held == defender and driver(game, aggressor):
            return resistance(game, aggressor, when(game.mark(aggressor, _GRAPPLES), "grapples", 2))
    return None


def _label(aggressor: str) -> str:
    return f"Boarding by {aggressor}"


def _unlink(context: Context, aggressor: str) -> Rule[None]:
    yield from happen.mark(context.game, aggressor, _LINK, None)
    if context.game.has(aggressor) and not context.game.hidden(aggressor):
        yield happen.narrate(context.game, f"{aggressor} is no longer alongside", aggressor)


def break_away(context: Context, party: str, *, moves_off: bool) -> Rule[None]:
    for aggressor, defender in links(context.game):
        if party == defender or (party == aggressor and moves_off):
            yield from _unlink(context, aggressor)


def judge_links(context: Context) -> Rule[None]:
    for aggressor, defender in links(context.game):
        game = context.game
        are_in_play = game.in_play(aggressor) and game.in_play(defender)
        if not are_in_play or inches(game, aggressor, defender):
            yield from _unlink(context, aggressor)
    shown = {_label(aggressor): f"alongside {held}" for aggressor, held in links(context.game)}
    facts = context.game.scene.facts
    for label in dict.fromkeys([*shown, *(f for f in facts if f.startswith(_label("")))]):
        if shown.get(label) != (facts[label].text if label in facts else None):
            yield FactNoted(label, shown.get(label, ""), audience=EVERYONE)


def _close_but_apart(turn: Turn) -> list[str]:
    """Return the vehicles at close range that are not linked to the actor's own."""
    game, party = turn.game, turn.party
    close = (other for other, inches in turn.distances.items() if not inches and other != party)
    vehicles = (other for other in close if {party, other} <= game.vehicles.keys())
    return [other for other in vehicles if other not in _linked(game, party)]


def _linked(game: Game, party: str) -> list[str]:
    pairs = (pair for pair in links(game) if party in pair)
    return list(dict.fromkeys(other for pair in pairs for other in pair if other != party))


def board_offers(turn: Turn) -> Iterator[Offer]:
    game, name, party = turn.game, turn.name, turn.party
    if targets := [other for other in _close_but_apart(turn) if other in turn.rivals]:
        yield turn.roll(
            "board",
            "Board",
            "SH-25",
            _plan_boarding,
            _board,
            choice("target", "Which", targets),
            flag("grapples", "With grapples or lines", default=machine(game, party).grapples),
            says=lambda values: f"{name} tries to bring {party} alongside {values['target']}",
        )


def _plan_boarding(game: Game, name: str, values: Values) -> Plan:
    target = values["target"]
    check = maneuvering(game, name).plus(
        when(values["grapples"], "grapples", 2), vulnerable(game, target, driver(game, target))
    )
    return Plan(check.at(target), defender=resistance(game, target))


def _board(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party, target = context.game.party_of(name), values["target"]
    if (yield from contest(context, plan, "attempt to board")).won and context.game.in_play(party):
        yield from happen.mark(context.game, party, _LINK, target)
        yield from happen.mark(context.game, party, _GRAPPLES, values["grapples"])
        yield happen.narrate(context.game, f"{party} is alongside {target}: the crews can cross")


def cross_offers(turn: Turn) -> Iterator[Offer]:
    name = turn.name
    if (targets := _linked(turn.game, turn.party)) and "cross" not in turn.done:
        yield turn.offer(
            "cross",
            "Cross over",
            "SH-25",
            _cross,
            choice("target", "To", targets),
            says=lambda values: f"{name} crosses to {values['target']}",
        )


def _cross(context: Context, name: str, values: Values) -> Rule[None]:
    if (yield from withdraw(context, name)):
        yield from happen.seat(context.game, name, values["target"], drives=False)


def jump_offers(turn: Turn) -> Iterator[Offer]:
    name = turn.name
    if targets := sorted(_close_but_apart(turn), key=lambda other: other not in turn.rivals):
        yield turn.roll(
            "jump",
            "Jump across",
            "SH-25",
            lambda game, name, values: Plan(feat_check(game, name, "athletics", values)),
            _jump,
            choice("target", "To", targets),
            UNSTABLE,
            says=lambda values: f"{name} jumps for {values['target']}",
        )


def _jump(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    if not (yield from withdraw(context, name)):
        return
    if (yield from attempt(context, plan, "jump")).success:
        yield from _cross(context, name, values)
    else:
        yield from dismount(context, name, FELL)
        yield from hurt_by_chance(context, [name], (6, 6), "the fall's damage")


def dismount(context: Context, name: str, fate: str | None = None) -> Rule[None]:
    """Put a character on foot, at the place where their vehicle is."""
    if (here := context.game.scene.places.get(context.game.party_of(name))) is None:
        raise GoneError(name)
    yield from happen.seat(context.game, name, None, drives=False)
    yield from happen.move(context.game, name, here)
    yield from happen.fate(context.game, name, fate)


def wheel_offers(turn: Turn) -> Iterator[Offer]:
    if driver(turn.game, turn.party) is None:
        says = f"{turn.name} takes control of {turn.party}"
        offer = turn.offer("take-wheel", "Take the wheel", "SH-18", _take_wheel, says=says)
        yield replace(offer, usual=True)


def _take_wheel(context: Context, name: str, values: Values) -> Rule[None]:
    """Make a character the driver. In a chase, a boarder who does so seizes the vehicle."""
    party, side = context.game.party_of(name), context.game.character(name).side
    yield from happen.seat(context.game, name, party, drives=True)
    game, vehicle = context.game, context.game.vehicle(party)
    if vehicle.side == side or is_race(game):
        return
    if vehicle.side == "quarry":
        yield from happen.fate(game, party, "seized")
    else:
        yield VehicleEdited(replace(vehicle, side=side), audience=game.knowing(party))
        yield happen.narrate(game, f"{party} is now in the hands of the quarry", party)
