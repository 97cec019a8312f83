"""The table events: seats, chat and access. They cannot be undone, and hold no key or token."""

from typing import Literal

from getaway_events.dice import Roll
from getaway_events.event import Record, TableEvent

Link = Literal["gm", "co-gm", "player", "spectator"]

# A random number that a token is derived from, together with the encounter's secret. It is not a
# counter, because a counter would repeat if the store lost its last commits, and make a lost token
# valid again. The oldest logs have 0.
Stamp = int


class SeatTaken(TableEvent, frozen=True, tag="seat-taken"):
    seat: str
    name: str
    stamp: Stamp = 0


class SeatRemoved(TableEvent, frozen=True, tag="seat-removed"):
    seat: str


class SeatsRemoved(TableEvent, frozen=True, tag="seats-removed"):
    seats: tuple[str, ...]


class SeatRequested(TableEvent, frozen=True, tag="seat-requested"):
    """Somebody with the players' link says that a seat is theirs, and waits for the GM."""

    request: str  # the digest of a key that only the asker has
    seat: str
    leaving: str | None = None  # a seat that they have taken meanwhile, and would give up


class SeatRequestClosed(TableEvent, frozen=True, tag="seat-request-closed"):
    """The GM refused a request for a seat, or its sender withdrew it."""

    request: str


class SeatTokenReplaced(TableEvent, frozen=True, tag="seat-token-replaced"):
    seat: str
    stamp: Stamp
    request: str = ""  # the one that this grants, whose sender may fetch the new token


class TableClosed(TableEvent, frozen=True, tag="table-closed"):
    """While this is on, nobody can take a new seat."""

    on: bool


class SeatsCleared(TableEvent, frozen=True, tag="seats-cleared"):
    """All seats were removed. A fork or an import has this, so characters are claimed afresh."""


class CharacterHanded(TableEvent, frozen=True, tag="character-handed"):
    character: str
    seat: str | None


class TypedDiceAllowed(TableEvent, frozen=True, tag="typed-dice-allowed"):
    seat: str
    allowed: bool


class DiscordIdGiven(TableEvent, frozen=True, tag="discord-id-given"):
    seat: str
    discord_id: str | None


class Preferences(Record, frozen=True):
    """How a player likes their page. The seat keeps it, since a browser does so by address."""

    muted: bool = False
    theme: Literal["", "light", "dark"] = ""  # empty follows the device


class PreferencesSet(TableEvent, frozen=True, tag="preferences-set"):
    seat: str
    preferences: Preferences


class FreeResult(Record, frozen=True):
    """One result of a roll that was typed in chat."""

    roll: Roll
    verdict: str = ""  # "a success with 2 raises"; empty if the roll had no target
    success: bool | None = None
    comment: str = ""  # the speaker's own words


class Said(TableEvent, frozen=True, tag="said"):
    seat: str | None  # None is the GM
    text: str
    whisper: bool = False  # for the GM and the speaker alone
    roll: Roll | None = None  # only in older logs, where a message had one result at most
    results: tuple[FreeResult, ...] = ()
    to: str | None = None  # the seat that also hears a whisper of the GM's


class TakeBackAsked(TableEvent, frozen=True, tag="take-back-asked"):
    seat: str
    move: int = 0  # the commit at which the seat's latest move began, if it had made one


class TakeBackDeclined(TableEvent, frozen=True, tag="take-back-declined"):
    seat: str | None = None  # older logs have none, since they had one request at a time


class LinkReplaced(TableEvent, frozen=True, tag="link-replaced"):
    link: Link
    stamp: Stamp = 0
    heir: str = ""  # the digest of the sender's recovery key, if the link was the sender's own


class Renamed(TableEvent, frozen=True, tag="renamed"):
    """The encounter has a new title, in place of its scenario's."""

    title: str


class Paused(TableEvent, frozen=True, tag="paused"):
    on: bool


class Archived(TableEvent, frozen=True, tag="archived"):
    on: bool


class SecretsReleased(TableEvent, frozen=True, tag="secrets-released"):
    on: bool


class AutopilotSet(TableEvent, frozen=True, tag="autopilot-set"):
    """Sets which characters the autopilot plays, and resumes it if a rewind had stopped it."""

    characters: tuple[str, ...]
