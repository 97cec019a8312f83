"""Writes to websockets without waiting for them, so that no reader can hold up another.

ASGI's `send` frames a message once for each socket, and blocks on one that has stopped reading.
This goes under it: a message is framed once, and the same bytes go to every transport.
"""

from asyncio import BaseTransport
from collections.abc import Iterable
from typing import Any, Final

import msgspec
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from getaway_events.wire.messages import ServerMessage
from getaway_server import metrics
from getaway_server.transport.ws_reader import WebSocketReader

EXTENSION: Final = "getaway.writer"
MAX_BACKLOG: Final = 4 * 1024 * 1024  # bytes; a reader further behind is dropped, and reconnects

_encode = msgspec.json.Encoder().encode


def framed(message: ServerMessage) -> bytes:
    return Frame(Opcode.TEXT, _encode(message)).serialize(mask=False)


class WebSocketWriter(WebSocketReader):
    """Offers itself to the application as the ASGI extension `EXTENSION`."""

    # All that `write_all` reads. Across thousands of sockets, each look in a dict misses the cache.
    __slots__ = ("close_sent", "lagging", "transport")

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self.lagging = False

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[EXTENSION] = self

    def write(self, frame: bytes) -> None:
        write_all((self,), frame)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.lagging = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.lagging = False

    def handle_ping(self) -> None:
        self.write(b"".join(self.conn.data_to_send()))  # pongs can pile up too

    # A transport that is closed stays open until its reader has taken the last byte.

    def send_keepalive_ping(self) -> None:
        if self.transport.is_closing():
            self.transport.abort()
        super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._drop_if_stalled()

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()
        self._drop_if_stalled()

    def _drop_if_stalled(self) -> None:
        if self.transport.get_write_buffer_size():
            self.transport.abort()


def write_all(writers: Iterable[WebSocketWriter], frame: bytes) -> None:
    for writer in writers:
        transport = writer.transport
        if not (writer.close_sent or transport.is_closing()):
            transport.write(frame)
            if writer.lagging and transport.get_write_buffer_size() > MAX_BACKLOG:
                metrics.SLOW_READERS.inc()
                transport.abort()
