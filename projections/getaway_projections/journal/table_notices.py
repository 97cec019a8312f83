"""What each table event says in the journal."""

from getaway_events import table
from getaway_events.event import TableEvent
from getaway_projections.journal.rolls import count
from getaway_projections.roster import Roster


def speaker(roster: Roster, seat: str | None) -> str:
    return "The GM" if seat is None else roster.seats[seat].name


def notice(event: TableEvent, roster: Roster) -> str | None:
    """Return the line for any table event but chat, given the roster just before it."""
    match event:
        case table.SeatTaken(name=name):
            return f"{name} takes a seat."
        case table.SeatRemoved(seat=seat):
            return f"{speaker(roster, seat)} leaves the table."
        case table.SeatTokenReplaced(seat=seat, request=request) if request:
            return f"{speaker(roster, seat)} is back, on another device or link."
        case table.SeatsRemoved(seats=seats):
            return f"The GM removes {count(len(seats), 'seat')}."
        case table.CharacterHanded(character=character, seat=seat):
            return f"{speaker(roster, seat) if seat else 'Nobody'} now plays {character}."
        case table.TakeBackAsked(seat=seat):
            return f"{speaker(roster, seat)} asks for a take-back."
        case table.TakeBackDeclined(seat=seat):
            declines = f" declines {speaker(roster, seat)}'s take-back, and" if seat else ""
            return f"The GM{declines} lets it stand."
    return _setting_notice(event)


def _setting_notice(event: TableEvent) -> str | None:
    match event:
        case table.TableClosed(on=on):
            return f"The GM {'closes' if on else 'opens'} the table to newcomers."
        case table.Renamed(title=title):
            return f"The GM renames the encounter: {title.removesuffix('.')}."
        case table.Paused(on=on):
            return f"The GM {'pauses' if on else 'resumes'} the game."
        case table.Archived(on=on):
            return f"The GM {'archives' if on else 'reopens'} the encounter."
        case table.SecretsReleased(on=on):
            return f"The GM {'releases' if on else 'closes'} the secrets."
    return None
