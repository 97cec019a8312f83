"""Caches what the rules work out about the latest game, since one move asks the same many times.

Callers share the results, so none may change them. Rules run in one thread, and this takes no lock.
"""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, Final, TypeVar, cast

from msgspec.structs import astuple, replace

from getaway_projections.game import Game

F = TypeVar("F", bound=Callable[..., Any])  # takes a game, and then hashable positional arguments

_Results = dict[tuple[object, ...], Any]  # by the function and its other arguments


class _Latest:
    """The game that was last asked about, and the results for it and for its cast."""

    def __init__(self) -> None:
        self.game = self.cast = Game()
        self.for_game: _Results = {}
        self.for_cast: _Results = {}

    def switch_to(self, game: Game) -> None:
        stripped = replace(game, initiative=None, marks=None, gm_points=None)
        if not all(map(is_, astuple(stripped), astuple(self.cast))):
            self.cast, self.for_cast = stripped, {}
        self.game, self.for_game = game, {}


_latest: Final = _Latest()


def per_game(work: F) -> F:
    """Cache a pure function of a game and hashable arguments, until another game is asked about."""

    @wraps(work)
    def cached(game: Game, *args: object) -> object:
        if game is not _latest.game:
            _latest.switch_to(game)
        results = _latest.for_game
        if (key := (work, args)) not in results:
            results[key] = work(game, *args)
        return results[key]

    return cast(F, cached)


def per_cast(work: F) -> F:
    """Cache a function of the actors and the scene. Most events leave those as they are.

    The function is given a game without its initiative, marks and GM's points, so that it fails
    at once if it reads what its key leaves out.
    """

    @wraps(work)
    def cached(game: Game, *args: object) -> object:
        if game is not _latest.game and game is not _latest.cast:
            _latest.switch_to(game)
        results = _latest.for_cast
        if (key := (work, args)) not in results:
            results[key] = work(_latest.cast, *args)
        return results[key]

    return cast(F, cached)
