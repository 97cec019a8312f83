"""The tools that turn a chase into a fight and back, with the same people and gaps (SW-38)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Final, NamedTuple

import msgspec
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import VehicleEdited
from getaway_events.effects import Effect, EffectsChanged
from getaway_events.event import EVERYONE, GM_ONLY
from getaway_events.scene import Narrated, SceneSet, SceneStarted
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.fields import advanced, choice
from getaway_rules.forms import read_form, store_form
from getaway_rules.marks import worded
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Offer, Rule

from ..attacks.arms import is_aim
from ..chases.endings import ABANDONED, ESCAPED
from ..conditions import CARRIED_ON
from ..engagement import can_engage, engage
from ..harm.berserk import RAGE_TURNS
from ..light import light_of
from ..setting import FIGHT_KIND, is_fight
from ..tools import tool
from .moves import SURRENDERED
from .places import DROVE, LAST_RIDE, note_ride

CHASE_KIND: Final = "chase"
_CHASE_SETTINGS: Final = "chase-settings"  # a mark on a fight: those of the chase that led to it
_LASTING_MARKS: Final = (RAGE_TURNS,)
_LASTING_FATES: Final = ("out", "gave-up", SURRENDERED, ESCAPED)  # who has one stays out
_ON_FOOT: Final = "On foot"
_UNDECIDED: Final = "The scene would be over at once, so it waits. Set it right, and then start it."


class _Seat(NamedTuple):
    vehicle: str
    drives: bool

    def __str__(self) -> str:
        return f"{'Driving' if self.drives else 'Aboard'} {self.vehicle}"


def handover_tools(scenes: dict[str, SceneKind], game: Game) -> Iterator[Offer]:
    """Yield the tool that leads from a chase to a fight, or back, if the ruleset has both."""
    if {CHASE_KIND, FIGHT_KIND} - scenes.keys() or game.scene.kind not in (CHASE_KIND, FIGHT_KIND):
        return
    whole = tuple([p for p in game.sides if p in game.vehicles and not game.vehicles[p].wrecked])
    if is_fight(game):
        people = (name for name in game.characters if whole and not game.hidden(name))
        usual = tuple([(name, _seat_to_return_to(game, name, whole)) for name in people])
        yield _chase_tool(scenes[CHASE_KIND], whole, usual)
    else:
        crews = tuple([(vehicle, tuple(game.members(vehicle))) for vehicle in whole])
        yield _fight_tool(scenes[FIGHT_KIND], crews)


def _seat_to_return_to(game: Game, name: str, vehicles: tuple[str, ...]) -> _Seat | None:
    """Return the seat that somebody has, or last had if they are fit and still beside it."""
    vehicle, party, places = worded(game, name, LAST_RIDE), game.party_of(name), game.scene.places
    if vehicle not in vehicles or places.get(party) != places.get(vehicle):
        return None
    is_able = game.in_play(name)
    if party != vehicle and not is_able:
        return None
    return _Seat(vehicle, is_able and bool(game.mark(name, DROVE)))


@lru_cache(maxsize=1024)
def _fight_tool(fight: SceneKind, crews: tuple[tuple[str, tuple[str, ...]], ...]) -> Offer:
    """Return the tool with which everybody gets out, unless the GM leaves them where they are."""
    choices = {
        name: (None, _Seat(vehicle, name == crew[0])) for vehicle, crew in crews for name in crew
    }
    return _tool(fight, FIGHT_KIND, choices)


@lru_cache(maxsize=1024)
def _chase_tool(
    chase: SceneKind, vehicles: tuple[str, ...], usual: tuple[tuple[str, _Seat | None], ...]
) -> Offer:
    seats = [_Seat(vehicle, drives) for vehicle in vehicles for drives in (True, False)]
    return _tool(chase, CHASE_KIND, {name: (seat, None, *seats) for name, seat in usual})


def _tool(following: SceneKind, kind: str, choices: Mapping[str, Sequence[_Seat | None]]) -> Offer:
    """Return a tool with a field for each person's seat. Their first choice is the default."""
    seats = {str(seat): seat for own in choices.values() for seat in own if seat}
    fields = (
        advanced(choice(name, name, dict.fromkeys(str(seat or _ON_FOOT) for seat in own).keys()))
        for name, own in choices.items()
    )
    rule, says = partial(_hand_over, following, kind, seats), f"It turns into a {kind}"
    label, edits = f"Turn it into a {kind}", [Edit("scene")]
    return tool(f"start-{kind}", label, rule, *fields, says=says, edits=edits)


