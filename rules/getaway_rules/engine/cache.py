"""Holds all that the engine reuses from one command of an encounter to the next."""

from collections import defaultdict

from getaway_events.wire.offers import OfferRow
from getaway_projections.memo import Memo
from getaway_rules.engine.action_runner import Question
from getaway_rules.steps import Offer


class EngineCache:
    """Each memo is keyed by value, so one cache can serve any positions in any order."""

    def __init__(self) -> None:
        # The offers between actions. An open action is looked up in them again for each answer.
        self.declarations = Memo[list[Offer]]()
        # The question that the last action stopped at, which saves running it again to find out.
        self.question = Memo[Question | None]()
        # The GM's tools, which stay the same while answers leave the game as it is.
        self.tools = Memo[list[Offer]]()
        # The rows of all those tools, and the row of each by its action and key.
        self.all_tool_rows = Memo[tuple[OfferRow, ...]]()
        self.tool_rows = defaultdict[tuple[str, str], Memo[OfferRow]](Memo)
