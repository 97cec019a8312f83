"""Writes to websockets without waiting for them, so that no reader can hold up another.

ASGI's `send` frames a message once for each socket, and blocks on one that has stopped reading.
This goes under it: a message is framed once, and the same bytes go to every transport.
"""

from asyncio import BaseTransport
from collections.abc import Iterable
from struct import pack
from typing import Any, Final

import msgspec
from websockets.http11 import Request

from getaway_events.wire.messages import ServerMessage
from getaway_server import metrics
from getaway_server.transport.ws_reader import WebSocketReader

EXTENSION: Final = "getaway.writer"
MAX_BACKLOG: Final = 4 * 1024 * 1024  # bytes; a reader further behind is dropped, and reconnects

_FINAL_TEXT: Final = 0x81  # the FIN bit and the text opcode
_encode = msgspec.json.Encoder().encode


def framed(message: ServerMessage) -> bytes:
    """Return a message as JSON in one unmasked text frame (RFC 6455, section 5.2).

    The header is written here because `websockets` copies the payload twice to do it.
    """
    payload = _encode(message)
    if (size := len(payload)) < 126:
        return pack("!BB", _FINAL_TEXT, size) + payload
    if size < 1 << 16:
        return pack("!BBH", _FINAL_TEXT, 126, size) + payload
    return pack("!BBQ", _FINAL_TEXT, 127, size) + payload


class WebSocketWriter(WebSocketReader):
    """Adds direct writes to the reader. The application gets it as the ASGI `EXTENSION`."""

    # `write_all` reads these. Slots save a CPU cache miss for each of thousands of sockets.
    __slots__ = ("close_sent", "lagging", "transport")

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self.lagging = False

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[EXTENSION] = self

    def forget_handshake(self) -> None:
        """Free the headers of both sides, which would be a fifth of an idle socket's memory."""
        self.request.headers.clear()  # the parser still refers to the request
        del self.response
        self.scope["headers"] = ()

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

    # A closing transport stays open until its peer has read everything, so these abort it.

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
    """Write one frame to many sockets, and drop any whose reader is too far behind."""
    for writer in writers:
        transport = writer.transport
        if not (writer.close_sent or transport.is_closing()):
            transport.write(frame)
            if writer.lagging and transport.get_write_buffer_size() > MAX_BACKLOG:
                metrics.SLOW_READERS.inc()
                transport.abort()
