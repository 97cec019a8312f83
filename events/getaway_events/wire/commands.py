"""What a client sends over the websocket."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from getaway_events.table import Link, Preferences

MAX_NAME: Final = 60
MAX_TITLE: Final = 120
MAX_TEXT: Final = 2000

CommandId = Annotated[str, Meta(min_length=1, max_length=200)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Key = Annotated[str, Meta(min_length=20, max_length=200)]


class Hello(Struct, frozen=True, omit_defaults=True, tag="hello"):
    token: str
    name: Name | None = None
    # Repeating a hello with the same id and name gives the same seat, in case its answer was lost.
    id: CommandId | None = None
    presence: bool = False  # a GM can ask to be told who is connected
    # A random secret. If this client replaces its own link and misses the answer, a hello with the
    # old token and the same key gets the new token.
    recovery_key: Key | None = None
    # Asks for updates that leave out the rows which the client has, and for only the odds that an
    # offer's buttons show.
    brief: bool = False


class Ping(Struct, frozen=True, tag="ping"):
    """Asks for a `status` reply. Browsers need it, since they cannot see websocket pings."""


class Command(Struct, frozen=True, omit_defaults=True):
    id: CommandId


class Act(Command, frozen=True, tag="act"):
    seen: Seq
    offer: str
    values: dict[str, Any] = {}
    words: Text = ""


class Undo(Command, frozen=True, tag="undo"):
    seen: Seq


class Redo(Command, frozen=True, tag="redo"):
    seen: Seq


class Rewind(Command, frozen=True, tag="rewind"):
    seen: Seq
    to: Seq


class Amend(Command, frozen=True, tag="amend"):
    """Use a GM's tool as it stood at `at`, then play what followed again with the same dice."""

    seen: Seq
    at: Seq
    offer: str
    values: dict[str, Any] = {}


class GrantTakeBack(Command, frozen=True, tag="grant-take-back"):
    """Take back the move that a seat has asked about, with all that followed it."""

    seen: Seq
    seat: str


class Claim(Command, frozen=True, tag="claim"):
    character: Name


class Hand(Command, frozen=True, tag="hand"):
    """The GM gives a character to a seat or to nobody. A player can give up their own."""

    character: Name
    seat: str | None = None


class Chat(Command, frozen=True, tag="chat"):
    """Send a chat message. `/r s8` or `!s8` is a free roll, and `/w` begins a whisper to the GM."""

    text: Text
    whisper: bool = False
    to: str | None = None  # the seat that the GM whispers to


class AskTakeBack(Command, frozen=True, tag="ask-take-back"):
    pass


class DeclineTakeBack(Command, frozen=True, tag="decline-take-back"):
    seat: str | None = None  # by default, the seat that asked last


class GiveDiscordId(Command, frozen=True, tag="give-discord-id"):
    discord_id: Annotated[str, Meta(pattern=r"\A[0-9]{17,20}\Z")] | None


class SetPreferences(Command, frozen=True, tag="set-preferences"):
    preferences: Preferences


class AnswerSeatRequest(Command, frozen=True, tag="answer-seat-request"):
    """Refuse one of `table.seat_requests`, or move the seat to its sender from whoever has it."""

    request: str
    grant: bool


class ReplaceSeatLink(Command, frozen=True, tag="replace-seat-link"):
    """Withdraw a seat's token from every device that has it, and make a new personal link."""

    seat: str


class RemoveSeat(Command, frozen=True, tag="remove-seat"):
    seat: str


class ClearSeats(Command, frozen=True, tag="clear-seats"):
    """Remove every seat but these, close the table, and replace the players' link."""

    keep: Annotated[tuple[str, ...], Meta(max_length=200)]


class CloseTable(Command, frozen=True, tag="close-table"):
    """Stop newcomers from taking a seat, or let them again."""

    on: bool


class AllowTypedDice(Command, frozen=True, tag="allow-typed-dice"):
    seat: str
    allowed: bool


class ReplaceLink(Command, frozen=True, tag="replace-link"):
    link: Link


class Rename(Command, frozen=True, tag="rename"):
    title: Text


class Pause(Command, frozen=True, tag="pause"):
    on: bool


class Archive(Command, frozen=True, tag="archive"):
    on: bool


class ReleaseSecrets(Command, frozen=True, tag="release-secrets"):
    on: bool


class SetAutopilot(Command, frozen=True, tag="set-autopilot"):
    characters: tuple[Name, ...]


GameCommand = Act | Undo | Redo | Rewind | Amend | GrantTakeBack
TableCommand = (
    Claim
    | Hand
    | Chat
    | AskTakeBack
    | DeclineTakeBack
    | GiveDiscordId
    | SetPreferences
    | AnswerSeatRequest
    | ReplaceSeatLink
    | RemoveSeat
    | ClearSeats
    | CloseTable
    | AllowTypedDice
    | ReplaceLink
    | Rename
    | Pause
    | Archive
    | ReleaseSecrets
    | SetAutopilot
)
ClientMessage = Hello | Ping | GameCommand | TableCommand
