"""A websocket that reconnects by itself, and resends commands so that each takes effect once."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Final
from uuid import uuid4

import msgspec
from websockets import ConnectionClosed, InvalidHandshake, InvalidStatus, frames
from websockets.asyncio.client import ClientConnection, connect

from getaway_clients.certificates import trusted
from getaway_clients.errors import ClosedError, GetawayError, RefusedError
from getaway_clients.link import Link
from getaway_clients.table_state import TableState
from getaway_events.wire.commands import MAX_NAME, CommandId, GameCommand, Hello, TableCommand
from getaway_events.wire.messages import Accepted, CloseCode, Rejected, ServerMessage, Snapshot

JOIN_SECONDS: Final = 30
_FINAL_CLOSES: Final[dict[int, tuple[str, str]]] = {
    CloseCode.BAD_HELLO: ("bad-hello", "The server did not accept the hello."),
    CloseCode.WRONG_TOKEN: ("wrong-token", "This link is wrong, or no longer works."),
    CloseCode.FORBIDDEN: ("forbidden", "The server does not let this client in."),
    CloseCode.DAMAGED: ("damaged", "This encounter is damaged."),
}
_decode = msgspec.json.Decoder(ServerMessage).decode


def new_id() -> str:
    return uuid4().hex


def _back_off() -> Iterator[float]:
    """Yield growing waits in seconds, with jitter so that clients do not all reconnect at once."""
    ceiling = 0.1
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, 5)


@dataclass
class _Unanswered:
    frame: bytes
    sent: bool = False  # on this connection, with the answer still to come
    answers: asyncio.Queue[Accepted | Rejected | ClosedError] = field(default_factory=asyncio.Queue)


class Connection(TableState):
    """Keeps a `TableState` current over a websocket, and sends commands."""

    def __init__(self, link: Link, name: str | None, presence: bool) -> None:
        super().__init__()
        self._link = link
        self._hello = Hello(link.token, name, new_id(), presence, recovery_key=new_id())
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, _Unanswered] = {}
        self._runner: asyncio.Task[None] | None = None
        self._joined = False

    async def join(self) -> None:
        """Connect, and wait for the first snapshot."""
        if not self._link.token:
            raise GetawayError("bad-link", "The link lacks its token, the part after the #.")
        if len(self._hello.name or "") > MAX_NAME:
            raise RefusedError("invalid", f"A name can have at most {MAX_NAME} characters.", "name")
        await self.close()
        self._closed_error, self._joined = None, False
        self._runner = asyncio.create_task(self._run())
        try:
            await self.wait_for(lambda: self._joined, JOIN_SECONDS)
        except TimeoutError:
            raise self._unreachable("it sent no table") from None
        finally:
            if not self._joined:
                await self.close()

    async def close(self) -> None:
        if self._runner:
            self._runner.cancel()
            await asyncio.wait([self._runner])
            self._runner = None
            self._end(ClosedError("closed", "The client was closed."))

    async def send(self, command: GameCommand | TableCommand) -> Accepted:
        """Send a command until it is answered. The same id never takes effect twice."""
        if self._closed_error:
            raise self._closed_error
        self._check_id(command.id)
        waiting = self._unanswered[command.id] = _Unanswered(msgspec.json.encode(command))
        pauses = _back_off()
        try:
            while True:
                await self._write(waiting)
                match answer := await waiting.answers.get():
                    case Accepted():
                        return answer
                    case Rejected(code="unavailable"):
                        await asyncio.sleep(next(pauses))
                    case Rejected():
                        raise RefusedError(
                            answer.code, answer.message, answer.field, faults=answer.faults
                        )
                    case ClosedError():
                        raise answer
        finally:
            del self._unanswered[command.id]

    def _check_id(self, command_id: str) -> None:
        """Refuse an id that is malformed or in use, since its answer could not be matched to it."""
        try:
            msgspec.convert(command_id, CommandId)
        except msgspec.ValidationError as error:
            raise RefusedError("invalid", f"The command's id is faulty: {error}") from None
        if command_id in self._unanswered:
            raise RefusedError("invalid", "A command with this id is still waiting for its answer.")

    async def _write(self, waiting: _Unanswered) -> None:
        """Send a command unless a copy is in flight: one might be rejected and one accepted."""
        if self.online and self._socket and not waiting.sent and waiting.answers.empty():
            waiting.sent = True
            with suppress(ConnectionClosed):  # it goes out again after the next snapshot
                await self._socket.send(waiting.frame, text=True)

    async def _run(self) -> None:
        pauses = _back_off()
        try:
            while True:
                await self._attempt()
                for waiting in self._unanswered.values():
                    waiting.sent = False
                if self.online:
                    self.online, pauses = False, _back_off()
                    self._notify_waiters()
                await asyncio.sleep(next(pauses))
        except ClosedError as ending:
            self._end(ending)
        except msgspec.ValidationError as fault:
            reason = f"The server seems to be a newer Getaway ({fault}). Upgrade this one."
            self._end(ClosedError("broken", reason))
        except Exception as fault:  # nobody awaits this task, so its waiters must be told
            broken = ClosedError("broken", f"The connection broke: {fault}")
            broken.__cause__ = fault
            self._end(broken)

    async def _attempt(self) -> None:
        """Hold one connection for as long as it lasts. Raises if another would be of no use."""
        proxy: Final = None if self._link.on_this_computer else True
        url = self._link.socket_url
        try:
            tls = trusted() if url.startswith("wss:") else None
            async with connect(
                url, ssl=tls, proxy=proxy, max_size=None, close_timeout=2
            ) as self._socket:
                await self._listen(self._socket)
        except ConnectionClosed as closed:
            self._handle_close(closed.rcvd)
        except InvalidStatus as refusal:
            if not self._joined:
                status = refusal.response.status_code
                raise self._unreachable(f"it answered with HTTP {status}") from refusal
        except (OSError, InvalidHandshake) as error:
            if not self._joined:
                raise self._unreachable(str(error) or "it did not answer") from error

    async def _listen(self, socket: ClientConnection) -> None:
        hello = msgspec.structs.replace(self._hello, token=self._link.token)
        await socket.send(msgspec.json.encode(hello), text=True)
        while True:
            match message := _decode(await socket.recv(decode=False)):
                case Accepted() | Rejected():
                    self._answer(message)
                case Snapshot() if not self.online:
                    await self._resume(message)
                case _:
                    self._apply(message)

    async def _resume(self, snapshot: Snapshot) -> None:
        self._link = replace(self._link, token=snapshot.seat_token or self._link.token)
        self.online, self._joined, self.store_away = True, True, False
        self._apply(snapshot)
        for waiting in list(self._unanswered.values()):
            await self._write(waiting)

    def _answer(self, answer: Accepted | Rejected) -> None:
        if isinstance(answer, Accepted) and answer.token:
            self._link = replace(self._link, token=answer.token)
        if waiting := self._unanswered.get(answer.id or ""):
            waiting.sent = False
            waiting.answers.put_nowait(answer)

    def _handle_close(self, close: frames.Close | None) -> None:
        if close and close.code in _FINAL_CLOSES:
            code, message = _FINAL_CLOSES[close.code]
            raise ClosedError(code, close.reason or message, close.code)
        if close and close.code == frames.CloseCode.MESSAGE_TOO_BIG and self._unanswered:
            # Reject the largest command here, since resending it would close every new connection.
            largest = max(self._unanswered, key=lambda key: len(self._unanswered[key].frame))
            self._answer(Rejected(id=largest, code="invalid", message="The command is too large."))

    def _end(self, ending: ClosedError) -> None:
        self._closed_error, self.online = self._closed_error or ending, False
        for waiting in self._unanswered.values():
            waiting.answers.put_nowait(self._closed_error)
        self._notify_waiters()

    def _unreachable(self, why: str) -> ClosedError:
        return ClosedError("unreachable", f"Cannot join at {self._link.server}: {why}")
