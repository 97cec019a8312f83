"""Answers the frames of one websocket that has been let in."""

import logging
from time import perf_counter

from starlette.websockets import WebSocket

from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_events.wire import commands
from getaway_events.wire.messages import Accepted, Rejected, ServerMessage
from getaway_rules.steps import ForbiddenError, RefusedError
from getaway_server import metrics
from getaway_server.access.tokens import Identity, link_identity
from getaway_server.refusals import as_rejected
from getaway_server.room.room import Room
from getaway_server.sockets.decode import BadFrameError, read_frame
from getaway_server.transport.ws_writer import WebSocketWriter, framed

_log = logging.getLogger(__name__)


class Session:
    __slots__ = ("_allowance", "_identity", "_replacing", "_room", "_writer")

    def __init__(self, room: Room, writer: WebSocketWriter, identity: Identity) -> None:
        self._room, self._writer, self._identity = room, writer, identity
        self._allowance = room.rate_limits.of(identity)
        self._replacing: tuple[str, ...] = ()  # the commands that may have replaced its own link

    async def stay(self, websocket: WebSocket, hello: commands.Hello) -> None:
        room, writer = self._room, self._writer
        seat_token = room.token(self._identity) if self._identity.seat else None
        try:
            writer.write(room.broadcaster.join(writer, self._identity, seat_token))
            if room.store_away:
                writer.write(framed(room.status))
            if hello.presence and self._identity.role == "gm":
                room.presence.add(writer)
            while (frame := await websocket.receive())["type"] == "websocket.receive":
                writer.write(framed(answer := await self._answer(frame.get("text"))))
                if isinstance(answer, Rejected):
                    metrics.REFUSALS[answer.code].inc()
        finally:
            room.broadcaster.leave(writer, self._identity)
            room.presence.discard(writer)

    async def _answer(self, text: str | None) -> ServerMessage:
        if (limit := self._allowance.take()) is not None:
            await self._room.rate_limits.hold_back()
        try:
            message = read_frame(text)
        except BadFrameError as fault:
            return Rejected(id=fault.command_id, code="invalid", message=str(fault))
        if isinstance(message, commands.Ping):
            return self._room.status
        if isinstance(message, commands.Hello):
            said = "This socket has already said hello."
            return Rejected(id=message.id, code="invalid", message=said)
        if limit is not None:
            said = f"Too many commands: the limit is {limit} a second."
            return self._unless_stored(Rejected(id=message.id, code="rate-limited", message=said))
        if self._identity.role == "spectator":
            said = "Spectators can only watch."
            return Rejected(id=message.id, code="forbidden", message=said)
        return await self._submit(message)

    async def _submit(self, command: commands.GameCommand | commands.TableCommand) -> ServerMessage:
        try:
            if isinstance(command, commands.ReplaceLink) and command.link == self._identity.name:
                return await self._replace_own_link(command)
            began = perf_counter()
            seq = await self._commit(command)
            metrics.COMMAND_SECONDS.observe(perf_counter() - began)
            return Accepted(id=command.id, seq=seq)
        except RefusedError as no:
            return as_rejected(no, command.id)
        except StoreAwayError:
            return _unavailable(command.id)
        except NoSuchEncounterError:
            raise
        except Exception:
            _log.exception("A command failed in encounter %s", self._room.id)
            said = "Getaway ran into a fault of its own. The GM can undo, or set things by hand."
            return self._unless_stored(Rejected(id=command.id, code="invalid", message=said))

    async def _commit(self, command: commands.GameCommand | commands.TableCommand) -> int:
        identity = self._identity
        try:
            return await self._room.submit(identity, command)
        except ForbiddenError:
            if self._identity == identity:
                raise
        return await self._room.submit(self._identity, command)  # it inherited a link meanwhile

    def _unless_stored(self, refusal: Rejected) -> Accepted | Rejected:
        """An earlier try may be in the log, and while the store is away there is no telling."""
        if seq := self._room.seq_of(self._identity, command_id := str(refusal.id)):
            return Accepted(id=command_id, seq=seq)
        return _unavailable(command_id) if self._room.store_away else refusal

    async def _replace_own_link(self, command: commands.ReplaceLink) -> Accepted:
        """Of all the sockets that hold the old link, this one stays, and is given the new."""
        # This outlasts the try: with no answer from the store, the commit may turn up later.
        self._replacing += (command.id,)
        self._room.broadcaster.heirs[self._writer] = self._inherit
        seq = await self._commit(command)
        self._replacing = ()
        return Accepted(id=command.id, seq=seq, token=self._room.token(self._identity))

    def _inherit(self) -> Identity:
        """Take up the new link, if it was this socket that replaced the one that it holds."""
        timeline = self._room.timeline
        for command_id in self._replacing:
            seq = self._room.seq_of(self._identity, command_id)
            if seq and self._identity.is_valid(timeline[seq - 1].roster):
                self._identity = link_identity(timeline[seq].roster, self._identity.link)
        return self._identity


def _unavailable(command_id: str) -> Rejected:
    said = "The server cannot use its store. Send this again, with the same id."
    return Rejected(id=command_id, code="unavailable", message=said)
