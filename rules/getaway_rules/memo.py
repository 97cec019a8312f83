"""Caches what the rules work out about one game. `getaway_projections.memo` explains keys."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, TypeVarTuple

from getaway_projections.game import Game
from getaway_projections.memo import Memo

Args = TypeVarTuple("Args")
T = TypeVar("T")

_Results = dict[tuple[object, ...], Any]  # by the function and its other arguments


class _LatestGame:
    """The results of all `per_game` functions for the game that was last asked about."""

    def __init__(self) -> None:
        self.game = Game()
        self.results: _Results = {}
        self._memo = Memo[_Results]()

    def switch_to(self, game: Game) -> None:
        self.game, self.results = game, self._memo.get(game.memo_key, dict)


_latest: Final = _LatestGame()
_MISSING: Final[Any] = object()


def per_game(work: Callable[[Game, *Args], T]) -> Callable[[Game, *Args], T]:
    """Cache a pure function of a game and hashable arguments, until the game has another value.

    The odds against each of several targets start from the same values, for example. Callers share
    the results, so none may change them. Rules run in one thread, and this takes no lock.
    """

    def cached(game: Game, *args: *Args) -> T:
        if game is not _latest.game:  # a shortcut: an object is always equal to itself
            _latest.switch_to(game)
        results, key = _latest.results, (work, args)
        result: T = results.get(key, _MISSING)
        if result is _MISSING:
            result = results[key] = work(game, *args)
        return result

    return cached
