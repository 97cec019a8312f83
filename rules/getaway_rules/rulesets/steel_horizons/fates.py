"""Parties that drop out of a chase or a race, and come back if the GM mends the cause."""

from typing import Final

from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.steps import Context, Rule
from getaway_rules.systems.savage_worlds.harm.crashes import WRECKED
from getaway_rules.systems.savage_worlds.parties import able, driver, is_race, kind
from getaway_rules.systems.savage_worlds.turns import UNMANNED

from .ranges import show_leads

RIDERLESS: Final = "riderless"
CALLED_OFF: Final = "called-off"  # the outcome when nobody is left to escape or to win
_FOLLOWING_FROM_DAMAGE: Final = (WRECKED, INCAPACITATED, RIDERLESS, UNMANNED)


def disabled(game: Game, party: str) -> str | None:
    """Return the fate of a party that cannot go on, or None if it can."""
    if party in game.characters:
        return None if driver(game, party) else INCAPACITATED
    vehicle = game.vehicles[party]
    if vehicle.wrecked:
        return WRECKED
    if driver(game, party):
        return None
    crew = able(game, party)
    if kind(game, party) == "mount" and not game.members(party):
        return RIDERLESS
    if vehicle.side == "quarry" and not is_race(game):
        manned = any(game.characters[n].side == "quarry" for n in crew)
        return None if manned or not game.scene.started else UNMANNED
    # Any other vehicle runs on until its card comes up (SH-18).
    return UNMANNED if not crew and game.scene.fates.get(party) == UNMANNED else None


def judge_damage(context: Context) -> Rule[None]:
    game = context.game
    for party in game.parties():
        if game.scene.fates.get(party) in (None, *_FOLLOWING_FROM_DAMAGE):
            yield from happen.fate(game, party, disabled(game, party))
    if context.game is not game:  # a party that is back in the scene needs its leads again
        yield from show_leads(context)
