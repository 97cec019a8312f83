"""Caches the latest result of a pure computation, under the values that it was computed from.

Every cache that outlives a moment follows one rule: its key is the inputs themselves, compared
with `==`. Nothing is ever invalidated, and no cache can change an answer. There are two forms:

- `functools.lru_cache`, where the inputs are hashable and encounters can share the results.
- `Memo`, where they are not hashable, or the result belongs to one room or one viewer.

Comparing is cheap because moments share whatever did not change, and Python's containers skip
items that are the same object. `==` ignores the order of a dict, so a dict that is read in order
goes into a key as a list. `Game.memo_key` does that for a whole game.

Within one move, the rules also share results through `getaway_rules.memo`.
"""

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")


class Memo(Generic[T]):
    """Holds one result with its inputs. Callers share the result, so none may change it."""

    __slots__ = ("_inputs", "_result")

    def __init__(self) -> None:
        self._inputs: tuple[object, ...] | None = None

    def get(self, inputs: tuple[object, ...], compute: Callable[[*Args], T], *args: *Args) -> T:
        """Return `compute(*args)`, or the last result if `inputs` are equal to the last call's.

        `inputs` must cover everything that `compute` reads.
        """
        if inputs != self._inputs:
            self._result = compute(*args)
        self._inputs = inputs  # even if equal: the next inputs share the most objects with these
        return self._result

    def put(self, inputs: tuple[object, ...], result: T) -> None:
        """Store a result that the caller has already computed."""
        self._inputs, self._result = inputs, result
