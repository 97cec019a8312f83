"""The range bands of a line on which there is no map (SH-13, SW-35)."""

from math import inf
from typing import Final, Literal, get_args

from getaway_projections.game import Game

Band = Literal["close", "short", "medium", "long", "extreme"]

BANDS: Final[tuple[str, ...]] = get_args(Band)
CLOSE, SHORT, MEDIUM, LONG, EXTREME = range(5)
_INCHES: Final = (0, 12, 24, 48, 96)


def as_inches(bands: int) -> float:
    """Return the distance across so many bands. No action reaches past extreme range."""
    return _INCHES[bands] if bands <= EXTREME else inf


def inches_apart(game: Game, party: str, other: str) -> float:
    """Return the distance between two parties whose places are bands."""
    return as_inches(abs(game.scene.places[party] - game.scene.places[other]))


def placed_at(game: Game, mover: str, other: str, band: str) -> int:
    """Return the place that puts a party at this range from another, on the side where it is.

    It stays where it is if that is the range already. From level, a quarry goes ahead.
    """
    here, there, bands = game.scene.places[mover], game.scene.places[other], BANDS.index(band)
    if bands == min(abs(here - there), EXTREME):
        return here
    is_ahead = here > there if here != there else game.actor(mover).side == "quarry"
    return there + bands if is_ahead else there - bands
