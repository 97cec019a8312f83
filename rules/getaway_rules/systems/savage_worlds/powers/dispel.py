"""Dispelling: ending a power that is on somebody, or stopping a casting from Hold."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from .. import conditions, turns
from ..actions.turn import Turn
from ..checks import Check, Plan, preview, trait_check
from ..parties import BOUND, are_foes
from ..rolls import attempt, resisted
from ..sheets import person
from . import ongoing, points
from .castings import Cast
from .known import Known, known_powers
from .ongoing import Active, active_powers
from .plans import CASTING
from .targets import Reach


def _arcane_check(game: Game, name: str, *purposes: str) -> Check:
    return trait_check(game, name, points.arcane_skill(person(game, name)), *purposes)


def end_a_power(context: Context, cast: Cast, bearer: str) -> Rule[None]:
    """Pit the casting roll against the caster of one of the powers on somebody."""
    name = cast.casting.name
    if (active := (yield from _pick(context, name, bearer))) is None:
        yield happen.narrate(context.game, f"There is no power on {bearer} to end", bearer)
        return
    game, caster = context.game, active.effect.source
    opposes = game.in_play(caster) and are_foes(game, name, caster)
    defender = _arcane_check(game, caster, "resist") if opposes else None
    outcome = yield from resisted(context, cast.check, cast.result, defender, "dispelling")
    if outcome.won:
        yield from ongoing.end(context, [active], "dispelled")
        if outcome.raises and bearer in context.game.characters:
            yield from conditions.gain(context, bearer, conditions.DISTRACTED)


def _pick(context: Context, name: str, bearer: str) -> Rule[Active | None]:
    """Return the power to end. The default is the newest that a foe has cast.

    Only those who may read the bearer's card are given a choice, since that would name its powers.
    """

    def borne(game: Game) -> dict[str, Active]:
        found = [each for each in reversed(active_powers(game)) if each.bearer == bearer]
        found.sort(key=lambda a: not (game.has(s := a.effect.source) and are_foes(game, name, s)))
        return {each.effect.name: each for each in found}

    def options(game: Game) -> Iterator[Offer]:
        if names := list(borne(game)):
            fields = (choice("power", "Which", names),)
            yield Offer("pick-power", "End a power", name, fields=fields, passes=True, usual=True)

    game = context.game
    if len(found := borne(game)) < 2 or (game.characters[name].player and not game.is_open(bearer)):
        return next(iter(found.values()), None)
    question = Ask(name, "pick-power", "to pick a power", lambda now: [*options(now)], private=True)
    answer = yield from ask(question)
    return borne(context.game)[answer.values["power"]]


def _ready_dispel(game: Game, name: str, caster: str) -> Known | None:
    """Return the power with which somebody on Hold could stop a foe's casting, if any."""
    if not (game.in_play(name) and conditions.status(game, name) == "holding"):
        return None
    if not are_foes(game, name, caster) or conditions.has(game, name, BOUND):
        return None
    for known in known_powers(game, name).values():
        if known.power.form.rule == "dispel" and (known.cost or 0) <= points.left(game, name):
            reach = Reach(Turn(game, name))
            if caster in reach.everybody and reach.stretch(known, caster) == 1:
                return known
    return None


def is_stopped(context: Context, cast: Cast) -> Rule[bool]:
    """Let each foe on Hold try to dispel a power as it is cast, and return whether one did."""
    for name in context.game.initiative.having("holding"):
        with suppress(GoneError):
            if name in context.game.characters and (yield from _counter(context, cast, name)):
                return True
    return False


def _counter_offers(cast: Cast, name: str, game: Game) -> list[Offer]:
    caster = cast.casting.name
    offers = [Offer("decline", "Stay on Hold", name, passes=True)]
    if known := _ready_dispel(game, name, caster):
        plan = _counter_plan(game, cast, name)
        offers.append(
            Offer(
                "dispel",
                f"Stop {caster}'s casting for {count(known.cost or 0, 'Power Point')}",
                name,
                usual=True,
                says=f"{name} comes off Hold to stop {caster}'s casting",
                preview=lambda knows, _: preview(game, knows, plan),
            )
        )
    return offers


def _counter_plan(game: Game, cast: Cast, name: str) -> Plan:
    defender = _arcane_check(game, cast.casting.name, "resist")
    return Plan(_arcane_check(game, name, CASTING, "dispel"), defender=defender)


def _counter(context: Context, cast: Cast, name: str) -> Rule[bool]:
    if (known := _ready_dispel(context.game, name, cast.casting.name)) is None:
        return False
    options, private = partial(_counter_offers, cast, name), not context.game.is_open(name)
    answer = yield from ask(Ask(name, "dispel", "to stop a casting or not", options, private))
    if answer.action == "decline":
        return False
    plan = _counter_plan(context.game, cast, name)
    result = yield from attempt(context, Plan(plan.check), "casting")
    yield from points.change(context, name, -(known.cost or 0) if result.success else -1)
    if result.critical:
        yield from ongoing.backlash(context, name)
    won = result.success and (
        (yield from resisted(context, plan.check, result, plan.defender, "dispelling")).won
    )
    yield from turns.end_turn(context, name)
    return won
