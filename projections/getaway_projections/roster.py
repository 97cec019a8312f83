"""The fold of the table events: who has which seat, and what the GM allows. It never rewinds.

Seats and the autopilot hold actors, not names. One who is out of the game stays held, so that an
undo brings them back to their seat, and a namesake is nobody's.
"""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from getaway_events import table
from getaway_events.action import Rewound
from getaway_events.event import TableEvent
from getaway_events.wire.panels import TakeBackAnswer
from getaway_projections.game import State
from getaway_projections.identities import ActorId, Named

T = TypeVar("T")

_MOST_UNANSWERED: Final = 8  # replacements of one link in a row, whose answers may all be lost


class Seat(State, frozen=True):
    name: str
    stamp: table.Stamp
    typed_dice: bool = False
    discord_id: str | None = None
    preferences: table.Preferences | None = None
    granted: str = ""  # the request for this seat that its present token was made for


class Heir(State, frozen=True):
    """The client that last replaced a link, if the link was its own. It may lack the new token."""

    digest: str  # of its recovery key
    stamps: tuple[table.Stamp, ...]  # those that it replaced


class Roster(State, frozen=True, kw_only=True):
    title: str = ""  # in place of the scenario's, once the encounter has been renamed
    seats: dict[str, Seat] = {}
    seats_taken: int = 0  # counts removed seats too, so that no id is given twice
    held: dict[str | None, tuple[ActorId, ...]] = {}  # by seat
    ever_held: frozenset[ActorId] = frozenset()
    piloted: tuple[ActorId, ...] = ()
    replaced: dict[str, table.Stamp] = {}  # the current stamp of each link that has been replaced
    heirs: dict[str, Heir] = {}  # by link
    requests: dict[str, table.SeatRequested] = {}  # those that wait for the GM
    closed: bool = False  # to newcomers
    paused: bool = False
    archived: bool = False
    secrets_released: bool = False
    # Each seat that asks for a take-back, with the first commit of its move, or 0 if it had none.
    take_backs: dict[str, int] = {}
    answers: dict[str, TakeBackAnswer] = {}  # to those requests, until the seat moves or asks again
    autopilot_stopped: bool = False
    # The rest is set by `among`, and names only those who are in the game.
    named: Named = {}
    holders: dict[str, str] = {}  # each claimed character's seat
    hands: dict[str | None, tuple[str, ...]] = {}  # each seat's characters
    autopilot: tuple[str, ...] = ()

    @property
    def real_dice(self) -> list[str]:
        """Return the characters whose players roll real dice and type them in."""
        return [name for name, seat in self.holders.items() if self.seats[seat].typed_dice]

    @property
    def take_back(self) -> str | None:
        """Return the seat that asked for a take-back last, of those that are still asking."""
        return next(reversed(self.take_backs), None)

    def characters(self, seat: str | None) -> tuple[str, ...]:
        return self.hands.get(seat, ())

    def with_answer(self, seat: str, answer: TakeBackAnswer | None) -> "Roster":
        """Return the roster with a seat's request for a take-back answered, or else forgotten."""
        answers = _without(self.answers, seat) | ({seat: answer} if answer else {})
        return replace(self, take_backs=_without(self.take_backs, seat), answers=answers)

    def among(self, named: Named) -> "Roster":
        """Return the roster for a game in which these actors bear the names."""

        def present(actors: tuple[ActorId, ...]) -> tuple[str, ...]:
            return tuple(who.name for who in actors if named.get(who.name) == who)

        hands = {seat: names for seat, actors in self.held.items() if (names := present(actors))}
        holders = {name: seat for seat, names in hands.items() if seat for name in names}
        return replace(
            self, named=named, holders=holders, hands=hands, autopilot=present(self.piloted)
        )

    def after(self, event: TableEvent | Rewound) -> "Roster":
        fold = _FOLDS.get(type(event))
        return self if fold is None else fold(self, event)


def _without(items: dict[str, T], unwanted: str) -> dict[str, T]:
    return {key: value for key, value in items.items() if key != unwanted}


def _seat_taken(roster: Roster, event: table.SeatTaken) -> Roster:
    seats = {**roster.seats, event.seat: Seat(event.name, event.stamp)}
    return replace(roster, seats=seats, seats_taken=roster.seats_taken + 1)


def _seat_removed(roster: Roster, event: table.SeatRemoved) -> Roster:
    held = {seat: actors for seat, actors in roster.held.items() if seat != event.seat}
    return replace(
        replace(roster.with_answer(event.seat, None), held=held).among(roster.named),
        seats=_without(roster.seats, event.seat),
        requests=_for_other_seats(roster, event.seat),
    )


