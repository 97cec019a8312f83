"""Runs the system's Firefox for Playwright, which drives it over WebDriver BiDi.

Playwright sends some emulation commands that are newer than Firefox ESR, and gives up when they are
unknown. Run as a program, this module starts Firefox and passes all else on unchanged.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

# With the variable, Firefox stops rather than connect to another machine, and heeds the first pref.
_ENVIRONMENT = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
_PREFS = {
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "browser.region.network.url": "",
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
_READY = "WebDriver BiDi listening on "


def _excused(frame):
    """Return an answer of Firefox's, or a success if it does not know an emulation command."""
    answer = json.loads(frame) if '"unknown command"' in frame else {}
    if answer.get("type") == "error" and answer["message"].startswith("emulation."):
        return json.dumps({"type": "success", "id": answer["id"], "result": {}})
    return frame


async def _relay(playwright, address):
    async def carry(source, target, change):
        with suppress(ConnectionClosed):
            async for frame in source:
                await target.send(change(frame))
        await target.close()

    async with connect(
        f"{address}/session", max_size=None, ping_interval=None, proxy=None
    ) as firefox:
        await asyncio.gather(carry(playwright, firefox, str), carry(firefox, playwright, _excused))


def _program():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def _write_launcher(folder):
    """Return a script that runs this module. `-P` keeps its neighbours from hiding the library."""
    script = Path(folder, "firefox")
    script.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-P", __file__])} "$@"\n')
    script.chmod(0o700)
    return script


async def launch(playwright, host):
    """Return a Firefox in which `host` is a name of this machine."""
    assert _program(), "these tests need firefox-esr or firefox on the PATH"
    with TemporaryDirectory() as folder:
        return await playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=_write_launcher(folder),
            firefox_user_prefs=_PREFS | {"network.dns.localDomains": host},
        )


async def _main():
    firefox = await asyncio.create_subprocess_exec(
        _program(), *sys.argv[1:], stderr=asyncio.subprocess.PIPE, env=os.environ | _ENVIRONMENT
    )
    async for line in firefox.stderr:
        if found := re.match(rf"{_READY}(\S+)", line.decode()):
            break
        sys.stderr.buffer.write(line)
    else:
        sys.exit("Firefox ended before it could be driven.")
    options = {"max_size": None, "ping_interval": None, "compression": None}
    async with serve(lambda each: _relay(each, found[1]), "127.0.0.1", 0, **options) as server:
        port = server.sockets[0].getsockname()[1]
        print(f"{_READY}ws://127.0.0.1:{port}", file=sys.stderr, flush=True)
        await firefox.communicate()


if __name__ == "__main__":
    asyncio.run(_main())
