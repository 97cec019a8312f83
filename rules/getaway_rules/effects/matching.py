"""Finds the effects that bear on a roll."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from msgspec import Struct

from getaway_events.effects import Effect
from getaway_projections.game import Game

# Gives all the effects of an actor: the active ones, and those of the abilities on its sheet.
EffectsOf = Callable[[Game, str], Iterable[Effect]]


class Situation(Struct, frozen=True, kw_only=True):
    """What a roll is, in the words that effects use."""

    name: str | None  # who rolls, unless it is the GM
    rolls: frozenset[str]
    facts: frozenset[str] = frozenset()
    vehicle: str | None = None  # with which the roll is made, so that its effects count too
    against: str | None = None


class Source(NamedTuple):
    effect: Effect
    owner: str | None  # on whose sheet or card it is; None is the scene


def holds(effect: Effect, facts: Collection[str]) -> bool:
    """Return whether the effect's condition is met."""
    return all(
        (fact.removeprefix("not-") in facts) != fact.startswith("not-") for fact in effect.when
    )


def used_mark(effect: Effect) -> str:
    """Return the key of the mark that holds the last round in which the effect was used."""
    return f"used:{effect.name}"


def active(game: Game, name: str) -> Iterable[Effect]:
    return game.actor(name).effects


def defenders(game: Game, roll: Situation) -> tuple[str, ...]:
    """Return those whose effects work against the roll: its target, and the target's vehicle."""
    if roll.against is None or not game.has(roll.against):
        return ()
    ride = game.rides.get(roll.against)
    inside = ride is None or (roll.name is not None and game.rides.get(roll.name) == ride)
    return (roll.against, ride) if ride and not inside else (roll.against,)


def sources(
    game: Game, roll: Situation, effects_of: EffectsOf = active, lent: Iterable[Source] = ()
) -> list[Source]:
    """Return the effects that apply to the roll. `lent` are those of allies who are in range."""
    found = [
        Source(effect, name)
        for name in (roll.name, roll.vehicle)
        if name is not None
        for effect in effects_of(game, name)
        if effect.whom == "bearer"
    ]
    found += lent
    if roll.name is not None:
        found += [Source(effect, None) for effect in game.scene.effects]
    found += [
        Source(effect, name)
        for name in defenders(game, roll)
        for effect in effects_of(game, name)
        if effect.whom == "against"
    ]
    found = [source for source in found if not roll.rolls.isdisjoint(source.effect.rolls)]
    facts = roll.rolls | roll.facts if found else ()
    return [each for each in found if holds(each.effect, facts) and not _is_used(game, each)]


def _is_used(game: Game, source: Source) -> bool:
    effect = source.effect
    if effect.uses != "once-a-round":
        return False
    return game.mark(source.owner or "", used_mark(effect)) == game.initiative.round
