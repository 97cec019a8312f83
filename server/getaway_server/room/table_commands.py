"""Turns an authorised table command (seats, chat, links and switches) into its events."""

from getaway_events import table
from getaway_events.commit import Event
from getaway_events.wire import commands
from getaway_projections.take_backs import last_move
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.engine.chat_commands import read_whisper
from getaway_rules.engine.free_rolls import roll_freely
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.roll_requests import read_chat
from getaway_rules.scenario import spelling
from getaway_rules.scenario.contents import read_title
from getaway_rules.steps import RefusedError, StaleError
from getaway_server.access.policy import claimable
from getaway_server.access.tokens import Identity, new_stamp
from getaway_server.room.seat_requests import answer_request
from getaway_server.room.seating import clear_seats

_SeatCommand = (
    commands.Claim | commands.AskTakeBack | commands.GiveDiscordId | commands.SetPreferences
)


def decide_table_command(
    timeline: Timeline, sender: Identity, command: commands.TableCommand, randomness: Randomness
) -> list[Event]:
    """Return the command's events, or refuse a command that names nobody or says nothing."""
    moment = timeline.head
    if isinstance(command, commands.Chat):
        return [_say(moment, sender.seat, command, randomness)]
    if isinstance(command, _SeatCommand):
        return [_for_own_seat(timeline, str(sender.seat), command)]
    if isinstance(command, commands.Hand) and sender.seat:  # a player gives up their character
        return [table.CharacterHanded(command.character, None)]
    if isinstance(command, commands.ClearSeats):
        return clear_seats(moment.roster, {_seat(moment, typed) for typed in command.keep})
    if isinstance(command, commands.AnswerSeatRequest):
        return answer_request(moment.roster, command)
    if isinstance(command, commands.ReplaceSeatLink):
        return [table.SeatTokenReplaced(_seat(moment, command.seat), new_stamp())]
    if isinstance(command, commands.ReplaceLink):
        heir = sender.recovery if command.link == sender.link else ""
        return [table.LinkReplaced(command.link, new_stamp(), heir)]
    return [_for_table(moment, command)]


def _say(
    moment: Moment, seat: str | None, chat: commands.Chat, randomness: Randomness
) -> table.Said:
    text, whispered = read_whisper(spelling.paragraphs(chat.text, "text", commands.MAX_TEXT))
    if not text:
        raise RefusedError("There is nothing to say.", "text")
    results = roll_freely(read_chat(text), randomness)
    to = None if chat.to is None else _seat(moment, chat.to)
    return table.Said(seat, text, chat.whisper or whispered or bool(to), results=results, to=to)


def _for_own_seat(timeline: Timeline, seat: str, command: _SeatCommand) -> Event:
    moment = timeline.head
    match command:
        case commands.Claim():
            return table.CharacterHanded(claimable(moment, seat, command.character), seat)
        case commands.AskTakeBack():
            move = last_move(timeline, moment, seat)
            return table.TakeBackAsked(seat, move.seq if move else 0)
        case commands.GiveDiscordId():
            return table.DiscordIdGiven(seat, command.discord_id)
        case commands.SetPreferences():
            return table.PreferencesSet(seat, command.preferences)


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
        case commands.CloseTable():
            return table.TableClosed(command.on)
        case commands.DeclineTakeBack():
            return table.TakeBackDeclined(_asking(moment, command.seat))
        case commands.Rename():
            return table.Renamed(read_title(command.title))
        case commands.Pause():
            return table.Paused(command.on)
        case commands.Archive():
            return table.Archived(command.on)
        case commands.ReleaseSecrets():
            return table.SecretsReleased(command.on)
    raise TypeError(f"no event is defined for {type(command).__name__}")


def _asking(moment: Moment, seat: str | None) -> str | None:
    """Return the seat whose request for a take-back is meant. By default it is the latest."""
    if seat is not None and seat not in moment.roster.take_backs:
        raise StaleError("That seat is not asking for a take-back.")
    return seat or moment.roster.take_back


def _character(moment: Moment, typed: str) -> str:
    return spelling.one_of(typed, list(moment.game.characters), "character", "a character")


def _seat(moment: Moment, typed: str) -> str:
    return spelling.one_of(typed, list(moment.roster.seats), "seat", "a seat")
