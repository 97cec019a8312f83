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
    return f"used:{effect.name}:{effect.kind}:{'+'.join(effect.rolls)}"


def active(game: Game, name: str) -> Iterable[Effect]:
    return game.actor(name).effects


def defenders(game: Game, name: str | None, against: str | None) -> tuple[str, ...]:
    """Return those whose effects work against a roll: its target, and the target's vehicle."""
    if against is None or not game.has(against):
        return ()
    ride = game.rides.get(against)
    is_outside = ride is not None and (name is None or game.rides.get(name) != ride)
    return (against, ride) if ride and is_outside else (against,)


def candidates(
    game: Game, name: str | None, vehicle: str | None, against: str | None, effects_of: EffectsOf
) -> list[Source]:
    """Return the effects that could apply to any roll of somebody's against one target."""
    own = (each for each in (name, vehicle) if each is not None)
    found = [Source(e, each) for each in own for e in effects_of(game, each) if e.whom == "bearer"]
    found += [Source(effect, None) for effect in game.scene.effects if name is not None]
    for each in defenders(game, name, against):
        found += [Source(e, each) for e in effects_of(game, each) if e.whom == "against"]
    return found


def applying(game: Game, roll: Situation, among: Iterable[Source]) -> list[Source]:
    """Return those of the effects that touch the roll, and whose conditions are met."""
    if not (found := [each for each in among if not roll.rolls.isdisjoint(each.effect.rolls)]):
        return found
    facts = roll.rolls | roll.facts
    return [each for each in found if holds(each.effect, facts) and not _is_used(game, each)]


def sources(game: Game, roll: Situation) -> list[Source]:
    """Return the active effects that apply to a roll, in a ruleset whose sheets give no others."""
    return applying(game, roll, candidates(game, roll.name, roll.vehicle, roll.against, active))


def _is_used(game: Game, source: Source) -> bool:
    effect = source.effect
    if effect.uses != "once-a-round":
        return False
    return game.mark(source.owner or "", used_mark(effect)) == game.initiative.round
