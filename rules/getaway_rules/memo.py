"""Saves working out the same thing about one game twice."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from getaway_projections.game import Game

Args = TypeVarTuple("Args")
T = TypeVar("T")


def per_game(work: Callable[[Game, *Args], T]) -> Callable[[Game, *Args], T]:
    """Keeps the results for the latest game: the odds against each target start from the same.

    The results are shared, so they must never be changed.
    """
    latest: tuple[Game | None, dict[object, T]] = None, {}

    def remembering(game: Game, *args: *Args) -> T:
        nonlocal latest
        of, known = latest
        if of is not game:
            latest = game, (known := {})
        if args not in known:
            known[args] = work(game, *args)
        return known[args]

    return remembering
