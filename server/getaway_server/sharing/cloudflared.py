"""Finds the `cloudflared` program, runs it once, and asks it for its address."""

import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Final

import httpx

from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError
from getaway_server.sharing import watchdog

_INSTALL: Final = {
    "win32": "Install it with `winget install --id Cloudflare.cloudflared`, and start Getaway "
    "again in a new terminal.",
    "darwin": "Install it with `brew install cloudflared`.",
}
_INSTALL_ELSEWHERE: Final = (
    "Get the package for your system from `https://github.com/cloudflare/cloudflared/releases`. "
    "On Debian or Ubuntu, install it with `sudo apt install ./cloudflared-linux-*.deb`."
)
_HOSTNAME: Final = re.compile(r"[a-z0-9.-]+(:[0-9]{1,5})?")
_LOG_LINE: Final = re.compile(r"(?:\S+ )?(DBG|INF|WRN|ERR|FTL) +(.*)")
_MAX_COMPLAINT: Final = 300  # characters


def find_program() -> str:
    """Return the path of `cloudflared`, or refuse and say what the host must do first."""
    if (program := shutil.which("cloudflared")) is None:
        how = _INSTALL.get(sys.platform, _INSTALL_ELSEWHERE)
        raise RefusedError(
            f"Sharing needs the program `cloudflared`, which is not installed. {how}"
        )
    if settings := next(Path("~/.cloudflared").expanduser().glob("config.y*ml"), None):
        raise RefusedError(
            f"Sharing does not work while `{settings}` exists. Rename that file, or use the tunnel "
            "that it describes, with `--public-url`."
        )
    return program


class Cloudflared:
    """One run of the program, under a watchdog."""

    def __init__(self, process: asyncio.subprocess.Process, metrics: httpx.AsyncClient) -> None:
        self.complaint = ""  # the last error that it printed
        self._process = process
        self._metrics = metrics
        self._reading = asyncio.create_task(self._read_output())

    async def address(self) -> str | None:
        """Return the tunnel's address, or None while the program has no connection."""
        with suppress(httpx.HTTPError, ValueError, LookupError, TypeError):
            if (await self._metrics.get("/ready")).is_success:
                hostname = (await self._metrics.get("/quicktunnel")).json()["hostname"]
                return f"https://{hostname}" if _HOSTNAME.fullmatch(hostname) else None
        return None

    async def ends_within(self, seconds: float) -> bool:
        """Wait for the program to end, and return whether it has."""
        await asyncio.wait([self._reading], timeout=seconds)
        return self._reading.done() or self._process.returncode is not None

    async def end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), watchdog.GRACE_SECONDS + 1)
        finally:
            self._reading.cancel()
            if sys.platform != "win32":  # the program may have outlived a watchdog that was killed
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)

    async def _read_output(self) -> None:
        """Read all that the program prints, since it would block on a full pipe."""
        assert self._process.stdout
        while True:
            with suppress(ValueError):  # a line that is too long for the buffer
                if not (line := await self._process.stdout.readline()):
                    return
                text = spelling.printable(line.decode(errors="replace").strip())
                level, message = m.groups() if (m := _LOG_LINE.fullmatch(text)) else ("ERR", text)
                if message and level in ("ERR", "FTL"):
                    self.complaint = message[:_MAX_COMPLAINT]


@asynccontextmanager
async def running(program: str, server: str) -> AsyncIterator[Cloudflared]:
    """Run a quick tunnel to the server at this address, until the block ends."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        metrics = f"127.0.0.1:{free.getsockname()[1]}"
    # HTTP/2 goes over TCP, which gets through the networks that block its usual UDP.
    options = "--url", server, "--metrics", metrics, "--no-autoupdate", "--protocol", "http2"
    async with httpx.AsyncClient(
        base_url=f"http://{metrics}", trust_env=False, verify=False
    ) as client:
        run = Cloudflared(await _start_watched(program, "tunnel", *options), client)
        try:
            yield run
        finally:
            await run.end()


async def _start_watched(*command: str) -> asyncio.subprocess.Process:
    """Start a program in a process group of its own, so that Ctrl+C reaches the server alone."""
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    else:
        apart = {"start_new_session": True}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", watchdog.__file__, *command),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # Getaway's own variables hold its keys and the store's password.
        env={name: value for name, value in os.environ.items() if not name.startswith("GETAWAY_")},
        **apart,  # type: ignore[arg-type]
    )
