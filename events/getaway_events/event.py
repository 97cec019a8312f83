"""What every stored event has in common."""

from typing import Final, Literal

from msgspec import Struct

# Everyone, or the players of the named characters. The GM is in every audience.
Audience = Literal["everyone"] | tuple[str, ...]
EVERYONE: Final[Audience] = "everyone"
GM_ONLY: Final[Audience] = ()


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base of all stored values. Never mutate one's dicts: moments share them."""


class GameEvent(Record, frozen=True, kw_only=True):
    """Something that happened in the game, and that a rewind takes back."""

    audience: Audience  # no default, so that nothing is public by accident
    why: str = ""  # the cause in a few words, for the journal
    detail: bool = False  # a later line sums it up, so a journal may fold it away


class TableEvent(Record, frozen=True, kw_only=True):
    """Something that happened between the people at the table. It never rewinds."""
