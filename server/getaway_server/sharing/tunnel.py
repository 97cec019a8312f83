"""Keeps a tunnel open while the host shares the server, and tells its listeners how it fares."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Final

from getaway_events.wire.sharing import Sharing
from getaway_server.sharing.cloudflared import Cloudflared, find_program, running

POLL_SECONDS: Final = 2.0  # between checks of an open tunnel
CONNECT_POLL_SECONDS: Final = 0.2
# A run that has no connection for this long is ended. Until then it may get its address back.
PATIENCE_SECONDS: Final = 120.0
FIRST_PAUSE_SECONDS: Final = 1.0  # before a new run; it doubles while runs keep failing
LONGEST_PAUSE_SECONDS: Final = 60.0

Listener = Callable[[Sharing], None]


class Tunnel:
    """Runs `cloudflared` between `start` and `stop`, and again whenever it dies."""

    def __init__(self, server: str) -> None:
        self.sharing = Sharing("off")
        self.listeners: list[Listener] = []  # called in order after each change
        self._server = server  # its address on this computer
        self._task: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        self._settled = asyncio.Event()

    async def start(self) -> None:
        """Begin to share, unless that is under way. Raises `RefusedError` with what to do first."""
        async with self._lock:
            if self._task is None:
                self._task = asyncio.create_task(self._keep_open(find_program()))
                self._report(Sharing("starting"))

    async def stop(self) -> None:
        """Stop sharing, and return once the program has ended."""
        async with self._lock:
            if self._task is not None:
                self._task.cancel()
                await asyncio.wait([self._task])
                self._task = None
                self._report(Sharing("off"))

    async def settle(self, seconds: float) -> None:
        """Wait at most this long for a tunnel that is starting to open or to fail."""
        if self.sharing.state == "starting":
            self._settled.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), seconds)

    async def _keep_open(self, program: str) -> None:
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = monotonic()
            try:
                async with running(program, self._server) as run:
                    self._report(Sharing("down", problem=await self._follow(run)))
            except OSError as error:
                self._report(Sharing("down", problem=f"cloudflared cannot be run: {error}"))
            if monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            await asyncio.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE_SECONDS)

    async def _follow(self, run: Cloudflared) -> str:
        """Report one run's state until it ends or is given up, and return what went wrong."""
        connected_at, address = monotonic(), None
        while not await run.ends_within(POLL_SECONDS if address else CONNECT_POLL_SECONDS):
            if address := await run.address():
                connected_at, run.complaint = monotonic(), ""
                self._report(Sharing("on", address))
            elif monotonic() - connected_at > PATIENCE_SECONDS:
                return _with_cause("cloudflared cannot connect", run.complaint)
            elif self.sharing.state == "on":
                lost = "cloudflared has lost its connection."
                self._report(Sharing("down", self.sharing.address, lost))
        return _with_cause("cloudflared has stopped", run.complaint)

    def _report(self, sharing: Sharing) -> None:
        if sharing != self.sharing:
            self.sharing = sharing
            self._settled.set()
            for listener in self.listeners:
                listener(sharing)


def _with_cause(problem: str, cause: str) -> str:
    return f"{problem}: {cause.removesuffix('.')}." if cause else f"{problem}."
