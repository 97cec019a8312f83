"""Writes what lasts from scene to scene into an entry, and gives it back to an actor.

Whatever play changes about an actor is on its record: wounds, conditions, counters, effects, points
and impairments. All of that lasts, except the ruleset's passing conditions and the effects that
have an end. So a ruleset needs no code of its own for a saved cast to keep its harm.
"""

import re
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from getaway_events.cast import (
    Character,
    CharacterWounded,
    Impairment,
    Vehicle,
    VehicleImpaired,
    VehicleWounded,
)
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_projections.impairments import impairments_of, totals
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.definitions import EffectForm, read_effect
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.forms import within
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.lasting_forms import (
    EffectPart,
    Lasting,
    LastingEffect,
    LastingOfCharacter,
    LastingOfVehicle,
)
from getaway_rules.scenario.sections import CharacterEntry, VehicleEntry
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, RefusedError, Rule

EARLIER: Final = "before this scene"


def lasts(ruleset: Ruleset, effect: Effect) -> bool:
    """Return whether an effect outlasts a rest, and is of a kind that an entry can hold."""
    kinds = (*ruleset.vocabulary.kinds, *ruleset.downtime.lasting_kinds)
    return effect.ends == "never" and not effect.source and effect.kind in kinds


def lasting_conditions(ruleset: Ruleset, actor: Character | Vehicle) -> tuple[str, ...]:
    return tuple(each for each in actor.conditions if each not in ruleset.downtime.passing)


def write_harm(ruleset: Ruleset, game: Game, name: str) -> dict[str, Any]:
    """Return an actor's `wounds` and `lasting` keys, without what its sheet gives anyway."""
    actor = game.actor(name)
    usual = _with_wounds_alone(ruleset, game, actor)
    conditions = lasting_conditions(ruleset, actor)
    found: dict[str, Any] = {
        "boxes": actor.boxes if actor.boxes != usual.boxes else "",
        "conditions": None if {*conditions} == {*usual.conditions} else conditions,
        "counters": {k: n for k, n in actor.counters.items() if usual.counters.get(k) != n},
        "effects": [effect for effect in actor.effects if lasts(ruleset, effect)],
    }
    if isinstance(actor, Vehicle):
        found["impairments"] = impairments_of(actor)
    elif isinstance(usual, Character) and actor.points != usual.points:
        found["points"] = actor.points
    form = LastingOfVehicle if isinstance(actor, Vehicle) else LastingOfCharacter
    lasting = msgspec.json.encode(msgspec.convert(msgspec.to_builtins(found), form))
    keys = {"wounds": actor.wounds, "lasting": msgspec.json.decode(lasting)}
    return {key: value for key, value in keys.items() if value}


def _with_wounds_alone(
    ruleset: Ruleset, game: Game, actor: Character | Vehicle
) -> Character | Vehicle:
    """Return the actor as an entry with its sheet and its `wounds` would make it."""
    new = replace(actor, wounds=0, boxes="", conditions=(), effects=(), counters={})
    if isinstance(new, Character):
        game = replace(game, characters=game.characters | {new.name: ruleset.fresh(game, new)})
    else:
        game = replace(game, vehicles=game.vehicles | {new.name: new})
    if actor.wounds:
        game = run_quietly(game, lambda own: ruleset.set_wounds(own, new.name, actor.wounds))[1]
    return game.actor(new.name)


def give_harm(
    ruleset: Ruleset,
    context: Context,
    name: str,
    entry: CharacterEntry | VehicleEntry,
    place: str,
    why: str = EARLIER,
) -> Rule[None]:
    """Give an actor the `wounds` and `lasting` of the entry at `place`."""
    if entry.wounds is not None and entry.wounds != context.game.actor(name).wounds:
        yield from _give_wounds(ruleset, context, name, entry.wounds, place, why)
    if (lasting := entry.lasting) is None:
        return
    place = within(place, "lasting")
    yield from _give_boxes(context.game, name, lasting.boxes.upper(), place, why)
    yield from _give_conditions(ruleset, context, name, lasting, place, why)
    for counter, value in lasting.counters.items():
        yield from happen.count(context.game, name, counter, value, why)
    for n, form in enumerate(lasting.effects):
        effect = _read_effect(ruleset, form, f"{place}.effects[{n}]")
        yield lifetime.give(context.game, name, effect, why)
    if isinstance(lasting, LastingOfVehicle):
        yield from _give_impairments(context, name, lasting, place, why)
    elif lasting.points is not None and (
        gain := lasting.points - context.game.character(name).points
    ):
        yield happen.gain_points(context.game, name, ruleset.currency, gain, why)


