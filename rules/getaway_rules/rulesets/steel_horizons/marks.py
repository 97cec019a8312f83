"""Typed reading of the marks in which the rules keep their books."""

from getaway_projections.game import Game


def listed(game: Game, name: str, key: str) -> tuple[str, ...]:
    mark = game.mark(name, key)
    return mark if isinstance(mark, tuple) else ()


def counted(game: Game, name: str, key: str) -> int:
    mark = game.mark(name, key)
    return mark if isinstance(mark, int) else 0
