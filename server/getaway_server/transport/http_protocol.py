"""Stops an HTTP client from holding memory, or delaying a shutdown, for as long as it likes.

uvicorn waits for ever for a request and for a reader, takes headers of any size, and parses any
number of requests or chunks in one go.
"""

import asyncio
from typing import Final, NoReturn

from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MAX_HEADERS: Final = 64 * 1024  # bytes, with the request line
MAX_PIPELINE: Final = 16  # requests that wait for an earlier one's answer
MAX_TINY_CHUNKS: Final = 1000  # in one body; each larger chunk cancels out some of them
TIMEOUT: Final = 10.0  # seconds in which a client must make progress
MIN_PROGRESS: Final = 16 * 1024  # bytes of a body that count as progress
SHUTDOWN_SECONDS: Final = 1.0  # seconds for a request to end in, once the server is stopping
# A proxy reuses an idle connection for up to two minutes. If the server closed it first, a request
# that was already on its way would fail with 502.
PROXY_IDLE_SECONDS: Final = 130

_TOO_LARGE: Final = f"The headers are larger than {MAX_HEADERS // 1024} KiB."
# These are the beginnings of the names of all the headers that opening a websocket needs.
_HANDSHAKE: Final = (
    b"host",
    b"origin",
    b"connection",
    b"upgrade",
    b"sec-websocket-",
    b"x-forwarded-",
)


class HttpProtocol(HttpToolsProtocol):
    """uvicorn's HTTP protocol, with limits on sizes and a time-out for stalled clients."""

    _timer: asyncio.TimerHandle
    _answering: RequestResponseCycle | None = None
    _fault: str | None = None  # why the parser was stopped
    _preparing_answer = False  # a whole request is in, and its answer is not yet out
    _header_bytes = 0  # received since the last complete headers or piece of a body
    _tiny_chunks = 0
    _progress = 0  # bytes received since the last check
    _unsent = 0  # bytes in the write buffer at the last check

    @property
    def _idle(self) -> bool:
        """Whether the connection is between requests, where uvicorn's own time-out runs."""
        return self.timeout_keep_alive_task is not None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(TIMEOUT, self._check_progress)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        # uvicorn notifies only a pipeline's last request, so point it at the one being answered.
        self.cycle = self._answering or self.cycle
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        # `websockets` has far lower limits on headers, which another program's cookies can pass.
        self.scope["headers"] = [pair for pair in self.headers if pair[0].startswith(_HANDSHAKE)]
        super().handle_websocket_upgrade()
        del self.parser  # it refers back to this, and would keep the socket in memory once closed

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        if self._idle:  # a new request gets its full time, whenever the next check is due
            self._progress = MIN_PROGRESS
        super().data_received(data)
        if self._header_bytes > MAX_HEADERS and not self.transport.is_closing():
            self.send_400_response(_TOO_LARGE)

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(self._fault or msg)

    def _stop_parsing(self, fault: str) -> NoReturn:
        self._fault = fault
        raise OverflowError(fault)  # uvicorn answers any error from its parser with a 400

    def on_headers_complete(self) -> None:
        if len(self.url) + sum(len(b": ".join(pair)) + 2 for pair in self.headers) > MAX_HEADERS:
            self._stop_parsing(_TOO_LARGE)
        if len(self.pipeline) >= MAX_PIPELINE:
            self._stop_parsing(f"More than {MAX_PIPELINE} requests are pipelined.")
        self._header_bytes = 0
        if any(name == b"x-forwarded-for" for name, _ in self.headers):
            self.timeout_keep_alive = PROXY_IDLE_SECONDS
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        self._progress += len(body)
        # After the answer is sent the body has no back-pressure, so more chunks count as tiny.
        tiny = 1024 if self.cycle and self.cycle.response_complete else 32
        self._tiny_chunks = max(0, self._tiny_chunks + 1 - len(body) // tiny)
        if self._tiny_chunks > MAX_TINY_CHUNKS:
            self._stop_parsing("The body comes in too many tiny chunks.")
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._preparing_answer = self.cycle is not None and not self.cycle.response_complete

    def on_response_complete(self) -> None:
        self._preparing_answer, self._progress = bool(self.pipeline), MIN_PROGRESS
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._progress = MIN_PROGRESS
        super().resume_writing()

    def shutdown(self) -> None:
        super().shutdown()
        self._timer.cancel()
        self._timer = self.loop.call_later(SHUTDOWN_SECONDS, self.transport.abort)

    def _check_progress(self) -> None:
        """Drop the connection if the client has neither sent nor read since the last check."""
        unsent = self.transport.get_write_buffer_size()
        working = not unsent and (self._preparing_answer or self._idle or self.flow.read_paused)
        if working or self._progress >= MIN_PROGRESS or unsent != self._unsent:
            self._progress, self._unsent = 0, unsent
            self._timer = self.loop.call_later(TIMEOUT, self._check_progress)
        else:
            self.transport.abort()
