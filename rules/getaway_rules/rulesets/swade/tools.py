"""The GM's tools that place a party, change a Chase Card, and put a party out of the scene."""

from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.scene import Narrated, TrackLaid
from getaway_events.wire.offers import Edit
from getaway_projections.game import WON, Game
from getaway_projections.journal.sentences import spell_card
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import advanced, choice, flag, number
from getaway_rules.steps import Context, Offer, RefusedError, Rule
from getaway_rules.systems.savage_worlds.cards import CARDS, JOKER
from getaway_rules.systems.savage_worlds.chases.endings import ESCAPED, require_fit
from getaway_rules.systems.savage_worlds.parties import is_race
from getaway_rules.systems.savage_worlds.tools import tool
from getaway_rules.tools.fates import fate_tool

from . import row
from .bumps import BUMPED_BY
from .groups import moving_with
from .settings import FARTHEST_CARD

_ALONE: Final = advanced(flag("alone", "Without the rest of their group"))
_CARD: Final = choice("card", "Becomes", CARDS[::-1], "AS")


def tools(game: Game) -> tuple[Offer, ...]:
    if game.scene.outcome:
        return ()
    return _tools(tuple(game.sides), len(row.row(game).labels), is_race(game))


@lru_cache(maxsize=1024)
def _tools(parties: tuple[str, ...], cards: int, racing: bool) -> tuple[Offer, ...]:
    fields, edits = (
        (number("place", "Card number", 1, 1, cards), _CARD),
        [Edit("chase-card", "card")],
    )
    change = tool("set-chase-card", "Change a Chase Card", _set_card, *fields, edits=edits)
    if not parties:
        return (change,)
    where = number("place", "On card", 1, 1, max(cards, FARTHEST_CARD))
    fields, edits = (choice("target", "Who", parties), where), [Edit("place", "place")]
    return (
        tool("set-place", "Place a party", _set_place, *fields, _ALONE, edits=edits),
        change,
        fate_tool(parties, ("out", WON) if racing else ("out", ESCAPED, "caught"), _bring_back),
    )


def _set_place(context: Context, values: Values) -> Rule[None]:
    party = values["target"]
    parties = [party] if values["alone"] else moving_with(context.game, party)
    yield from happen.mark(context.game, party, BUMPED_BY, None)
    yield from row.move(context, parties, values["place"], RULING)


def _set_card(context: Context, values: Values) -> Rule[None]:
    """Change one card. If the deck has none like it left, it trades places with that one."""
    track, at, card = row.row(context.game), values["place"] - 1, values["card"]
    cards = list(track.labels)
    if cards[at] != card and cards.count(card) >= (2 if card == JOKER else 1):
        cards[cards.index(card)] = cards[at]
    cards[at] = card
    yield TrackLaid(replace(track, labels=tuple(cards)), audience=EVERYONE)
    yield Narrated(f"Card {at + 1} is now {spell_card(card)}", audience=EVERYONE, why=RULING)


def _bring_back(context: Context, party: str) -> Rule[None]:
    game, finish = context.game, row.row(context.game).length
    require_fit(game, party)
    if game.scene.fates.get(party) == ESCAPED and finish and row.place(game, party) >= finish:
        raise RefusedError(f"{party} has reached the finish. Place it on an earlier card first.")
    return happen.fate(game, party, None, RULING)
