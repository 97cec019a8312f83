"""The GM's tools that only this ruleset has."""

from collections.abc import Iterator

from getaway_projections.game import Game
from getaway_rules.steps import Offer

from ..downtime import downtime_tools
from .calls import call_tools
from .ground import ground_tools
from .harm import harm_tools
from .sequels import sequel_tools
from .standings import standing_tools


def tools(game: Game) -> Iterator[Offer]:
    for kind in (
        sequel_tools,
        standing_tools,
        call_tools,
        harm_tools,
        ground_tools,
        downtime_tools,
    ):
        yield from kind(game)
