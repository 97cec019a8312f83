"""Vehicles in a round: getting in and out, starting the engine (AS-41), and the PIT (AS-32)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice, titled
from getaway_rules.steps import Context, Offer, Rule

from ..chase.stunts import (
    DRIVING,
    ask_driver,
    attempt,
    driver_of,
    match_offers,
    stunt_offer,
    wipe_out,
)
from ..conditions import STALLED, has, is_pinned, is_under_way, is_wrecked, lift
from ..pools import Test
from ..settings import Ground, settings
from . import budget
from .fray import takes_part
from .movement import TOWARD, parked

_CRANKED: Final = "cranked"  # a mark: the key has been turned, and the engine has yet to catch

OfferRule = Callable[[Context, Values], Rule[None]]


def cut_engines(context: Context) -> Rule[None]:
    """Stall the vehicles that start a scene with their engines off.

    Those are the ones with no driver, and the quarry's if `engine_running` is off.
    """
    running = settings(context.game, Ground).engine_running
    for vehicle in context.game.vehicles.values():
        if context.game.driver(vehicle.name) is None or (vehicle.side == "quarry" and not running):
            yield from happen.condition(context.game, vehicle.name, STALLED, on=True)


def vehicle_offers(game: Game, name: str) -> Iterator[Offer]:
    if is_pinned(game, name):
        return
    if (ride := game.ride(name)) is None:
        yield from get_in_offers(game, name, parked(game), budget.SIMPLE)
        return
    moving, drives = is_under_way(game, ride.name), ride.driver == name
    if drives and has(game, ride.name, STALLED) and not game.mark(ride.name, _CRANKED):
        yield from start_engine_offers(game, ride.name, partial(_crank, name, ride.name))
    if not drives and not moving:
        yield take_wheel_offer(name, ride.name, budget.SIMPLE)
    if drives or not moving:
        rule = partial(_sit, name, None, False, budget.SIMPLE)
        says = f"{name} gets out of {ride.name}"
        yield Offer("get-out", f"Get out of {ride.name}", name, rule, says=says)
    if drives and moving and ride.side == "pursuer" and budget.left(game, name) >= budget.COMPLEX:
        yield from _pit_offers(game, name, ride.name)


def get_in_offers(game: Game, name: str, within_reach: list[str], cost: int) -> Iterator[Offer]:
    def get_in(context: Context, values: Values) -> Rule[None]:
        yield from _sit(name, values["target"], values["seat"] == "driver", cost, context, values)

    side = game.character(name).side
    if own := [vehicle for vehicle in within_reach if game.vehicle(vehicle).side == side]:
        usual = "passenger" if game.driver(own[0]) else "driver"
        seat = choice("seat", "As", titled(("driver", "passenger")), usual)
        yield Offer(
            "get-in",
            "Get in",
            name,
            get_in,
            fields=(choice("target", "Which", own), seat),
            cite="AS-41",
            says=lambda values: f"{name} gets into {values['target']}",
        )


def take_wheel_offer(name: str, vehicle: str, cost: int) -> Offer:
    rule = partial(_sit, name, vehicle, True, cost)
    return Offer("take-wheel", "Take the wheel", name, rule, says=f"{name} takes the wheel")


def _sit(
    name: str, vehicle: str | None, drives: bool, cost: int, context: Context, values: Values
) -> Rule[None]:
    yield from budget.spend(context, name, cost)
    yield from happen.seat(context.game, name, vehicle, drives=drives)


def start_engine_offers(game: Game, vehicle: str, rule: OfferRule) -> Iterator[Offer]:
    if not is_wrecked(game, vehicle):
        name = driver_of(game, vehicle)
        label, says = "Start the engine", f"{name} turns the key"
        yield Offer("start-engine", label, name, rule, usual=True, cite="AS-41", says=says)


def _crank(name: str, vehicle: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.SIMPLE)
    yield from happen.mark(context.game, name, TOWARD, None)
    yield from happen.mark(context.game, vehicle, _CRANKED, True)
    if _awaited(context.game, vehicle):
        yield happen.narrate(context.game, f"{vehicle}'s engine turns over, and does not catch yet")


def _awaited(game: Game, vehicle: str) -> bool:
    """Return whether somebody who is making for the vehicle has yet to finish their turn."""
    return any(
        slot.status != "done" and game.mark(name, TOWARD) == vehicle
        for name, slot in game.initiative.slots.items()
    )


def catch_engines(context: Context) -> Rule[None]:
    for vehicle in context.game.vehicles:
        if context.game.mark(vehicle, _CRANKED) and not _awaited(context.game, vehicle):
            yield from happen.mark(context.game, vehicle, _CRANKED, None)
            yield from lift(context, vehicle, [STALLED], "the engine catches")


def _pit_offers(game: Game, name: str, ride: str) -> Iterator[Offer]:
    quarries = game.parties("quarry")
    if targets := [n for n in quarries if is_under_way(game, n) and takes_part(game, n)]:
        test = Test(name, "stunt", DRIVING, wipes_out=1)
        offer = Offer(
            "pit",
            "Try a PIT",
            name,
            partial(_pit, test, ride),
            fields=(choice("target", "On", targets),),
            cite="AS-32",
            says=lambda values: f"{name} tries to spin {values['target']} off the road",
        )
        yield stunt_offer(game, test, offer, (), ())


def _pit(test: Test, ride: str, context: Context, values: Values) -> Rule[None]:
    target, threshold = values["target"], values["threshold"]

    def answering(game: Game) -> Test:
        return Test(driver_of(game, target), "match", DRIVING, threshold=threshold, wipes_out=1)

    def options(game: Game) -> list[Offer]:
        able = is_under_way(game, target)
        return match_offers(game, answering(game), "AS-32", "wipe out") if able else []

    yield from budget.spend(context, test.name, budget.COMPLEX)
    if (yield from attempt(context, test.chosen(values))) < threshold:
        return (yield from wipe_out(context, ride))
    answer = yield from ask_driver(context, target, "match", "to match the PIT", options)
    match = answering(context.game).chosen(answer.values)
    if answer.action == "concede" or (yield from attempt(context, match)) < threshold:
        yield from wipe_out(context, target)
