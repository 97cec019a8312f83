"""Puts effects on an actor or on the scene, uses them up, and ends them."""

from collections.abc import Callable, Iterable
from typing import Any, Final

from msgspec.structs import replace

from getaway_events.effects import Effect, EffectsChanged, End
from getaway_events.event import EVERYONE
from getaway_events.scene import SceneSet
from getaway_projections.folds import evolve
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule

from .matching import Source, used_mark

MOST_EFFECTS: Final = 50  # that the GM can put on one bearer


def borne(game: Game, bearer: str | None) -> tuple[Effect, ...]:
    """Return the active effects of an actor, or with None those of the scene."""
    return game.scene.effects if bearer is None else game.actor(bearer).effects


@per_cast
def bearers(game: Game) -> list[str | None]:
    """Return all who have an active effect, with None for the scene."""
    actors = (*game.characters.values(), *game.vehicles.values())
    found: list[str | None] = [actor.name for actor in actors if actor.effects]
    return [*found, None] if game.scene.effects else found


def _changed(game: Game, bearer: str | None, now: tuple[Effect, ...], why: str) -> EffectsChanged:
    audience = EVERYONE if bearer is None else game.knowing(bearer)
    return EffectsChanged(bearer, now, audience=audience, why=why)


def give(game: Game, bearer: str | None, effect: Effect, why: str = "") -> EffectsChanged:
    had = borne(game, bearer)
    alike = (each.id for each in had if each.name == effect.name)
    numbered = replace(effect, id=max(alike, default=0) + 1)
    return _changed(game, bearer, (*had, numbered), why)


def remove(
    game: Game, bearer: str | None, goes: Callable[[Effect], bool], why: str = ""
) -> Rule[None]:
    had = borne(game, bearer)
    if (kept := tuple([effect for effect in had if not goes(effect)])) != had:
        yield _changed(game, bearer, kept, why)


def remove_everywhere(context: Context, goes: Callable[[Effect], bool]) -> Rule[None]:
    for bearer in bearers(context.game):
        yield from remove(context.game, bearer, goes)


def use_up(context: Context, used: Iterable[Source]) -> Rule[None]:
    """Remove the effects that work once, and note those that work once a round."""
    spent: dict[str | None, list[Effect]] = {}
    for effect, owner in used:
        if effect.uses == "once":
            spent.setdefault(owner, []).append(effect)
        elif effect.uses == "once-a-round":
            now = context.game.initiative.round
            yield from happen.mark(context.game, owner or "", used_mark(effect), now)
    for owner, effects in spent.items():
        yield from remove(context.game, owner, effects.__contains__)


def is_due(game: Game, effect: Effect, end: End) -> bool:
    return effect.ends == end and effect.through <= game.initiative.round


def lapse(game: Game, name: str, end: End) -> Rule[None]:
    """End an actor's effects that last until the start, or the end, of its turn."""
    return remove(game, name, lambda effect: is_due(game, effect, end))


def lapse_past_rounds(context: Context) -> Rule[None]:
    now = context.game.initiative.round
    return remove_everywhere(
        context, lambda effect: effect.ends == "round" and effect.through < now
    )


def change_scene(
    context: Context,
    kind: str,
    settings: dict[str, Any],
    stays: Callable[[Effect], bool] = lambda effect: False,
    title: str = "",
) -> Rule[None]:
    """Set the next scene, and end every effect that neither outlasts a scene nor `stays`."""
    yield from remove_everywhere(context, lambda each: each.ends != "never" and not stays(each))
    yield SceneSet(kind, settings, title, audience=EVERYONE)


def without_single_uses(game: Game) -> Game:
    """Return the game as if no effect were active that a roll would use up.

    A secret roll is worked out in that game, since using one up would give the roll away.
    """
    for bearer in bearers(game):
        for event in remove(game, bearer, lambda effect: effect.uses == "once"):
            game = evolve(game, event) if isinstance(event, EffectsChanged) else game
    return game
