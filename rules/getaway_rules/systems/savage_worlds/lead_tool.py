"""The GM's tool that sets a range, which fights and chases by range band share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from getaway_events.action import Values
from getaway_events.cast import Side
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_rules.fields import choice, titled
from getaway_rules.steps import Context, Offer, Rule

from .bands import BANDS, placed_at
from .tools import tool

_LEAD: Final = choice("lead", "Range", titled(BANDS), "short")
_MOVED: Final = choice("moves", "By moving", {"pursuer": "The pursuer", "quarry": "The quarry"})


def lead_tool(
    sides: Sequence[tuple[str, Side]], rule: Callable[[Context, Values], Rule[None]]
) -> Iterator[Offer]:
    """Yield `set-lead` for these parties, if there is one on each side."""
    quarries = [name for name, side in sides if side == "quarry"]
    pursuers = [name for name, side in sides if side == "pursuer"]
    if quarries and pursuers:
        pair = choice("quarry", "Quarry", quarries), choice("pursuer", "Pursuer", pursuers)
        edits = [Edit("lead", "lead")]
        yield tool("set-lead", "Set a range", rule, *pair, _LEAD, _MOVED, edits=edits)


def chosen_move(game: Game, values: Values) -> tuple[str, int]:
    """Return the party that the tool's values move, and its new place."""
    quarry, pursuer = values["quarry"], values["pursuer"]
    mover, other = (pursuer, quarry) if values["moves"] == "pursuer" else (quarry, pursuer)
    return mover, placed_at(game, mover, other, values["lead"])
