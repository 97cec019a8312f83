"""One leg of a route (AS-40), and those who lie in wait at its end (AS-42)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.cast import Speed
from getaway_events.wire.offers import Odds, Preview
from getaway_projections.game import Game, GoneError
from getaway_projections.panels import spell_speed
from getaway_rules import fields, happen
from getaway_rules.marks import measured, wipe
from getaway_rules.scenario.speed import convert
from getaway_rules.steps import Ask, Context, Knows, Offer, Rule, ask

from ..abilities import is_super_fast
from ..chase.leads import CAUGHT, ESCAPED, is_after, quarry_of, set_lead, stepped
from ..chase.stunts import DRIVING, driver_of, wipe_out
from ..choices import choices, with_test
from ..conditions import is_pinned
from ..dice import passes
from ..paces import metres, spell_metres
from ..pools import Test, preview
from ..powers.switches import USED
from ..settings import Road, settings
from ..sheets import trait
from ..teamwork import end_help
from . import roads

CRASHED: Final = "crashed"
STRANDED: Final = "stranded"
SPEED: Final = "speed"  # a mark: the metres a round driven on the last leg
_JUMPED: Final = "jumped"  # a mark: this character has used their one try to jump on
_CRAWL: Final = 10  # the usual speed where none is safe


def leg_offers(game: Game, vehicle: str) -> Iterator[Offer]:
    name, place = driver_of(game, vehicle), game.scene.places[vehicle] + 1
    safe, goal = roads.safe_speed(game, place), settings(game, Road).route[place].name
    top = max(1, int(convert(Speed(metres(game, vehicle), "m"), safe.unit)))

    def speed_of(values: Values) -> Speed:
        return Speed(values.get("speed", min(safe.value, top)), safe.unit)

    def says(values: Values) -> str:
        at = f" at {spell_speed(speed_of(values))}" if game.is_open(vehicle) else ""
        return f"{name} drives toward {goal}{at}"

    def odds(knows: Knows, values: Values) -> Preview:
        test = _test(name, speed_of(values), safe, values)
        covered = spell_metres(convert(speed_of(values), "m"))
        if test.threshold:
            return preview(game, test, knows)
        return Preview(roll=f"No test at {covered}", odds=Odds(success=1))

    def rule(context: Context, values: Values) -> Rule[None]:
        yield from _drive(
            context, vehicle, speed_of(values), _test(name, speed_of(values), safe, values)
        )

    if safe.value or trait(game, name, "drive"):
        usual = min(int(safe.value) or _CRAWL, top)
        speed = fields.number("speed", f"Speed in {safe.unit}", usual, 1, top)
        yield Offer(
            "drive",
            f"Drive to {goal}, safe at {spell_speed(safe)}",
            name,
            rule,
            fields=(speed, *choices(game, Test(name, "driving", DRIVING))),
            usual=True,
            cite="AS-39",
            says=says,
            preview=odds,
        )
    if safe.value:
        label = "Keep to the safe speed"
        yield Offer("keep", label, name, rule, passes=True, cite="AS-39", says=says)
    else:
        skilled = trait(game, name, "drive")
        why = (
            "No speed is safe" if skilled else "Nobody without the drive skill can set out in this"
        )
        yield stay_offer(name, vehicle, f"{why}: stay here")


def stay_offer(name: str, vehicle: str, label: str) -> Offer:
    def stay(context: Context, values: Values) -> Rule[None]:
        yield from _drop_out(context, vehicle, STRANDED)

    says = f"{name} goes no further"
    cost = f"This ends the drive for {vehicle}."
    return Offer("concede", label, name, stay, passes=True, confirm=cost, cite="AS-40", says=says)


def _test(name: str, speed: Speed, safe: Speed, values: Values) -> Test:
    needed = roads.threshold(speed, safe)
    return Test(name, "driving", DRIVING, threshold=needed, wipes_out=1).chosen(values)


def _drop_out(context: Context, vehicle: str, fate: str) -> Rule[None]:
    yield from happen.fate(context.game, vehicle, fate)
    if quarry := quarry_of(context.game, vehicle):
        yield from set_lead(context, quarry, vehicle, ESCAPED)


def _drive(context: Context, vehicle: str, speed: Speed, test: Test) -> Rule[None]:
    place, covered = context.game.scene.places[vehicle] + 1, convert(speed, "m")
    made = not test.threshold or (yield from passes(context, test))
    yield from end_help(context, list(context.game.vehicle(vehicle).crew))
    yield from wipe(context, [USED])
    if not made:
        yield from wipe_out(context, vehicle)
        return (yield from _drop_out(context, vehicle, CRASHED))
    yield from happen.mark(context.game, vehicle, SPEED, covered)
    if context.game.vehicle(vehicle).side == "quarry":
        yield from _pass_by(context, vehicle, place, covered)
    yield from happen.move(context.game, context.game.vehicle(vehicle).name, place)
    game, quarry = context.game, quarry_of(context.game, vehicle)
    if quarry and is_after(game, quarry, vehicle):
        ahead = measured(game, quarry, SPEED)
        lead = stepped(game.scene.leads[quarry, vehicle], ahead, covered)
        why = f"{quarry if ahead > covered else vehicle} drove faster"
        yield from set_lead(context, quarry, vehicle, lead, why)


def _pass_by(context: Context, vehicle: str, place: int, covered: float) -> Rule[None]:
    for name in context.game.parties():
        with suppress(GoneError):
            options = partial(_jump_options, name, vehicle, place, covered)
            prompt, private = f"to jump on {vehicle} or not", not context.game.is_open(name)
            answer = yield from ask(Ask(name, "jump-on", prompt, options, private))
            if answer.action == "jump-on":
                yield from _jump(context, name, vehicle, covered, answer.values)


def _outruns(game: Game, name: str, covered: float) -> bool:
    return is_super_fast(game, name) and metres(game, name) >= covered


def _jump_test(game: Game, name: str) -> Test:
    return Test(name, "jump", ("agility", "athletics"), threshold=roads.jump_threshold(game))


def _jump_options(name: str, vehicle: str, place: int, covered: float, game: Game) -> list[Offer]:
    on_foot = name in game.characters and name in game.scene.places and game.in_play(name)
    if not on_foot or is_pinned(game, name) or not game.in_play(vehicle):
        return []
    decline = Offer("decline", "Let it pass", name, passes=True)
    if game.scene.places[name] <= place and _outruns(game, name, covered):
        label, says = f"Run {vehicle} down", f"{name} runs {vehicle} down"
        return [Offer("jump-on", label, name, usual=True, cite="AS-42", says=says), decline]
    if game.scene.places[name] != place or game.mark(name, _JUMPED):
        return []
    label, says = f"Jump on {vehicle}", f"{name} leaps at {vehicle} as it passes"
    jump = Offer("jump-on", label, name, usual=True, cite="AS-42", says=says)
    return [with_test(game, _jump_test(game, name), jump), decline]


def _jump(context: Context, name: str, vehicle: str, covered: float, values: Values) -> Rule[None]:
    if not _outruns(context.game, name, covered):
        yield from happen.mark(context.game, name, _JUMPED, True)
        if not (yield from passes(context, _jump_test(context.game, name).chosen(values))):
            return
    yield from happen.seat(context.game, name, vehicle, drives=False)
    if context.game.character(name).side == "pursuer":
        yield from happen.fate(context.game, vehicle, CAUGHT)
