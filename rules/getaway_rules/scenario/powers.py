"""Reads the `[[powers]]` that a scenario defines."""

from collections.abc import Iterable
from typing import Any, Final

from getaway_rules.effects.vocabulary import squash
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.spelling import FaultError

MOST_POWERS: Final = 100


def read_powers(
    entries: Iterable[tuple[str, object]], ruleset: Ruleset, faults: Faults
) -> tuple[dict[str, Any], ...]:
    """Return the powers that have no fault. Each of the `entries` comes with its place."""
    found: dict[str, dict[str, Any]] = {}
    for count, (place, typed) in enumerate(entries):
        if ruleset.read_power is None or count == MOST_POWERS:
            most = f"at most {MOST_POWERS}" if ruleset.read_power else "no"
            faults.add(FaultError(place, f"a scenario for {ruleset.title} defines {most} powers"))
            return ()
        power = faults.attempt(ruleset.read_power, typed, place)
        if power and found.setdefault(squash(power["name"]), power) is not power:
            cause = f"{spelling.quote(power['name'])} is defined twice"
            faults.add(FaultError(f"{place}.name", cause))
    return tuple(found.values())