def _give_wounds(
    ruleset: Ruleset, context: Context, name: str, wounds: int, place: str, why: str
) -> Rule[None]:
    """The ruleset calls every such change a ruling, so the journal is given `why` in its place."""
    try:
        events, _ = run_quietly(context.game, lambda own: ruleset.set_wounds(own, name, wounds))
    except RefusedError as refusal:
        raise FaultError(within(place, "wounds"), str(refusal)) from None
    for event in events:
        yield replace(event, why=why) if event.why == RULING else event


def _give_boxes(game: Game, name: str, typed: str, place: str, why: str) -> Rule[None]:
    """Give the filled boxes their kinds, the worst first. `wounds` says how many there are."""
    actor, seen = game.actor(name), game.seeing(name)
    if not re.fullmatch("[ALN]*", typed):
        cause = "expected the letters A, L and N, for Aggravated, Lethal and Normal"
        raise FaultError(within(place, "boxes"), cause)
    given = sorted(typed)[: len(actor.boxes)]
    if (boxes := "".join(sorted([*given, *actor.boxes[len(given) :]]))) == actor.boxes:
        return
    if isinstance(actor, Vehicle):
        yield VehicleWounded(name, actor.wounds, actor.wrecked, boxes, audience=seen, why=why)
    else:
        yield CharacterWounded(name, actor.wounds, boxes, audience=seen, why=why)


def _give_conditions(
    ruleset: Ruleset, context: Context, name: str, lasting: Lasting, place: str, why: str
) -> Rule[None]:
    if lasting.conditions is None:
        return
    place = within(place, "conditions")
    given = [
        spelling.one_of(typed, ruleset.conditions, place, "a condition")
        for typed in lasting.conditions
    ]
    for condition in (*context.game.actor(name).conditions, *given):
        yield from happen.condition(context.game, name, condition, on=condition in given, why=why)


def _read_effect(ruleset: Ruleset, form: LastingEffect, place: str) -> Effect:
    parts = tuple(
        _read_part(ruleset, form.name, part, f"{place}.parts[{n}]")
        for n, part in enumerate(form.parts)
    )
    if words := ruleset.downtime.lasting_kinds.get(kind := form.kind.strip().lower()):
        of = tuple(spelling.one_of(word, words, f"{place}.of") for word in form.of)
        return Effect(name=form.name, kind=kind, of=of, text=form.text, parts=parts)
    if not (form.rolls or form.of) and kind == "add":  # it is a note on the card, or all parts
        text = form.text or ("" if parts else "no effect in play")
        return Effect(name=form.name, text=text, parts=parts)
    return replace(_read_part(ruleset, form.name, form, place), text=form.text, parts=parts)


def _read_part(ruleset: Ruleset, name: str, form: EffectPart, place: str) -> Effect:
    keys = form.kind, form.amount, form.rolls, form.when, form.of, form.whom
    return replace(read_effect(name, EffectForm(*keys), ruleset.vocabulary, place), uses=form.uses)


def _give_impairments(
    context: Context, name: str, lasting: LastingOfVehicle, place: str, why: str
) -> Rule[None]:
    for each in lasting.impairments:
        had = impairments_of(context.game.vehicle(name))
        handling, percent, lost = totals((*had, Impairment(each.handling, each.speed, each.lost)))
        if percent <= 0:
            raise FaultError(within(place, "impairments"), "together they leave no speed at all")
        audience = context.game.knowing(name)
        yield VehicleImpaired(name, handling, percent, lost, audience=audience, why=why)
