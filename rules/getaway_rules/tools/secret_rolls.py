"""Decides when a roll that the GM calls for is kept from the players, in any ruleset."""

from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.fields import flag

IN_SECRET: Final = flag("secret", "In secret")


def is_secret_roll(game: Game, values: Values) -> bool:
    """Return whether the GM ticked `IN_SECRET`, or the target is hidden and would be revealed."""
    return bool(values[IN_SECRET.name]) or game.hidden(values["target"])
