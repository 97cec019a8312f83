"""Turns a command of the table lane into events, or refuses it."""

import re
from itertools import count
from typing import Final

from getaway_events import table
from getaway_events.commit import Event
from getaway_events.wire import commands
from getaway_projections.timeline import Moment
from getaway_projections.viewer import Viewer
from getaway_rules.engine.free_rolls import roll_freely
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.roll_requests import read_chat
from getaway_rules.scenario import spelling
from getaway_rules.steps import ForbiddenError, RefusedError
from getaway_server.access.tokens import Identity, new_stamp

MAX_SEATS: Final = 100


def take_seat(moment: Moment, name: str) -> table.SeatTaken:
    """A name that is taken gets a number, so that nobody can speak as somebody else."""
    roster = moment.roster
    if len(roster.seats) >= MAX_SEATS:
        raise ForbiddenError(f"All {MAX_SEATS} seats are taken.")
    taken = {"gm", "the gm", *(spelling.plain(seat.name) for seat in roster.seats.values())}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    free = next(name for name in names if spelling.plain(name) not in taken)
    return table.SeatTaken(f"s{roster.seats_taken + 1}", free, new_stamp())


def decide_table_command(
    moment: Moment, identity: Identity, command: commands.TableCommand, randomness: Randomness
) -> Event:
    if identity.role == "spectator":
        raise ForbiddenError("Spectators can only watch.")
    if identity.role == "player" and identity.seat is None:
        raise ForbiddenError("Take a seat first: say hello with a name.")
    if isinstance(command, commands.Chat):
        if moment.roster.archived:
            raise RefusedError("This encounter is archived. The GM can reopen it.")
        return _say(identity.seat, command, randomness)
    if identity.seat:
        return _for_player(moment, identity.seat, command)
    return _for_gm(moment, identity, command)


def _say(seat: str | None, chat: commands.Chat, randomness: Randomness) -> table.Said:
    text, whisper = spelling.paragraphs(chat.text, "text", commands.MAX_TEXT), chat.whisper
    if whispered := re.match(r"/w(hisper)?(\s+|$)", text, re.IGNORECASE):
        text, whisper = text[whispered.end() :], True
    if not text:
        raise RefusedError("There is nothing to say.", "text")
    return table.Said(seat, text, whisper, results=roll_freely(read_chat(text), randomness))


def _for_player(moment: Moment, seat: str, command: commands.TableCommand) -> Event:
    viewer = Viewer.at(moment.roster, "player", seat)
    match command:
        case commands.Claim():
            return table.CharacterHanded(_claimable(moment, viewer, command.character), seat)
        case commands.Hand(seat=None) if command.character in viewer.characters:
            return table.CharacterHanded(command.character, None)
        case commands.AskTakeBack():
            return table.TakeBackAsked(seat)
        case commands.GiveDiscordId():
            return table.DiscordIdGiven(seat, command.discord_id)
    raise ForbiddenError("Only the GM can do that.")


def _claimable(moment: Moment, viewer: Viewer, typed: str) -> str:
    game, roster = moment.game, moment.roster
    seen = [name for name in game.characters if viewer.sees(game, name)]
    if (name := spelling.find(typed, seen)) is None:
        # The same words for somebody who is hidden as for somebody who does not exist.
        raise RefusedError("There is no character of that name to claim.", "character")
    if not game.characters[name].player:
        raise ForbiddenError(f"{name} is the GM's character.")
    if (holder := roster.holders.get(name, viewer.seat)) != viewer.seat:
        raise ForbiddenError(f"{roster.seats[str(holder)].name} plays {name}. Ask the GM.")
    return name


def _for_gm(moment: Moment, identity: Identity, command: commands.TableCommand) -> Event:
    def character(typed: str) -> str:
        return spelling.one_of(typed, list(moment.game.characters), "character", "a character")

    def seat(typed: str) -> str:
        return spelling.one_of(typed, list(moment.roster.seats), "seat", "a seat")

    match command:
        case commands.Hand():
            to = None if command.seat is None else seat(command.seat)
            return table.CharacterHanded(character(command.character), to)
        case commands.RemoveSeat():
            return table.SeatRemoved(seat(command.seat))
        case commands.AllowTypedDice():
            return table.TypedDiceAllowed(seat(command.seat), command.allowed)
        case commands.SetAutopilot():
            return table.AutopilotSet(tuple(dict.fromkeys(map(character, command.characters))))
        case commands.ReplaceLink(link="gm") if identity.link != "gm":
            raise ForbiddenError("Only the GM can replace the GM's link.")
    return _switch(command)


def _switch(command: commands.TableCommand) -> Event:
    match command:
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
    raise RefusedError("That is for a player's seat. The GM already acts for everybody.")
