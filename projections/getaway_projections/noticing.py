"""Decides which outsiders noticed a commit when it was made.

No rule runs here, so every node and every later release counts a log alike. Offers are therefore
judged by the open question and the beats, from which they follow.
"""

from getaway_events.action import Answered, Declared
from getaway_events.dice import Resolved
from getaway_events.event import EVERYONE
from getaway_events.scene import Narrated
from getaway_projections import panels
from getaway_projections.game import Game
from getaway_projections.journal.telling import JournalEntry
from getaway_projections.timeline import Moment
from getaway_projections.viewer import SPECTATOR, Viewer


def is_plainly_public(before: Moment, moment: Moment) -> bool:
    """Return True for most public commits, at a small part of the cost of `everybody_notices`."""
    if moment.beats.public != before.beats.public or moment.seq == 1:
        return True
    for event in moment.commit.events:
        if type(event) is Answered or type(event) is Declared:
            if event.text and event.audience == EVERYONE:
                return True
        elif type(event) is Narrated and event.audience == EVERYONE:
            return True
        elif type(event) is Resolved and event.audience == EVERYONE:
            name, games = event.name, (before.game, moment.game)
            if name and all(game.has(name) and not game.hidden(name) for game in games):
                return True
    return False


def everybody_notices(before: Moment, moment: Moment, entries: list[JournalEntry]) -> bool:
    was, now = (Viewer.at(each.roster, "spectator") for each in (before, moment))
    return (
        any(entry.reaches(now) for entry in entries)
        or _table_differs(before, moment, was, now)
        or (before.game is not moment.game and _shown(before.game, was) != _shown(moment.game, now))
    )


def seats_that_notice(before: Moment, moment: Moment, entries: list[JournalEntry]) -> set[str]:
    """Return the seats that sent or noticed a commit which not everybody noticed."""
    whispers = [entry.whisper for entry in entries if entry.whisper]
    seats = {moment.commit.by, *(seat for said in whispers for seat in (said.seat, said.to))}
    # A seat that holds nobody sees no more than a spectator, apart from its own whispers.
    for seat in {*before.roster.held, *moment.roster.held} - seats:
        was, now = (Viewer.at(each.roster, "player", seat) for each in (before, moment))
        if (
            any(entry.reaches(now) for entry in entries)
            or _table_differs(before, moment, was, now)
            or _sees_more(before.game, moment.game, now)
        ):
            seats.add(seat)
    return {seat for seat in seats if seat and seat in moment.roster.seats}


def _table_differs(before: Moment, moment: Moment, was: Viewer, now: Viewer) -> bool:
    """Return whether a viewer's characters, the open question or the list of seats has changed."""
    if was != now:
        return True
    if before.position is moment.position and before.roster is moment.roster:
        return False
    return _asked(before, was) != _asked(moment, now) or (
        panels.table_panel(before.roster, before.game, was)
        != panels.table_panel(moment.roster, moment.game, now)
    )


def _sees_more(before: Game, game: Game, viewer: Viewer) -> bool:
    """Return whether a viewer sees a change in the game that a spectator does not."""
    if before is game or viewer.alike(before) == viewer.alike(game) == SPECTATOR:
        return False
    return _shown(before, viewer) != _shown(game, viewer)


def _shown(game: Game, viewer: Viewer) -> tuple[object, ...]:
    return (
        panels.initiative_panel(game),
        panels.chase_panel(game, viewer),
        panels.vehicles_panel(game, viewer),
        panels.characters_panel(game, viewer),
        panels.sheets_panel(game, viewer),
        panels.encounter_panel(game, viewer),
    )


def _asked(moment: Moment, viewer: Viewer) -> tuple[object, ...]:
    """Return all that a viewer can tell of whom the game waits for, and of their own questions."""
    own = [moment.beats.private.get(name) for name in viewer.characters]
    asked = moment.position.open[-1].asked if moment.position.open else None
    if asked is None:
        return (own,)
    if viewer.hears(asked.audience):
        return own, asked.actor, asked.topic
    game, actor = moment.game, asked.actor
    played = actor and viewer.sees(game, actor) and game.character(actor).player
    return own, actor if played else None
