"""The drive (AS-38 to AS-42): rounds until a car is running, then a leg at a time."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Side
from getaway_events.event import EVERYONE
from getaway_events.scene import InitiativeLost, Track
from getaway_projections.game import Fact, Game
from getaway_projections.panels import spell_speed
from getaway_rules import happen
from getaway_rules.ruleset import SceneKind
from getaway_rules.scenario import spelling
from getaway_rules.steps import Context, Offer, Rule

from ..chase import leads
from ..chase.leads import CAUGHT, pursuers
from ..chase.stunts import DRIVING
from ..conditions import (
    STALLED,
    STANCES,
    WIPED_OUT,
    can_move,
    contenders,
    has,
    is_pinned,
    is_wrecked,
    lift,
    lift_from_all,
    remaining,
)
from ..round import play, turns
from ..round.fray import fighters
from ..round.movement import pace_facts, parked
from ..round.vehicles import cut_engines, get_in_offers, start_engine_offers, take_wheel_offer
from ..settings import OUTCOMES, Road, settings
from ..sheets import sheet
from ..staging import lay, show_facts
from ..teamwork import assist_offers
from . import roads
from .legs import CRASHED, STRANDED, leg_offers, stay_offer

ARRIVED: Final = "arrived"


def _driven(game: Game, side: Side) -> list[str]:
    return [party for party in contenders(game, side) if party in game.vehicles]


def _on_the_road(game: Game) -> list[str]:
    return [party for party in remaining(game, "quarry") if party in game.vehicles]


def _is_boarding(game: Game) -> bool:
    """Return whether no quarry's car is running yet, and somebody can still get in (AS-41)."""
    if any(can_move(game, party) or game.scene.places.get(party) for party in _on_the_road(game)):
        return False
    people = [game.character(name) for name in fighters(game)]
    return (
        any(game.vehicle(name).side == "quarry" for name in parked(game))
        and any(who.side == "quarry" for who in people)
        and any(who.name not in game.rides for who in people)
    )


def set_up(context: Context) -> Rule[None]:
    road = settings(context.game, Road)
    yield from lay(context, Track("route", tuple(place.name for place in road.route)))
    yield from cut_engines(context)


def offers(game: Game) -> Iterator[Offer]:
    if _is_boarding(game):
        yield from play.offers(game)
        return
    places = game.scene.places
    for quarry in _on_the_road(game):
        behind = [party for party in pursuers(game, quarry) if places[party] < places[quarry]]
        for vehicle in behind or [quarry]:
            yield from _crew_offers(game, vehicle)
    waiting = [party for party in _on_the_road(game) if not places[party]]
    for name in remaining(game, "quarry"):
        if name in game.characters and not places[name] and not is_pinned(game, name):
            yield from (replace(each, usual=True) for each in get_in_offers(game, name, waiting, 0))


def _able_crew(game: Game, vehicle: str) -> list[str]:
    return [name for name in game.members(vehicle) if not is_pinned(game, name)]


def _crew_offers(game: Game, vehicle: str) -> Iterator[Offer]:
    crew, driver = _able_crew(game, vehicle), game.driver(vehicle)
    if can_move(game, vehicle):
        yield from leg_offers(game, vehicle)
        yield from assist_offers(game, vehicle, DRIVING)
    else:
        if driver in crew and has(game, vehicle, STALLED):
            yield from start_engine_offers(game, vehicle, partial(_start_engine, vehicle))
        yield stay_offer(crew[0], vehicle, "Stay here")
    yield from (take_wheel_offer(name, vehicle, 0) for name in crew if name != driver)


def _start_engine(vehicle: str, context: Context, values: Values) -> Rule[None]:
    yield from lift(context, vehicle, [STALLED], "the engine catches")


def judge(context: Context) -> Rule[None]:
    game = context.game
    lead = settings(game, Road).lead
    yield from leads.pair_up(context, _driven(game, "quarry"), _driven(game, "pursuer"), lead)
    yield from _place_newcomers(context)
    if game.scene.started:
        yield from play.judge(context)
        yield from leads.judge_pursuers(context)
        for party in sorted(remaining(context.game, "quarry"), key=game.characters.__contains__):
            yield from happen.fate(context.game, party, _fate(context.game, party))
    yield from show_facts(context, _road_facts(context.game) | pace_facts(context.game))


def _place_newcomers(context: Context) -> Rule[None]:
    route = [place.name for place in settings(context.game, Road).route]
    for party in context.game.parties():
        game = context.game
        if party in (places := game.scene.places):
            continue
        place = min((places[name] for name in _on_the_road(game) if name in places), default=0)
        if party in game.characters and (spot := sheet(game, party).waits_at):
            if found := spelling.find(spot, route):
                place = route.index(found)
            else:
                text = f"{party} waits at {spelling.quote(spot)}, which is not on this route"
                yield happen.confide(game, text, party)
        yield from happen.move(game, party, place)


def _fate(game: Game, party: str) -> str | None:
    places = game.scene.places
    if party not in game.vehicles:
        in_reach = any(places[vehicle] <= places[party] for vehicle in _on_the_road(game))
        return None if in_reach or _is_boarding(game) else STRANDED
    if is_wrecked(game, party) or has(game, party, WIPED_OUT):
        return CRASHED
    if pursuers(game, party, [CAUGHT]):
        return CAUGHT
    if places[party] == len(settings(game, Road).route) - 1:
        return ARRIVED
    return None if _able_crew(game, party) or _is_boarding(game) else STRANDED


def _road_facts(game: Game) -> dict[str, Fact]:
    route, (what, _) = settings(game, Road).route, roads.conditions(game)
    signs = {"Conditions": what} if what else {}
    for vehicle in _on_the_road(game):
        if (place := game.scene.places[vehicle] + 1) < len(route):
            signs[f"Safe speed to {route[place].name}"] = spell_speed(roads.safe_speed(game, place))
    return {label: Fact(text, None, EVERYONE) for label, text in signs.items()}


def outcome(game: Game) -> str | None:
    if remaining(game, "quarry"):
        return None
    fates = {game.scene.fates[party] for party in contenders(game, "quarry")} or {STRANDED}
    return fates.pop() if len(fates) == 1 else "mixed"


def advance(context: Context) -> Rule[None]:
    if _is_boarding(context.game):
        yield from play.advance(context)
    elif slots := context.game.initiative.slots:
        yield from (InitiativeLost(name, audience=EVERYONE) for name in slots)
        yield from lift_from_all(context, STANCES)
        yield from turns.end_round(context)
    else:
        yield from leads.pick_quarries(context, _on_the_road(context.game))


SCENE: Final = SceneKind(
    label="Drive",
    settings=Road,
    outcomes=OUTCOMES,
    offers=offers,
    outcome=outcome,
    set_up=set_up,
    judge=judge,
    advance=advance,
    leads=leads.RUNNING,
    arrive=leads.arrive,
)
