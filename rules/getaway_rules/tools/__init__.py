"""The GM's last word: tools that work in any ruleset, at any moment, and can be undone."""

from getaway_projections.game import Game
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Offer
from getaway_rules.tools.cast import cast_tools
from getaway_rules.tools.numbers import number_tools
from getaway_rules.tools.scenes import scene_tools


def tools(ruleset: Ruleset, game: Game) -> list[Offer]:
    return [
        *ruleset.tools(game),
        *number_tools(ruleset, game),
        *cast_tools(ruleset, game),
        *scene_tools(ruleset, game),
    ]
