"""Rooftops: the smallest ruleset that has turns, dice, a question and an outcome."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from getaway_events.action import Values
from getaway_events.cast import CharacterWounded, VehicleWounded
from getaway_events.dice import Die, Modifier, Roll
from getaway_events.event import EVERYONE
from getaway_events.scene import InitiativeSet, RoundBegan, Track, TrackLaid
from getaway_events.wire.offers import Odds, Preview
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.ruleset import Blank, Ruleset, SceneKind
from getaway_rules.steps import Ask, Context, Knows, Offer, Rule, ask, throw

LEDGE = 5  # what a leap needs, on a d6 plus Legs
SAFETY = 6  # the roof on which a quarry is safe


class Sheet(Struct, frozen=True):
    legs: Annotated[int, Meta(ge=0, le=3, description="Added to every leap.")] = 1


def legs(game: Game, runner: str) -> Modifier:
    return Modifier("Legs", as_form(game.character(runner).sheet, Sheet).legs)


def leap(runner: str, context: Context, values: Values) -> Rule[None]:
    (face,) = yield from throw(runner, "test", [6], "a leap")
    bonus = legs(context.game, runner)
    total = face + bonus.value
    roll = Roll(
        what="a leap", dice=(Die(6, (face,)),), modifiers=(bonus,), total=total, target=LEDGE
    )
    yield happen.rolled(context.game, runner, "test", roll)
    made = total >= LEDGE or (yield from scramble(context, runner))
    yield happen.resolved(context.game, runner, "leap", "across" if made else "short", made)
    if made:
        party = context.game.party_of(runner)
        yield from happen.move(context.game, party, context.game.scene.places[party] + 1)


def scramble(context: Context, runner: str) -> Rule[bool]:
    """Offer to spend a point of Nerve to save a missed leap, and return whether it was spent."""

    def options(game: Game) -> list[Offer]:
        keep = Offer("keep", "Fall short", runner, passes=True)
        says = f"{runner} scrambles across"
        spend = Offer("scramble", "Spend Nerve", runner, usual=True, cite="RT-2", says=says)
        return [spend, keep] if game.character(runner).points else [keep]

    if not context.game.character(runner).points:
        return False
    answer = yield from ask(Ask(runner, "scramble", "to scramble or fall", options, private=True))
    if answer.action == "scramble":
        yield happen.gain_points(context.game, runner, "Nerve", -1)
    return answer.action == "scramble"


def take_turn(runner: str, leaps: bool, context: Context, values: Values) -> Rule[None]:
    yield happen.turn(runner, "done")  # first, so that a turn which is cut short is still used up
    if leaps:
        yield from leap(runner, context, values)


def preview(game: Game, runner: str, knows: Knows, values: Values) -> Preview:
    bonus = legs(game, runner)
    chance = (7 - LEDGE + bonus.value) / 6
    return Preview(roll="d6", modifiers=(bonus,), odds=Odds(success=chance))


def offers(game: Game) -> Iterator[Offer]:
    for runner in game.initiative.having("acting"):
        yield Offer(
            "leap",
            "Leap to the next roof",
            runner,
            partial(take_turn, runner, True),
            usual=True,
            cite="RT-1",
            says=f"{runner} leaps",
            preview=partial(preview, game, runner),
        )
        yield Offer("end-turn", "Wait", runner, partial(take_turn, runner, False), passes=True)


def runners(game: Game) -> list[str]:
    return [name for party in game.parties() if (name := game.driver(party)) and game.in_play(name)]


def advance(context: Context) -> Rule[None]:
    game, running = context.game, runners(context.game)
    if acting := game.initiative.having("acting"):
        if acting[0] not in running:
            yield happen.turn(acting[0], "done")
    elif waiting := game.initiative.having("waiting"):
        yield happen.turn(waiting[0], "acting")
    else:
        yield RoundBegan(game.initiative.round + 1, audience=EVERYONE)
        for runner in running:
            roof = game.scene.places[game.party_of(runner)]
            yield InitiativeSet(runner, rank=roof, score=roof, audience=EVERYONE)


def set_up(context: Context) -> Rule[None]:
    roofs = tuple(f"roof {number}" for number in range(SAFETY + 1))
    yield TrackLaid(Track("route", roofs), audience=EVERYONE)


def judge(context: Context) -> Rule[None]:
    for party in context.game.parties():
        if party not in context.game.scene.places:
            start = 2 if context.game.actor(party).side == "quarry" else 0
            yield from happen.move(context.game, party, start)


def outcome(game: Game) -> str | None:
    roofs = {"quarry": [], "pursuer": [-1]}
    for runner in runners(game):
        party = game.party_of(runner)
        roofs[game.actor(party).side].append(game.scene.places[party])
    if min(roofs["quarry"], default=-1) <= max(roofs["pursuer"]):
        return "caught"
    return "escaped" if max(roofs["quarry"]) >= SAFETY else None


def set_wounds(context: Context, name: str, wounds: int) -> Rule[None]:
    seen = context.game.seeing(name)
    if name in context.game.vehicles:
        yield VehicleWounded(name, wounds, wrecked=False, audience=seen, why=RULING)
    else:
        yield CharacterWounded(name, wounds, audience=seen, why=RULING)


RULESET = Ruleset(
    id="rooftops",
    title="Rooftops",
    credit="An example of how to add a ruleset.",
    package=__name__,
    scenes={
        "dash": SceneKind(
            label="Dash",
            outcomes=("escaped", "caught"),
            offers=offers,
            outcome=outcome,
            set_up=set_up,
            judge=judge,
            advance=advance,
        )
    },
    character_sheet=Sheet,
    vehicle_sheet=Blank,
    currency="Nerve",
    starting_points=lambda character: 1,
    wound_track=1,
    most_wounds=1,
    conditions=("incapacitated",),
    set_wounds=set_wounds,
    set_condition=lambda context, name, which, on: happen.condition(
        context.game, name, which, on=on, why=RULING
    ),
)
