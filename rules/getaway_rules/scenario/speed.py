"""Top speeds, in the three units that scenarios use."""

import re
from typing import Annotated, Final

from msgspec import Meta

from getaway_events.cast import Speed, SpeedUnit
from getaway_projections.panels import spell_speed
from getaway_rules.scenario import spelling

_UNITS: Final[dict[str, SpeedUnit]] = {
    **dict.fromkeys(("km/h", "kmh", "kph", "kmph", "km/hr"), "km/h"),
    **dict.fromkeys(("mph", "mi/h"), "mph"),
    **dict.fromkeys(("m", "metres", "meters", "m/round"), "m"),
}
# Metres in a round of 12 seconds.
_METRES: Final[dict[SpeedUnit, float]] = {"km/h": 10 / 3, "mph": 5.36, "m": 1}
_FASTEST: Final = 100_000


def read_speed(typed: object) -> Speed:
    """Parse a speed such as "90 mph". Raises ValueError with the cause."""
    squeezed = spelling.plain(typed[:100]).replace(" ", "") if isinstance(typed, str) else ""
    parts = re.fullmatch(r"([0-9.,]+)(.+)", squeezed)
    if parts is None or parts[2] not in _UNITS:
        raise ValueError(
            f'{spelling.quote(typed)} is not a speed such as "90 mph", "140 km/h" '
            'or "150 m" (metres a round)'
        )
    try:
        return Speed(round(spelling.decimal(parts[1], "", 0, _FASTEST), 2), _UNITS[parts[2]])
    except spelling.FaultError as fault:
        raise ValueError(fault.cause) from None


def convert(speed: Speed, unit: SpeedUnit) -> float:
    """Convert a speed to `unit`, rounded so that speeds which are equal on paper compare equal."""
    return round(speed.value * _METRES[speed.unit] / _METRES[unit], 6)


SpeedText = Annotated[
    str,
    Meta(
        examples=["90 mph", "140 km/h", "150 m"],
        extra={"tidy": lambda typed: spell_speed(read_speed(typed))},
    ),
]
