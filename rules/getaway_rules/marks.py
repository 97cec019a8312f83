"""Reads marks, a ruleset's own notes on a scene, as values of a known type, and clears them."""

from collections.abc import Collection
from operator import itemgetter

from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Context, Rule


def counted(game: Game, name: str, key: str, otherwise: int = 0) -> int:
    mark = game.mark(name, key)
    return mark if isinstance(mark, int) else otherwise


def measured(game: Game, name: str, key: str) -> float:
    mark = game.mark(name, key)
    return mark if isinstance(mark, int | float) else 0


def worded(game: Game, name: str, key: str) -> str:
    mark = game.mark(name, key)
    return mark if isinstance(mark, str) else ""


def listed(game: Game, name: str, key: str) -> tuple[str, ...]:
    mark = game.mark(name, key)
    return mark if isinstance(mark, tuple) else ()


def marked(game: Game, key: str) -> list[str]:
    """Return those who have a mark with this key, the earliest first."""
    if key not in map(itemgetter(1), game.marks):  # the usual case, found without a Python loop
        return []
    return [name for name, own in game.marks if own == key]


def wipe(context: Context, keys: Collection[str]) -> Rule[None]:
    """Clear the marks with these keys, on every actor and on the scene."""
    for name, key in context.game.marks:
        if key in keys:
            yield from happen.mark(context.game, name, key, None)


def forget(context: Context, gone: str, keys: Collection[str]) -> Rule[None]:
    """Take an actor out of the marks with these keys, so that they cannot mean a namesake."""
    for (name, key), mark in context.game.marks.items():
        if key in keys and mark == gone:
            yield from happen.mark(context.game, name, key, None)
        elif key in keys and isinstance(mark, tuple):
            yield from happen.mark(context.game, name, key, tuple(n for n in mark if n != gone))
