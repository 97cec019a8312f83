"""Reads the notation for pools: `p7` is seven dice, and `p7+2` is nine."""

import re
from dataclasses import dataclass

from getaway_events.table import FreeResult
from getaway_events.wire.offers import Odds
from getaway_rules.steps import RefusedError, Rule, throw

from .dice import pool_roll
from .odds import chance
from .pools import MAX_POOL


@dataclass(frozen=True)
class Pool:
    dice: int
    results: int = 1

    def odds(self, target: int | None) -> Odds:
        return Odds(success=chance(self.dice, 1 if target is None else target))

    def roll(self) -> Rule[list[FreeResult]]:
        faces = yield from throw(None, "other", [6] * self.dice, "a pool")
        return [FreeResult(pool_roll("a pool", faces))]


def read_pool(text: str) -> Pool | None:
    if (parts := re.fullmatch(r"p(-?[0-9]+)([+-][0-9]+)?", text)) is None:
        return None
    dice = int(parts[1]) + int(parts[2] or 0)
    if dice > MAX_POOL:
        raise RefusedError(f"A pool holds at most {MAX_POOL} dice.")
    return Pool(max(dice, 0))
