"""Collects the faults of a scenario or a form, so that all of them are reported at once."""

from collections.abc import Callable
from typing import Final, ParamSpec, TypeVar

from getaway_rules.scenario.spelling import FaultError

P = ParamSpec("P")
T = TypeVar("T")

MOST_FAULTS: Final = 50


class Faults:
    """The faults found so far in one table or list.

    A reader passes each part to `attempt`, and ends with `raise_any` or `require`. Reading stops
    at the first fault past `MOST_FAULTS`, so that a huge faulty file is refused quickly.
    """

    __slots__ = ("_found", "_ignored")

    def __init__(self) -> None:
        self._found: list[FaultError] = []
        self._ignored: set[str] = set()

    def add(self, error: FaultError) -> None:
        self._found += (fault for fault in error.faults if fault.place not in self._ignored)
        if len(self._found) > MOST_FAULTS:
            self.raise_any()

    def ignore(self, place: str) -> None:
        """Drop later faults at this place, because they would only follow from an earlier one."""
        self._ignored.add(place)

    def attempt(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Return what `read` returns, or None after keeping the faults that it raises."""
        try:
            return read(*args, **kwargs)
        except FaultError as error:
            self.add(error)
            return None

    def raise_any(self) -> None:
        """Raise the first fault, carrying the others."""
        if self._found:
            first, *others = self._found[: MOST_FAULTS + 1]
            raise FaultError(first.place, first.cause, others) from None

    def require(self, attempted: T | None) -> T:
        """Raise if there is any fault, and else return the result of an `attempt`."""
        self.raise_any()
        assert attempted is not None
        return attempted


def listed(error: FaultError) -> tuple[list[FaultError], bool]:
    """Return the faults to show, and whether there are more than those."""
    return error.faults[:MOST_FAULTS], len(error.faults) > MOST_FAULTS
