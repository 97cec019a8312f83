"""Declaring movement (AS-8), Going Faster (AS-10) and Disengaging (AS-16)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.wire.offers import Field
from getaway_projections.game import Fact, Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Context, Offer, Rule

from ..choices import with_test
from ..conditions import COVER, DISENGAGING, is_pinned, is_under_way, is_wrecked, lift
from ..dice import roll, verdict
from ..paces import HASTE, PACE, PACES, STILL, Pace, metres, pace_of, paces_of, spell_metres
from ..pools import Test
from . import budget
from .fray import can_act, engaged, foes, score, takes_part
from .strikes import break_cover

TOWARD: Final = "toward"  # a mark: the vehicle that somebody is making for


def yet_to_declare(game: Game) -> list[str]:
    """Return who must declare movement next: the lowest scores among those who have not."""
    movers = [
        name
        for name in game.initiative.having("waiting")
        if game.mark(name, PACE) is None and name not in game.rides and not is_pinned(game, name)
    ]
    lowest = min((score(game, name) for name in movers), default=0)
    return [name for name in movers if score(game, name) == lowest]


def parked(game: Game) -> list[str]:
    """Return the vehicles that somebody on foot can walk up to (AS-42)."""
    here = (name for name in game.vehicles if takes_part(game, name))
    return [name for name in here if not is_under_way(game, name) and not is_wrecked(game, name)]


def movement_offers(game: Game, name: str) -> Iterator[Offer]:
    def move(action: str, label: str, cite: str, verb: str, usual_pace: str) -> Offer:
        fields, rule = _fields(game, name, usual_pace), partial(_move, name, action == "disengage")
        says = partial(_says, name, verb)
        return Offer(action, label, name, rule, fields=fields, cite=cite, says=says)

    yield move("declare-move", "Move", "AS-9", "moves", "careful-walk")
    if any(engaged(game, name, foe) and can_act(game, foe) for foe in foes(game, name)):
        yield move("disengage", "Disengage", "AS-16", "breaks away", "exhausting-run")
    rule, says = partial(_stand, name), f"{name} stays put"
    yield Offer("decline", "Stay put", name, rule, passes=True, usual=True, cite="AS-8", says=says)


def _fields(game: Game, name: str, usual_pace: str) -> tuple[Field, ...]:
    paces = {slug: _label(game, name, PACES[slug]) for slug in paces_of(game, name)}
    pace = choice("pace", "Pace", paces, usual_pace if usual_pace in paces else list(paces)[-1])
    vehicles = {vehicle: vehicle for vehicle in parked(game)}
    return (pace, choice("toward", "To", {"": "No vehicle"} | vehicles)) if vehicles else (pace,)


def _label(game: Game, name: str, pace: Pace) -> str:
    spared = " (none in close combat)" if pace.penalty != pace.in_close_combat else ""
    penalty = f", {pace.penalty} dice{spared}" if pace.penalty else ""
    return f"{pace.title}: {round(metres(game, name, pace), 1):g} m{penalty}"


def _says(name: str, verb: str, values: Values) -> str:
    title = PACES[values["pace"]].title
    toward = f" toward {values['toward']}" if values.get("toward") else ""
    return f"{name} {verb}{toward} at {'an' if title[0] in 'EO' else 'a'} {title}"


def _move(name: str, disengages: bool, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, name, PACE, values["pace"])
    yield from happen.mark(context.game, name, TOWARD, values.get("toward") or None)
    yield from lift(context, name, COVER)
    yield from break_cover(context, name)
    if disengages:
        yield from happen.condition(context.game, name, DISENGAGING, on=True)


def _stand(name: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, name, PACE, "")


def go_faster_offers(game: Game, name: str, pace: Pace) -> Iterator[Offer]:
    if pace != STILL and game.mark(name, HASTE) is None and not is_pinned(game, name):
        test = Test(name, "burst of speed", ("strength", "agility"))
        rule, says = partial(_go_faster, test, pace), f"{name} puts everything into speed"
        offer = Offer("go-faster", "Go faster", name, rule, cite="AS-10", says=says)
        yield with_test(game, test, offer)


def _go_faster(test: Test, pace: Pace, context: Context, values: Values) -> Rule[None]:
    name = test.name
    yield from budget.spend(context, name, budget.COMPLEX)
    hits = yield from roll(context, test.chosen(values))
    yield from happen.mark(context.game, name, HASTE, hits)
    yield verdict(context.game, test, "faster" if hits else "no faster", bool(hits))
    covered = spell_metres(metres(context.game, name, pace))
    yield happen.confide(context.game, f"{name} now makes {covered}", name)


def pace_facts(game: Game) -> dict[str, Fact]:
    def told(name: str, pace: Pace) -> str:
        covered = f", {round(metres(game, name, pace), 1):g} m" if game.is_open(name) else ""
        return pace.title + covered

    paces = {name: pace_of(game, name) for name in game.initiative.order}
    moving = {name: pace for name, pace in paces.items() if pace != STILL}
    return {f"{name}'s pace": Fact(told(name, p), None, EVERYONE) for name, p in moving.items()}
