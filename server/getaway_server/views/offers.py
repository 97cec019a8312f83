"""Keeps a room's current offers, so that showing them and authorising a command use one list."""

from getaway_projections.memo import Memo
from getaway_projections.timeline import Moment
from getaway_rules.engine.cache import EngineCache
from getaway_rules.engine.offers import OfferIndex, index_key


class CurrentOffers:
    """Holds the offers of the live moment, and those of the moment that delayed spectators see."""

    def __init__(self) -> None:
        self._cache = EngineCache()
        self._live, self._delayed = Memo[OfferIndex](), Memo[OfferIndex]()

    def at(self, moment: Moment, *, delayed: bool = False) -> OfferIndex:
        memo = self._delayed if delayed else self._live
        return memo.get(index_key(moment), OfferIndex, moment, self._cache)
