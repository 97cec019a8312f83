"""Turns an authorised table command (seats, chat, links and switches) into its event."""

import re
from itertools import count
from typing import Final

from getaway_events import table
from getaway_events.commit import Event
from getaway_events.wire import commands
from getaway_projections.timeline import Moment
from getaway_rules.engine.free_rolls import roll_freely
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.roll_requests import read_chat
from getaway_rules.scenario import spelling
from getaway_rules.steps import ForbiddenError, RefusedError
from getaway_server.access.policy import claimable
from getaway_server.access.tokens import Identity, new_stamp

MAX_SEATS: Final = 100

_SeatCommand = commands.Claim | commands.AskTakeBack | commands.GiveDiscordId


def take_seat(moment: Moment, name: str) -> table.SeatTaken:
    """Make a new seat. A name that is in use gets a number, so that nobody can pose as another."""
    roster = moment.roster
    if len(roster.seats) >= MAX_SEATS:
        raise ForbiddenError(f"All {MAX_SEATS} seats are taken.")
    taken = {"gm", "the gm", *(spelling.plain(seat.name) for seat in roster.seats.values())}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    free = next(name for name in names if spelling.plain(name) not in taken)
    return table.SeatTaken(f"s{roster.seats_taken + 1}", free, new_stamp())


def decide_table_command(
    moment: Moment, sender: Identity, command: commands.TableCommand, randomness: Randomness
) -> Event:
    """Return the command's event, or refuse a command that names nobody or says nothing."""
    if isinstance(command, commands.Chat):
        return _say(sender.seat, command, randomness)
    if isinstance(command, _SeatCommand):
        return _for_own_seat(moment, str(sender.seat), command)
    if isinstance(command, commands.Hand) and sender.seat:  # a player gives up their character
        return table.CharacterHanded(command.character, None)
    return _for_table(moment, command)


def _say(seat: str | None, chat: commands.Chat, randomness: Randomness) -> table.Said:
    text, whisper = spelling.paragraphs(chat.text, "text", commands.MAX_TEXT), chat.whisper
    if whispered := re.match(r"/w(hisper)?(\s+|$)", text, re.IGNORECASE):
        text, whisper = text[whispered.end() :], True
    if not text:
        raise RefusedError("There is nothing to say.", "text")
    return table.Said(seat, text, whisper, results=roll_freely(read_chat(text), randomness))


def _for_own_seat(moment: Moment, seat: str, command: _SeatCommand) -> Event:
    match command:
        case commands.Claim():
            return table.CharacterHanded(claimable(moment, seat, command.character), seat)
        case commands.AskTakeBack():
            return table.TakeBackAsked(seat)
        case commands.GiveDiscordId():
            return table.DiscordIdGiven(seat, command.discord_id)


def _for_table(moment: Moment, command: commands.TableCommand) -> Event:
    match command:
        case commands.Hand():
            to = None if command.seat is None else _seat(moment, command.seat)
            return table.CharacterHanded(_character(moment, command.character), to)
        case commands.RemoveSeat():
            return table.SeatRemoved(_seat(moment, command.seat))
        case commands.AllowTypedDice():
            return table.TypedDiceAllowed(_seat(moment, command.seat), command.allowed)
        case commands.SetAutopilot():
            names = (_character(moment, typed) for typed in command.characters)
            return table.AutopilotSet(tuple(dict.fromkeys(names)))
        case commands.ReplaceLink():
            return table.LinkReplaced(command.link, new_stamp())
        case commands.DeclineTakeBack():
            return table.TakeBackDeclined()
        case commands.Pause():
            return table.Paused(command.on)
        case commands.Archive():
            return table.Archived(command.on)
        case commands.ReleaseSecrets():
            return table.SecretsReleased(command.on)
    raise TypeError(f"no event is defined for {type(command).__name__}")


def _character(moment: Moment, typed: str) -> str:
    return spelling.one_of(typed, list(moment.game.characters), "character", "a character")


def _seat(moment: Moment, typed: str) -> str:
    return spelling.one_of(typed, list(moment.roster.seats), "seat", "a seat")
