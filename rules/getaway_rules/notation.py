"""What the notations of all rulesets share: the limits on free rolls, and repeating a roll."""

from dataclasses import dataclass
from typing import Final

from getaway_events.table import FreeResult
from getaway_events.wire.offers import Odds
from getaway_rules.ruleset import Notation
from getaway_rules.steps import RefusedError, Rule

MAX_DICE: Final = 100  # in one message, before any aces
MAX_SIDES: Final = 100
MAX_RESULTS: Final = 20  # in one message, since each is a line of the journal
MAX_LENGTH: Final = 100  # characters of one roll, without its comment


def check_size(dice: int, results: int) -> None:
    """Refuse a message whose rolls are too large together, before any of them is made."""
    if results > MAX_RESULTS:
        raise RefusedError(f"A message gives at most {MAX_RESULTS} results.")
    if dice > MAX_DICE:
        raise RefusedError(f"A message rolls 1 to {MAX_DICE} dice in all.")


@dataclass(frozen=True)
class Repeated:
    """The same roll, made several times with new dice."""

    once: Notation
    times: int

    def __post_init__(self) -> None:
        if not 1 <= self.times <= MAX_RESULTS:
            raise RefusedError(f"A roll is made 1 to {MAX_RESULTS} times.")

    @property
    def dice(self) -> int:
        return self.once.dice * self.times

    @property
    def results(self) -> int:
        return self.once.results * self.times

    def odds(self, target: int | None) -> Odds:
        once = self.once.odds(target)
        critical = once.critical_failure
        return Odds(
            success=self._at_least_once(once.success),
            raised=None if once.raised is None else self._at_least_once(once.raised),
            critical_failure=None if critical is None else self._at_least_once(critical),
        )

    def roll(self) -> Rule[list[FreeResult]]:
        results = []
        for _ in range(self.times):
            results += yield from self.once.roll()
        return results

    def _at_least_once(self, chance: float) -> float:
        return 1 - (1 - chance) ** self.times
