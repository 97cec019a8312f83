"""The fold of the table events: who has which seat, and what the GM allows. It never rewinds."""

from collections.abc import Callable
from typing import Any, Final

from msgspec.structs import replace

from getaway_events import table
from getaway_events.action import Rewound
from getaway_events.event import TableEvent
from getaway_projections.game import State

_MOST_UNANSWERED: Final = 8  # replacements of one link in a row, whose answers may all be lost


class Seat(State, frozen=True):
    name: str
    stamp: table.Stamp
    typed_dice: bool = False
    discord_id: str | None = None


class Heir(State, frozen=True):
    """The client that last replaced a link, if the link was its own. It may lack the new token."""

    digest: str  # of its recovery key
    stamps: tuple[table.Stamp, ...]  # those that it replaced


class Roster(State, frozen=True, kw_only=True):
    seats: dict[str, Seat] = {}
    seats_taken: int = 0  # counts removed seats too, so that no id is given twice
    holders: dict[str, str] = {}  # each claimed character's seat
    hands: dict[str | None, tuple[str, ...]] = {}  # each seat's characters
    replaced: dict[str, table.Stamp] = {}  # the current stamp of each link that has been replaced
    heirs: dict[str, Heir] = {}  # by link
    closed: bool = False  # to newcomers
    paused: bool = False
    archived: bool = False
    secrets_released: bool = False
    take_back: str | None = None
    autopilot: tuple[str, ...] = ()
    autopilot_stopped: bool = False

    @property
    def real_dice(self) -> list[str]:
        """Return the characters whose players roll real dice and type them in."""
        return [name for name, seat in self.holders.items() if self.seats[seat].typed_dice]

    def characters(self, seat: str | None) -> tuple[str, ...]:
        return self.hands.get(seat, ())

    def after(self, event: TableEvent | Rewound) -> "Roster":
        fold = _FOLDS.get(type(event))
        return self if fold is None else fold(self, event)


def _seat_taken(roster: Roster, event: table.SeatTaken) -> Roster:
    seats = {**roster.seats, event.seat: Seat(event.name, event.stamp)}
    return replace(roster, seats=seats, seats_taken=roster.seats_taken + 1)


def _seat_removed(roster: Roster, event: table.SeatRemoved) -> Roster:
    holders = {name: seat for name, seat in roster.holders.items() if seat != event.seat}
    return replace(
        _held_by(roster, holders),
        seats={key: seat for key, seat in roster.seats.items() if key != event.seat},
        take_back=None if roster.take_back == event.seat else roster.take_back,
    )


def _seats_removed(roster: Roster, event: table.SeatsRemoved) -> Roster:
    for seat in event.seats:
        roster = _seat_removed(roster, table.SeatRemoved(seat))
    return roster


def _handed(roster: Roster, event: table.CharacterHanded) -> Roster:
    holders = {name: seat for name, seat in roster.holders.items() if name != event.character}
    if event.seat is not None:
        holders[event.character] = event.seat
    return _held_by(roster, holders)


def _held_by(roster: Roster, holders: dict[str, str]) -> Roster:
    hands: dict[str | None, tuple[str, ...]] = {}
    for name, seat in holders.items():
        hands[seat] = (*hands.get(seat, ()), name)
    return replace(roster, holders=holders, hands=hands)


def _change_seat(roster: Roster, seat: str, **changes: Any) -> Roster:
    return replace(roster, seats={**roster.seats, seat: replace(roster.seats[seat], **changes)})


def _link_replaced(roster: Roster, event: table.LinkReplaced) -> Roster:
    old, heirs = roster.replaced.get(event.link, 0), dict(roster.heirs)
    last = heirs.pop(event.link, None)
    if event.heir:
        earlier = last.stamps if last and last.digest == event.heir else ()
        heirs[event.link] = Heir(event.heir, (*earlier, old)[-_MOST_UNANSWERED:])
    replaced = {**roster.replaced, event.link: event.stamp or old + 1}
    return replace(roster, replaced=replaced, heirs=heirs)


_FOLDS: dict[type, Callable[[Roster, Any], Roster]] = {
    table.SeatTaken: _seat_taken,
    table.SeatRemoved: _seat_removed,
    table.SeatsRemoved: _seats_removed,
    table.TableClosed: lambda roster, e: replace(roster, closed=e.on),
    table.SeatsCleared: lambda roster, _: Roster(seats_taken=roster.seats_taken),
    table.CharacterHanded: _handed,
    table.TypedDiceAllowed: lambda roster, e: _change_seat(roster, e.seat, typed_dice=e.allowed),
    table.DiscordIdGiven: lambda roster, e: _change_seat(roster, e.seat, discord_id=e.discord_id),
    table.TakeBackAsked: lambda roster, e: replace(roster, take_back=e.seat),
    table.TakeBackDeclined: lambda roster, _: replace(roster, take_back=None),
    table.LinkReplaced: _link_replaced,
    table.Paused: lambda roster, e: replace(roster, paused=e.on),
    table.Archived: lambda roster, e: replace(roster, archived=e.on),
    table.SecretsReleased: lambda roster, e: replace(roster, secrets_released=e.on),
    table.AutopilotSet: lambda roster, e: replace(
        roster, autopilot=e.characters, autopilot_stopped=False
    ),
    # A rewind stops the autopilot, which would otherwise repeat what the GM has just taken back.
    Rewound: lambda roster, _: replace(roster, autopilot_stopped=bool(roster.autopilot)),
}
