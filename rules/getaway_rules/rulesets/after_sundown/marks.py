"""Reads and wipes the notes that the rules keep for the length of a scene."""

from collections.abc import Collection

from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Rule, Table


def number(game: Game, name: str, key: str, otherwise: int = 0) -> int:
    value = game.mark(name, key)
    return value if isinstance(value, int) else otherwise


def amount(game: Game, name: str, key: str) -> float:
    value = game.mark(name, key)
    return value if isinstance(value, int | float) else 0


def word(game: Game, name: str, key: str) -> str:
    value = game.mark(name, key)
    return value if isinstance(value, str) else ""


def names(game: Game, name: str, key: str) -> tuple[str, ...]:
    value = game.mark(name, key)
    return value if isinstance(value, tuple) else ()


def wipe(table: Table, keys: Collection[str]) -> Rule[None]:
    """Everybody's marks under these keys."""
    for name, key in table.game.marks:
        if key in keys:
            yield from happen.mark(table.game, name, key, None)
