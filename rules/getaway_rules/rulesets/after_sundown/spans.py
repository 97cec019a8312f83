"""Parses and formats spans of time, which are kept in seconds."""

import re
from typing import Annotated, Final

from msgspec import Meta

from getaway_rules.scenario import spelling

ROUND: Final = 12
MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR
UNITS: Final = {"seconds": 1, "rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}
MOST: Final = 9999  # of any one unit

_SPELLINGS: Final = {"s": "seconds", "min": "minutes", "h": "hours", "hr": "hours", "d": "days"}
_SPELLINGS.update({"sec": "seconds"} | {unit[:-1]: unit for unit in UNITS})


def read_span(typed: object) -> float:
    """Parse a span such as "20 minutes" into seconds. Raises ValueError with the cause."""
    squeezed = spelling.plain(typed[:100]).replace(" ", "") if isinstance(typed, str) else ""
    parts = re.fullmatch(r"([0-9.,]+)([a-z]+?)s?", squeezed)
    if parts is None or parts[2] not in _SPELLINGS:
        raise ValueError(f'{spelling.quote(typed)} is not a time such as "1 round" or "20 minutes"')
    try:
        return round(spelling.decimal(parts[1], "", 0.01, MOST), 2) * UNITS[_SPELLINGS[parts[2]]]
    except spelling.FaultError as fault:
        raise ValueError(fault.cause) from None


def spell_span(seconds: float) -> str:
    unit = next((unit for unit in reversed(UNITS) if seconds >= UNITS[unit]), "seconds")
    amount = f"{round(seconds / UNITS[unit], 2):.10g}"
    return f"{amount} {unit[:-1] if amount == '1' else unit}"


def in_whole_units(seconds: float) -> tuple[int, str]:
    """Return a span as a whole number and a unit: the largest exact one, or the closest fit."""
    fitting = [unit for unit in UNITS if seconds / UNITS[unit] <= MOST] or ["days"]
    unit = next((unit for unit in reversed(fitting) if not seconds % UNITS[unit]), fitting[0])
    return max(1, round(seconds / UNITS[unit])), unit


def _checked(typed: object) -> str:
    read_span(typed)
    return spelling.plain(str(typed)[:100])


SpanText = Annotated[str, Meta(examples=["3 rounds", "10 minutes"], extra={"tidy": _checked})]
