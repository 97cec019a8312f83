"""The autopilot's choice of a stunt, in either kind of chase."""

from math import prod
from typing import Final

from getaway_projections.game import Game
from getaway_rules.steps import Knows

from ..chase import short
from ..chase.leads import LEADS, NARROW, RUNNING, WIDE, pursuers, quarry_of
from ..chase.stunts import THRESHOLDS, driver_of, usual_pool
from ..odds import chance
from ..paces import metres
from ..pools import Test, pool, size
from .duel import Duel, pursuers_best, quarrys_best

_UNKNOWN_POOL: Final = 6  # the dice assumed for somebody whose sheet is secret


def _dice(game: Game, knows: Knows, party: str, traits: tuple[str, ...]) -> int:
    driver = driver_of(game, party)
    return size(pool(game, Test(driver, "stunt", traits))) if knows(driver) else _UNKNOWN_POOL


def _duel(game: Game, knows: Knows, quarry: str, pursuer: str) -> tuple[Duel, int]:
    def dice(party: str) -> tuple[int, int]:
        narrow, wide = (_dice(game, knows, party, usual_pool(game, party, at)) for at in RUNNING)
        return narrow, wide

    gain = metres(game, quarry) - metres(game, pursuer) if knows(quarry) and knows(pursuer) else 0
    duel = Duel(dice(quarry), dice(pursuer), (gain > 0) - (gain < 0))
    return duel, LEADS.index(game.scene.leads[quarry, pursuer])


def long_stunt(game: Game, knows: Knows, party: str) -> int:
    """Return the threshold to try in a long chase, or 0 for no stunt."""
    if quarry := quarry_of(game, party):
        return pursuers_best(*_duel(game, knows, quarry, party))
    lead = NARROW if pursuers(game, party, [NARROW]) else WIDE
    duels = tuple(_duel(game, knows, party, pursuer) for pursuer in pursuers(game, party))
    return quarrys_best(_dice(game, knows, party, usual_pool(game, party, lead)), duels)


def short_stunt(game: Game, knows: Knows, party: str) -> int:
    """Return the threshold that is likeliest to be made and not matched.

    In a short chase the losing side has nothing more to lose, so it always tries a stunt.
    """

    def dice(party: str) -> int:
        return _dice(game, knows, party, short.stunt_test(game, party).traits)

    mine = dice(party)
    rivals = [dice(rival) for rival in short.contest(game, quarry_of(game, party) or party)[1]]
    return max(THRESHOLDS, key=lambda n: chance(mine, n) * prod(1 - chance(r, n) for r in rivals))
