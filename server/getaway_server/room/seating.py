"""Gives a newcomer a seat, making room if the table is full, and clears unwanted seats."""

import unicodedata
from collections.abc import Collection
from itertools import count
from typing import Final

from getaway_events import table
from getaway_events.commit import Event
from getaway_projections.roster import Roster
from getaway_rules.scenario import spelling
from getaway_rules.steps import ForbiddenError
from getaway_server.access.tokens import new_stamp

MAX_SEATS: Final = 100
# The Cyrillic and then the Greek capitals that look like Latin ones.
_LOOKALIKES: Final = str.maketrans(
    "АВЕКМНОРСТУХІЈЅΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",  # noqa: RUF001
    "ABEKMHOPCTYXIJSABEZHIKMNOPTYX",
)


def is_full(roster: Roster) -> bool:
    return len(roster.seats) >= MAX_SEATS


def take_seat(roster: Roster, name: str, connected: Collection[str]) -> list[Event]:
    """Make a new seat. A name that is in use gets a number, so that nobody can pose as another."""
    taken = {"gm", "the gm", *(_look(seat.name) for seat in roster.seats.values())}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    free = next(name for name in names if _look(name) not in taken)
    seated = table.SeatTaken(f"s{roster.seats_taken + 1}", free, new_stamp())
    return [seated, _make_room(roster, connected)] if is_full(roster) else [seated]


def clear_seats(roster: Roster, keep: Collection[str]) -> list[Event]:
    """Remove the other seats, and shut out whoever took them, who still has the players' link."""
    unwanted = tuple(seat for seat in roster.seats if seat not in keep)
    events: list[Event] = [table.SeatsRemoved(unwanted)] if unwanted else []
    if not roster.closed:
        events.append(table.TableClosed(on=True))
    return [*events, table.LinkReplaced("player", new_stamp())]


def _make_room(roster: Roster, connected: Collection[str]) -> table.SeatRemoved:
    """Remove the oldest seat that holds no character, and by preference one that nobody is in."""
    empty = [seat for seat in roster.seats if not roster.held.get(seat)]
    if not empty:
        raise ForbiddenError(f"All {MAX_SEATS} seats are taken.")
    return table.SeatRemoved(min(empty, key=lambda seat: seat in connected))


def _look(name: str) -> str:
    """Return a form that is equal for names that read alike, in whatever letters they are."""
    return spelling.plain(unicodedata.normalize("NFKC", name).upper().translate(_LOOKALIKES))
