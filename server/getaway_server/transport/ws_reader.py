"""Reads a websocket no faster than its frames are dealt with.

uvicorn parses all that has arrived in one go, which can be 40,000 tiny frames while every table
waits. It also stops and starts reading for each frame, at a system call each.
"""

import asyncio
from typing import Final

from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import CloseCode
from websockets.frames import Frame

from getaway_server.transport.inbox import Inbox

MAX_FRAME: Final = 128 * 1024  # bytes
MAX_NON_MESSAGES: Final = 150  # pings, pongs and fragments that may arrive together
_PIECE: Final = 1024  # bytes to parse at a time


class SocketClosedError(Exception):
    pass


class WebSocketReader(WebSocketsSansIOProtocol):
    """uvicorn's websocket protocol, changed to parse only when a message is wanted."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.read_paused = True  # so that uvicorn leaves pausing to this class
        self.queue = Inbox()  # type: ignore[assignment]
        self._unread = bytearray()
        self._non_messages = 0
        self._discarding = False

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Both refer back to `conn`, and would keep it in memory until a full collection.
        self.conn.parser.close()
        self.conn.parser_exc = None

    def data_received(self, data: bytes) -> None:
        if not self._discarding:
            self._unread += data
            self._parse_more()

    async def receive(self) -> ASGIReceiveEvent:
        self._parse_more()
        if not self.queue.empty():  # frames that need no store must not starve other sockets
            await asyncio.sleep(0)
        return await self.queue.get()

    async def receive_text(self) -> str | None:
        """Return the next message, or None for a binary one. Raises `SocketClosedError`."""
        event = await self.receive()
        if event["type"] != "websocket.receive":
            raise SocketClosedError
        return event.get("text")

    def hang_up(self, code: int, reason: str) -> None:
        """Close the socket with a code and a reason, without waiting for the peer."""
        self._send_close(code, reason)
        self._parse_more()

    def handle_events(self) -> None:
        frames, waiting = len(self.conn.events), self.queue.qsize()
        super().handle_events()
        self._non_messages += frames - (self.queue.qsize() - waiting)

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin:  # empty pieces would never reach the limit on a frame
            super().handle_cont(event)

    def _parse_more(self) -> None:
        """Parse until a message is queued, and close a socket that floods with other frames.

        After a close, no message is queued, so every frame counts towards that limit.
        """
        unread, transport, self._non_messages = self._unread, self.transport, 0
        while unread and (self.queue.empty() or self.close_sent) and not transport.is_closing():
            piece = bytes(unread[:_PIECE])
            del unread[:_PIECE]
            super().data_received(piece)
            if self._non_messages > MAX_NON_MESSAGES and not transport.is_closing():
                self._send_close(CloseCode.POLICY_VIOLATION, "Too many pings, pongs or fragments.")
                transport.write_eof()  # its own close frame will not be read
                self._discarding = True
                unread.clear()
        if not transport.is_closing():
            (transport.pause_reading if unread else transport.resume_reading)()

    def _send_close(self, code: int, reason: str) -> None:
        if self.close_sent or self.transport.is_closing():
            return
        self.conn.send_close(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        # Closing at once could reset the connection before the peer has read why.
        self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)
