"""What the server sends over the websocket."""

from enum import IntEnum
from typing import Literal

from getaway_events.wire.faults import Fault
from getaway_events.wire.journal import Line
from getaway_events.wire.offers import OfferRow
from getaway_events.wire.panels import CharacterRow, Panels, VehicleRow
from getaway_events.wire.shape import Shape
from getaway_events.wire.sharing import Sharing

Code = Literal["stale", "forbidden", "invalid", "rate-limited", "unavailable"]


class CloseCode(IntEnum):
    """The close codes after which a client should not reconnect. After any other, it should."""

    BAD_HELLO = 4400
    WRONG_TOKEN = 4401  # also a revoked one, and an encounter that does not exist
    FORBIDDEN = 4403  # a foreign Origin, or no seat to be had
    DAMAGED = 4409  # part of what was stored for the encounter cannot be read


class Snapshot(Shape, frozen=True, kw_only=True, tag="snapshot"):
    """The viewer's whole screen. It replaces all panels and journal lines that the client has."""

    seq: int
    panels: Panels
    journal: tuple[Line, ...]
    earlier: bool = False  # there are older lines to page through
    seat_token: str | None = None  # a seat's token, or a GM's that a recovery key has brought back


Span = tuple[int, int]  # the rows that the client has, from one index up to but not another


class Rows(Shape, frozen=True, kw_only=True):
    """The lists that changed, in a brief update. A span stands for rows that did not."""

    vehicles: tuple[VehicleRow | Span, ...] | None = None
    characters: tuple[CharacterRow | Span, ...] | None = None
    offers: tuple[OfferRow | Span, ...] | None = None


class Update(Shape, frozen=True, kw_only=True, tag="update"):
    seq: int
    panels: Panels  # those that changed, except any that are in `rows`
    # The new lines. In a brief update they replace the client's own from their first seq on.
    journal: tuple[Line, ...]
    rows: Rows | None = None


class Accepted(Shape, frozen=True, kw_only=True, tag="accepted"):
    id: str
    seq: int
    token: str | None = None  # the sender's new token, when it replaced its own link


class Rejected(Shape, frozen=True, kw_only=True, tag="rejected"):
    id: str | None  # None when the frame was too broken to have one
    code: Code
    message: str
    field: str | None = None  # the place of the fault in `values`: "character.traits.driving"
    faults: tuple[Fault, ...] = ()  # all those of a form; `message` is the first
    more_faults: bool = False  # there are more than the list holds


class Status(Shape, frozen=True, tag="status"):
    """Sent when the store goes away or comes back, when sharing changes, and to answer a ping."""

    store: Literal["up", "away"]
    lost: bool = False  # the store has lost commits, and the last snapshot is of what is left
    sharing: Sharing | None = None  # for a GM, on joining a shared server and after each change


class Presence(Shape, frozen=True, kw_only=True, tag="presence"):
    seats: tuple[str, ...]
    gms: int
    spectators: int


ServerMessage = Snapshot | Update | Accepted | Rejected | Status | Presence
