"""Plays the characters that the GM has handed to the server, by submitting ordinary commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

import msgspec

from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_events.wire.commands import Act
from getaway_events.wire.http import Trial
from getaway_events.wire.messages import Presence
from getaway_projections.journal.pages import lines
from getaway_projections.timeline import Moment
from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.autopilot import choose, movers
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.steps import StaleError
from getaway_server.access.tokens import AUTOPILOT
from getaway_server.room.background import ChangeSignal, keep_loaded
from getaway_server.room.room import Room

# The pause before a move, in seconds: a base, more for each new journal line, and its upper limit.
BASE_PAUSE: Final = 0.6
PER_LINE: Final = 0.5
LONGEST_PAUSE: Final = 4.0
PAUSE_FOR_GM: Final = 6.0  # before it answers in the GM's place

# The most moves in a row with no command from a person: with nobody connected, and with somebody.
MAX_UNWATCHED_MOVES: Final = 100
MAX_WATCHED_MOVES: Final = 2000

_NOBODY: Final = msgspec.json.encode(Presence(seats=(), gms=0, spectators=0)).decode()
_logger = logging.getLogger(__name__)


def suggest(offers: OfferIndex, actor: str | None) -> Trial:
    """Return the offer and values that the autopilot would choose for an actor."""
    offer, values = choose(offers.engine.ruleset, offers.game, offers.engine.plays, actor)
    return Trial(offers.id_of(offer), values)


def controlled_actors(moment: Moment, offers: OfferIndex, *, gm_here: bool) -> list[str | None]:
    """Return the actors who have a move that the autopilot may make. None is the GM."""
    roster = moment.roster
    if not roster.autopilot or roster.autopilot_stopped or roster.paused or roster.archived:
        return []
    return [
        actor
        for actor in movers(offers.engine.plays)
        if (actor in roster.autopilot if actor else _plays_for_gm(moment, gm_here))
    ]


def _plays_for_gm(moment: Moment, gm_here: bool) -> bool:
    """Return whether the GM has handed over everybody, or their own side and then left."""
    game, roster = moment.game, moment.roster
    cast = [who for who in game.characters.values() if game.in_play(who.name)]
    by_hand = [who for who in cast if who.name not in roster.autopilot]
    if not by_hand:
        return True
    opponents = [who.name for who in game.characters.values() if not who.player]
    if gm_here or set(opponents).isdisjoint(roster.autopilot):
        return False
    # A scene does not start without a player who has yet to arrive.
    return all(who.name in roster.holders or (who.player and game.scene.started) for who in by_hand)


class Autopilot:
    """A room's background task. Every node runs one, and a shared command id stops duplicates."""

    def __init__(self, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
        self._sleep = sleep

    async def __call__(self, room: Room) -> None:
        changes = ChangeSignal(room, when=lambda: room.head.roster.autopilot)
        failed = None
        while True:
            move = _move_id(room.head)
            try:
                if move != failed and await self._play(room, move):
                    continue
            except StoreAwayError:
                pass
            except NoSuchEncounterError:
                return
            except Exception:
                _logger.exception("The autopilot leaves a move to the GM in encounter %s", room.id)
                failed = move
            await changes.wait()

    async def _play(self, room: Room, move: str) -> bool:
        """Pause, then make the next move. Return whether there was one to make."""
        if not room.head.roster.autopilot or _reached_move_limit(room):
            return False
        if not (actors := await _actors_to_move(room)):
            return False
        with keep_loaded(room):
            await self._sleep(_reading_time(room) if actors[0] else PAUSE_FOR_GM)
            gm_here = actors[0] is not None or await gm_is_here(room)  # they may have come back

            await _submit_move(room, move, actors[0], gm_here=gm_here)
        return True


async def _submit_move(room: Room, move: str, actor: str | None, *, gm_here: bool) -> None:
    """Send the suggested move as an ordinary command, choosing again if the roster changes."""
    seen = 0
    while (head := room.head).seq != seen and _move_id(head) == move:
        if actor not in controlled_actors(head, room.offers, gm_here=gm_here):
            return
        seen, trial = head.seq, suggest(room.offers, actor)
        with suppress(StaleError):
            await room.submit(AUTOPILOT, Act(move, seen, trial.offer, trial.values))


def _move_id(moment: Moment) -> str:
    """Return the next move's command id, which is the same on all nodes and new after a rewind."""
    return f"{moment.last_rewind}.{moment.tip}"


async def _actors_to_move(room: Room) -> list[str | None]:
    if actors := controlled_actors(room.head, room.offers, gm_here=True):
        return actors
    if controlled_actors(room.head, room.offers, gm_here=False) and not await gm_is_here(room):
        return [None]
    return []


async def gm_is_here(room: Room) -> bool:
    """Return whether a GM is connected to this node or to any other."""
    if room.broadcaster.presence().gms:
        return True
    notes = await room.store.announce(room.id, AUTOPILOT.name, _NOBODY, 1)
    return any(msgspec.json.decode(note, type=Presence).gms for note in notes)


def _reached_move_limit(room: Room) -> bool:
    """Return whether the autopilot has made too many moves with no command from a person."""
    here, seq = room.broadcaster.presence(), room.head.seq
    most = MAX_WATCHED_MOVES if here.gms or here.seats else MAX_UNWATCHED_MOVES
    return all(room.timeline[seq - back].commit.by == AUTOPILOT.name for back in range(most))


def _reading_time(room: Room) -> float:
    """Return the pause before a move. Only public lines count, so its length betrays no secret."""
    latest = room.timeline[room.head.tip]
    return min(LONGEST_PAUSE, BASE_PAUSE + PER_LINE * len(lines(room.timeline, latest, SPECTATOR)))
