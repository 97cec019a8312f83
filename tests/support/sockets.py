"""A bare websocket, for tests of the protocol itself."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from tests.support.waiting import TIMEOUT


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.frames = []
        self.panels = {}
        self.journal = []
        self.seq = 0

    async def send(self, frame):
        await self.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)

    async def receive(self):
        frame = json.loads(await asyncio.wait_for(self.connection.recv(), TIMEOUT))
        self.frames.append(frame)
        self.seq = frame.get("seq", self.seq)
        if frame["type"] == "snapshot":
            self.panels, self.journal = frame["panels"], frame["journal"]
        elif frame["type"] == "update":
            self._update(frame)
        return frame

    def _update(self, frame):
        """Apply an update, whether it is brief or not, as the manual says."""
        self.panels = self.panels | frame["panels"]
        for name, items in frame.get("rows", {}).items():
            held = self.panels[name]
            runs = [held[slice(*item)] if isinstance(item, list) else [item] for item in items]
            self.panels[name] = [row for run in runs for row in run]
        if lines := frame["journal"]:
            self.journal = [line for line in self.journal if line["seq"] < lines[0]["seq"]] + lines

    async def until(self, *types):
        while (frame := await self.receive())["type"] not in types:
            pass
        return frame

    async def command(self, kind, **keys):
        await self.send({"type": kind, "id": uuid4().hex, "seen": self.seq} | keys)
        return await self.until("accepted", "rejected")

    async def act(self, action, **keys):
        offer = next(offer for offer in self.panels["offers"] if offer["action"] == action)
        return await self.command("act", offer=offer["id"], **keys)

    async def drain(self):
        """Read all that the server has sent so far."""
        await self.send({"type": "ping"})
        await self.until("status")
        self.frames.pop()

    async def closed(self):
        """The close code and reason."""
        try:
            while True:
                await self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code, closed.rcvd.reason


@asynccontextmanager
async def bare(server, encounter, **options):
    url = f"{server.url.replace('http', 'ws')}/ws/{encounter}"
    async with connect(url, proxy=None, max_size=None, max_queue=None, **options) as connection:
        yield Socket(connection)


@asynccontextmanager
async def joined(server, created, role, **hello):
    """`role` can also be a token."""
    async with bare(server, created.id) as socket:
        await socket.send({"type": "hello", "token": created.tokens.get(role, role)} | hello)
        await socket.until("snapshot")
        yield socket
