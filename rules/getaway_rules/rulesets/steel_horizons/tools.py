"""The GM's tools that place parties, and put them out of the scene."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, number, titled
from getaway_rules.steps import Context, Offer, RefusedError, Rule
from getaway_rules.systems.savage_worlds.parties import is_race
from getaway_rules.systems.savage_worlds.tools import tool
from getaway_rules.tools.fates import fate_tool

from . import ranges
from .escapes import ESCAPED, note_head_start
from .fates import disabled
from .race import WON

_LEAD: Final = choice("lead", "Range", titled(ranges.BANDS), "short")
_MOVED: Final = choice("moves", "By moving", {"pursuer": "The pursuer", "quarry": "The quarry"})


def tools(game: Game) -> Iterator[Offer]:
    if game.scene.outcome or not (parties := game.parties()):
        return
    party = choice("target", "Who", parties)
    quarries, pursuers = game.parties("quarry"), game.parties("pursuer")
    if is_race(game):
        tokens = number("tokens", "Tokens", 0, 0, ranges.goal(game))
        yield tool(
            "set-tokens",
            "Set Race Tokens",
            _set_tokens,
            party,
            tokens,
            edits=[Edit("place", "tokens")],
        )
    elif quarries and pursuers:
        pair = choice("quarry", "Quarry", quarries), choice("pursuer", "Pursuer", pursuers)
        yield tool(
            "set-lead", "Set a range", _set_lead, *pair, _LEAD, _MOVED, edits=[Edit("lead", "lead")]
        )
    fates = ("out", WON) if is_race(game) else ("out", ESCAPED, "caught")
    yield fate_tool(parties, fates, _bring_back)


def _set_tokens(context: Context, values: Values) -> Rule[None]:
    return ranges.move(context, values["target"], values["tokens"], RULING)


def _set_lead(context: Context, values: Values) -> Rule[None]:
    game, quarry, pursuer = context.game, values["quarry"], values["pursuer"]
    bands = ranges.BANDS.index(values["lead"])
    yield from happen.lead(game, quarry, pursuer, values["lead"], RULING)
    if values["moves"] == "pursuer":
        yield from ranges.move(context, pursuer, ranges.place(game, quarry) - bands)
    else:
        yield from ranges.move(context, quarry, ranges.place(game, pursuer) + bands)


def _bring_back(context: Context, party: str) -> Rule[None]:
    if cause := disabled(context.game, party):
        raise RefusedError(f"{party} is {cause}. Set its Wounds or its crew to bring it back.")
    yield from happen.fate(context.game, party, None, RULING)
    if not is_race(context.game):  # without a new head start, it would escape again at once
        yield from note_head_start(context, party)
