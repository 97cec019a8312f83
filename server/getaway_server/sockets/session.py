"""Answers the frames of one websocket, from the end of its handshake until it closes."""

import logging
from time import perf_counter

from msgspec.structs import replace

from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_events.wire import commands
from getaway_events.wire.messages import Accepted, Code, Rejected, ServerMessage
from getaway_events.wire.sharing import Sharing
from getaway_rules.steps import RefusedError
from getaway_server import metrics
from getaway_server.access.policy import require_participant
from getaway_server.broadcast.subscriber import Subscriber
from getaway_server.refusals import as_rejected
from getaway_server.room.damage import DamagedEncounterError
from getaway_server.room.room import Room
from getaway_server.sharing.tunnel import Tunnel
from getaway_server.sockets.decode import BadFrameError, read_frame
from getaway_server.transport.ws_reader import SocketClosedError
from getaway_server.transport.ws_writer import framed

_Command = commands.GameCommand | commands.TableCommand

_logger = logging.getLogger(__name__)


class Session:
    """Submits a socket's commands to its room, and gives each frame exactly one answer."""

    __slots__ = ("_bucket", "_room", "_subscriber")

    def __init__(self, room: Room, subscriber: Subscriber) -> None:
        self._room, self._subscriber = room, subscriber
        self._bucket = room.rate_limits.bucket_for(subscriber.identity)

    async def run(self, hello: commands.Hello, tunnel: Tunnel | None) -> None:
        room, subscriber = self._room, self._subscriber
        writer, identity = subscriber.writer, subscriber.identity
        tunnel = tunnel if identity.role == "gm" else None
        try:
            if tunnel:
                tunnel.listeners.append(self._tell_sharing)
            token = room.token(identity) if identity.seat else room.renewed_token(identity)
            room.broadcaster.subscribe(subscriber, token)
            if room.store_away:
                writer.write(framed(room.status))
            if tunnel and tunnel.sharing.state != "off":
                self._tell_sharing(tunnel.sharing)
            if hello.presence and identity.role == "gm":
                room.presence.add(writer)
            while True:
                writer.write(framed(answer := await self._answer(await writer.receive_text())))
                if isinstance(answer, Rejected):
                    metrics.REFUSALS[answer.code].inc()
        except SocketClosedError:
            pass
        finally:
            room.broadcaster.unsubscribe(subscriber)
            room.presence.discard(writer)
            if tunnel:
                tunnel.listeners.remove(self._tell_sharing)

    def _tell_sharing(self, sharing: Sharing) -> None:
        self._subscriber.writer.write(framed(replace(self._room.status, sharing=sharing)))

    async def _answer(self, text: str | None) -> ServerMessage:
        limits, roster = self._room.rate_limits, self._room.head.roster
        if (limit := limits.take(self._bucket, self._subscriber.identity, roster)) is not None:
            await limits.delay_refusal()
        try:
            message = read_frame(text)
        except BadFrameError as fault:
            return Rejected(id=fault.command_id, code="invalid", message=str(fault))
        if isinstance(message, commands.Ping):
            return self._room.status
        if isinstance(message, commands.Hello):
            reason = "This socket has already said hello."
            return Rejected(id=message.id, code="invalid", message=reason)
        if limit is not None:
            reason = f"Too many commands: the limit is {limit} a second."
            return self._unless_stored(message, "rate-limited", reason)
        return await self._answer_command(message)

    async def _answer_command(self, command: _Command) -> ServerMessage:
        identity = self._subscriber.identity
        try:
            require_participant(identity)  # here too, so that spectators never queue for the room
            began = perf_counter()
            seq = await self._room.submit(identity, command)
            metrics.COMMAND_SECONDS.observe(perf_counter() - began)
            return self._accepted(command, seq)
        except RefusedError as refusal:
            return as_rejected(refusal, command.id)
        except StoreAwayError:
            return _unavailable(command.id)
        except (NoSuchEncounterError, DamagedEncounterError):
            raise
        except Exception:
            _logger.exception("A command failed in encounter %s", self._room.id)
            reason = "Getaway ran into a fault of its own. The GM can undo, or set things by hand."
            return self._unless_stored(command, "invalid", reason)

    def _accepted(self, command: _Command, seq: int) -> Accepted:
        """Return the answer to a stored command, with the new token if it replaced its own link."""
        identity = self._subscriber.identity
        own = isinstance(command, commands.ReplaceLink) and command.link == identity.link
        token = self._room.renewed_token(identity) if own else None
        return Accepted(id=command.id, seq=self._room.numbers(identity).number(seq), token=token)

    def _unless_stored(self, command: _Command, code: Code, reason: str) -> Accepted | Rejected:
        """Refuse a command only if no earlier try of it can be in the log."""
        if seq := self._room.seq_of(self._subscriber.identity, command.id):
            return self._accepted(command, seq)
        if self._room.store_away:
            return _unavailable(command.id)
        return Rejected(id=command.id, code=code, message=reason)


def _unavailable(command_id: str) -> Rejected:
    reason = "The server cannot use its store. Send this again, with the same id."
    return Rejected(id=command_id, code="unavailable", message=reason)
