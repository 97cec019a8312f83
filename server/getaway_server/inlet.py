"""Reads a websocket no faster than its frames are dealt with.

uvicorn parses all that has arrived in one go, which can be 40,000 tiny frames while every table
waits. It also stops and starts reading for each frame, at a system call each.
"""

import asyncio
from typing import Final

from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import CloseCode

from getaway_server.allowance import Allowance

_PIECE: Final = 1024  # bytes to parse at a time


class Inlet(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.read_paused = True  # so that uvicorn leaves the pausing to this
        self._unread = bytearray()
        self._allowance = Allowance("other frames")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Both refer back to `conn`, and would keep it in memory until a full collection.
        self.conn.parser.close()
        self.conn.parser_exc = None

    def data_received(self, data: bytes) -> None:
        self._unread += data
        self.read_on()

    async def receive(self) -> ASGIReceiveEvent:
        self.read_on()
        if not self.queue.empty():  # frames that need no store must not starve other sockets
            await asyncio.sleep(0)
        return await self.queue.get()

    def read_on(self) -> None:
        """Parse until a message waits. After a close, none does."""
        unread, transport = self._unread, self.transport
        while unread and (self.queue.empty() or self.close_sent) and not transport.is_closing():
            piece = bytes(unread[:_PIECE])
            del unread[:_PIECE]
            super().data_received(piece)
        if not transport.is_closing():
            (transport.pause_reading if unread else transport.resume_reading)()

    def handle_events(self) -> None:
        """Pings, pongs and fragments make no message, so no other allowance counts them."""
        frames, waiting = len(self.conn.events), self.queue.qsize()
        super().handle_events()
        for _ in range(frames - (self.queue.qsize() - waiting)):
            if self._allowance.take() is not None:
                self._cut_off()
                return

    def _cut_off(self) -> None:
        if not self.transport.is_closing():
            self.conn.fail(CloseCode.POLICY_VIOLATION, "Too many pings, pongs or fragments.")
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.abort()