def _hand_over(
    following: SceneKind, kind: str, seats: dict[str, _Seat], context: Context, values: Values
) -> Rule[None]:
    before = context.game
    for bearer in filter(None, lifetime.bearers(before)):
        yield from _carry_effects(before, bearer)
    yield SceneSet(kind, _settings(before, following), audience=EVERYONE)
    yield from _carry_marks(before, context)
    yield from _carry_effects(before, None)
    seating = {name: seats.get(value) for name, value in values.items()}
    yield from _seat_everybody(context, seating)
    yield from _carry_places(before, context)
    yield from following.set_up(context)
    yield from happen.mark(context.game, "", CARRIED_ON, None)
    yield from following.judge(context)
    for pair in before.scene.engaged:
        if can_engage(context.game, *pair):
            yield from engage(context.game, *pair)
    if following.outcome(context.game):
        yield Narrated(_UNDECIDED, audience=GM_ONLY)
    else:
        yield SceneStarted(audience=EVERYONE)


def _settings(before: Game, following: SceneKind) -> dict[str, Any]:
    """Return the settings of any chase that is resumed, with the present light."""
    earlier = msgspec.json.decode(worded(before, "", _CHASE_SETTINGS) or "{}")
    return store_form(read_form(earlier | {"light": light_of(before)}, following.settings, "scene"))


def _carry_marks(before: Game, context: Context) -> Rule[None]:
    yield from happen.mark(context.game, "", CARRIED_ON, True)
    for (name, key), mark in before.marks.items():
        if key in _LASTING_MARKS:
            yield from happen.mark(context.game, name, key, mark)
    if not is_fight(before):
        settings = msgspec.json.encode(dict(before.scene.settings)).decode()
        yield from happen.mark(context.game, "", _CHASE_SETTINGS, settings)
        for name, vehicle in before.rides.items():
            drives = before.vehicles[vehicle].driver == name
            yield from note_ride(context.game, name, vehicle, drives=drives)


def _lasts(effect: Effect) -> bool:
    return "support" not in effect.of and not is_aim(effect)


def _carry_effects(before: Game, bearer: str | None) -> Rule[None]:
    """Keep a bearer's effects, but for Support and Aim. Rounds are then counted from 1 again."""
    had, gone = lifetime.borne(before, bearer), before.initiative.round
    kept = tuple(replace(e, through=max(0, e.through - gone)) for e in had if _lasts(e))
    if kept != had or (kept and bearer is None):
        audience = EVERYONE if bearer is None else before.knowing(bearer)
        yield EffectsChanged(bearer, kept, audience=audience)


def _seat_everybody(context: Context, seating: dict[str, _Seat | None]) -> Rule[None]:
    for name in context.game.characters:
        if not context.game.hidden(name):
            ride, drives = seating.get(name) or (None, False)
            yield from happen.seat(context.game, name, ride, drives=drives)
    for vehicle in context.game.vehicles.values():
        game = context.game
        if game.hidden(vehicle.name) or is_fight(game):
            continue
        crew = [name for name in game.members(vehicle.name) if game.in_play(name)]
        if crew and vehicle.driver not in crew:
            yield from happen.seat(game, crew[0], vehicle.name, drives=True)
        now = context.game.vehicles[vehicle.name]
        if crew and (side := game.characters[str(now.driver)].side) != now.side:
            yield VehicleEdited(replace(now, side=side), audience=game.knowing(now.name))


def _carry_places(before: Game, context: Context) -> Rule[None]:
    """Put each party where it, or else its driver, was.

    Those who had left the scene stay out, unless that would leave their side with nobody.
    """
    game, fates = context.game, before.scene.fates
    present = (who for who in before.characters.values() if not before.hidden(who.name))
    manned = {w.side for w in present if fates.get(before.party_of(w.name)) not in _LASTING_FATES}
    for party in game.parties():
        was = before.party_of((not is_fight(game) and game.driver(party)) or party)
        if was in before.scene.places:
            yield from happen.move(game, party, before.scene.places[was])
        if party in game.vehicles and not (is_fight(game) or game.members(party)):
            yield from happen.fate(game, party, ABANDONED)
        elif (fate := fates.get(was)) in _LASTING_FATES and game.sides[party] in manned:
            yield from happen.fate(game, party, fate)
