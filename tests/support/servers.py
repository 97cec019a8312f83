"""Real servers on loopback: one in the test's own event loop, or `getaway serve` as a process."""

import asyncio
import os
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from random import Random

import httpx

from getaway_clients import Client
from getaway_rules.engine.randomness import FairDice
from getaway_server.access.addresses import Addresses
from getaway_server.app import make_app
from getaway_server.autopilot import Autopilot
from getaway_server.node import Node
from getaway_server.transport.server import Server, configure

HOST_KEY = "test-host-key"


class Served:
    """What a test needs of a server, however it was started."""

    url: str

    def host(self):
        return Client(self.url, key=HOST_KEY)

    def http(self, token=HOST_KEY):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP, so loading certificates would only cost time.
        return httpx.AsyncClient(
            base_url=self.url, headers=headers, trust_env=False, timeout=60, verify=False
        )

    async def create(self, scenario):
        """From an example's name, or a scenario as a dict."""
        async with self.host() as host:
            if isinstance(scenario, str):
                return await host.create(example=scenario)
            return await host.create(scenario)

    def link(self, link):
        """Another node's link, by way of this one."""
        return re.sub(r"^https?://[^/]+", self.url, link)


class _Quiet(Server):
    @contextmanager
    def capture_signals(self):
        yield


@asynccontextmanager
async def serving(store, addresses=None, **parts):
    """`parts` go to the `Node`: `luck` (seeded by default), `clock`, `background_tasks`."""
    served = Served()
    parts.setdefault("randomness", FairDice(Random(0)))
    parts.setdefault(
        "background_tasks", [Autopilot()]
    )  # the default poster would call Discord itself
    served.node = Node(store, HOST_KEY, addresses or Addresses(), **parts)
    server = _Quiet(configure(make_app(served.node)))
    served.connections = server.server_state.connections
    with socket.create_server(("127.0.0.1", 0)) as listener:
        served.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield served
        finally:
            server.should_exit = True
            await running
            await served.node.rooms.close()


class ServerProcess(Served):
    """`with ServerProcess("--data", folder) as server:`. It keeps its port when it restarts."""

    def __init__(
        self, *arguments, program=(sys.executable, "-m", "getaway_server"), env=None, stderr=None
    ):
        self._command = [*map(str, program), "serve", "--no-browser", *map(str, arguments)]
        self._env = os.environ | {"GETAWAY_HOST_KEY": HOST_KEY} | (env or {})
        self._stderr = stderr
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, env=self._env, stdout=subprocess.PIPE, stderr=self._stderr, text=True
        )
        for line in self.process.stdout:
            if found := re.search(r"(http://\S+:(\d+))/#\S+", line):
                self.printed, self.url, self.port = found[0], found[1], int(found[2])
                return
        raise RuntimeError(f"the server ended with {self.process.wait()}")

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()