def _for_other_seats(roster: Roster, seat: str) -> dict[str, table.SeatRequested]:
    return {key: asked for key, asked in roster.requests.items() if asked.seat != seat}


def _seat_token_replaced(roster: Roster, event: table.SeatTokenReplaced) -> Roster:
    roster = _change_seat(roster, event.seat, stamp=event.stamp, granted=event.request)
    return replace(roster, requests=_for_other_seats(roster, event.seat))


def _seats_cleared(roster: Roster, _: table.SeatsCleared) -> Roster:
    return Roster(
        title=roster.title,
        seats_taken=roster.seats_taken,
        ever_held=roster.ever_held,
        named=roster.named,
    )


def _seats_removed(roster: Roster, event: table.SeatsRemoved) -> Roster:
    for seat in event.seats:
        roster = _seat_removed(roster, table.SeatRemoved(seat))
    return roster


def _handed(roster: Roster, event: table.CharacterHanded) -> Roster:
    if (who := roster.named.get(event.character)) is None:
        return roster
    held = {seat: tuple(a for a in actors if a != who) for seat, actors in roster.held.items()}
    if event.seat is not None:
        held[event.seat] = (*held.get(event.seat, ()), who)
    return replace(roster, held=held, ever_held=roster.ever_held | {who}).among(roster.named)


def _autopilot_set(roster: Roster, event: table.AutopilotSet) -> Roster:
    piloted = tuple(roster.named[name] for name in event.characters if name in roster.named)
    return replace(roster, piloted=piloted, autopilot_stopped=False).among(roster.named)


def _take_back_asked(roster: Roster, event: table.TakeBackAsked) -> Roster:
    roster = roster.with_answer(event.seat, None)
    return replace(roster, take_backs={**roster.take_backs, event.seat: event.move})


def _take_back_declined(roster: Roster, event: table.TakeBackDeclined) -> Roster:
    for seat in [event.seat] if event.seat else roster.take_backs:
        roster = roster.with_answer(seat, "declined")
    return roster


def _change_seat(roster: Roster, seat: str, **changes: Any) -> Roster:
    return replace(roster, seats={**roster.seats, seat: replace(roster.seats[seat], **changes)})


def _link_replaced(roster: Roster, event: table.LinkReplaced) -> Roster:
    old, heirs = roster.replaced.get(event.link, 0), dict(roster.heirs)
    last = heirs.pop(event.link, None)
    if event.heir:
        earlier = last.stamps if last and last.digest == event.heir else ()
        heirs[event.link] = Heir(event.heir, (*earlier, old)[-_MOST_UNANSWERED:])
    replaced = {**roster.replaced, event.link: event.stamp or old + 1}
    requests = {} if event.link == "player" else roster.requests  # they were made with that link
    return replace(roster, replaced=replaced, heirs=heirs, requests=requests)


_FOLDS: dict[type, Callable[[Roster, Any], Roster]] = {
    table.SeatTaken: _seat_taken,
    table.SeatRemoved: _seat_removed,
    table.SeatsCleared: _seats_cleared,
    table.SeatsRemoved: _seats_removed,
    table.SeatRequested: lambda roster, e: replace(
        roster, requests=roster.requests | {e.request: e}
    ),
    table.SeatRequestClosed: lambda roster, e: replace(
        roster, requests=_without(roster.requests, e.request)
    ),
    table.SeatTokenReplaced: _seat_token_replaced,
    table.PreferencesSet: lambda roster, e: _change_seat(roster, e.seat, preferences=e.preferences),
    table.TableClosed: lambda roster, e: replace(roster, closed=e.on),
    table.CharacterHanded: _handed,
    table.TypedDiceAllowed: lambda roster, e: _change_seat(roster, e.seat, typed_dice=e.allowed),
    table.DiscordIdGiven: lambda roster, e: _change_seat(roster, e.seat, discord_id=e.discord_id),
    table.TakeBackAsked: _take_back_asked,
    table.TakeBackDeclined: _take_back_declined,
    table.LinkReplaced: _link_replaced,
    table.Renamed: lambda roster, e: replace(roster, title=e.title),
    table.Paused: lambda roster, e: replace(roster, paused=e.on),
    table.Archived: lambda roster, e: replace(roster, archived=e.on),
    table.SecretsReleased: lambda roster, e: replace(roster, secrets_released=e.on),
    table.AutopilotSet: _autopilot_set,
    # A rewind stops the autopilot, which would otherwise repeat what the GM has just taken back.
    Rewound: lambda roster, _: replace(roster, autopilot_stopped=bool(roster.piloted)),
}
