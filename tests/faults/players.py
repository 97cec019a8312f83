"""Clients that play on through anything, and write down all that they are told."""

import asyncio
from contextlib import suppress
from itertools import count

from websockets import WebSocketException

from tests.support.sockets import bare

TIMEOUT = 1.5  # seconds without an answer, after which a player tries the other node
TRY_AGAIN = ("unavailable", "rate-limited")


class _WalkedOffError(Exception):
    pass


class Player:
    """It sends an unanswered command again on any node, or now and then gives it up."""

    def __init__(self, name, hello, table, random):
        self._name, self._hello, self._table, self._random = name, hello, table, random
        self._history = table.history
        self._numbers = count(1)
        self._waiting = None
        self.accepted = 0
        self.stopping = False

    async def play(self, nodes):
        while not self.stopping:
            with suppress(OSError, WebSocketException, _WalkedOffError):
                node = self._random.choice(nodes)
                async with bare(node, self._table.id, open_timeout=5, close_timeout=0) as socket:
                    await socket.send({"type": "hello", **self._hello})
                    await asyncio.wait_for(socket.until("snapshot"), 30)
                    while not self.stopping:
                        await self._move(socket)
            if self._random.random() < 0.2:
                self._waiting = None
            await asyncio.sleep(0.05)

    async def _move(self, socket):
        random = self._random
        if self._waiting is None:
            own = {"id": f"{self._name} {next(self._numbers)}", "seen": socket.seq}
            self._waiting = own | self._choose(socket.panels)
        command = self._waiting
        self._history.sent.add(command["id"])
        await socket.send(command)
        if random.random() < 0.005:
            raise _WalkedOffError  # so the answer is lost
        answer = await asyncio.wait_for(socket.until("accepted", "rejected"), TIMEOUT)
        if answer["type"] == "accepted":
            self._history.acknowledged[answer["id"]].add(answer["seq"])
            self.accepted += 1
            self._waiting = command if random.random() < 0.02 else None  # a needless repeat
        elif answer["code"] in TRY_AGAIN:
            await asyncio.sleep(0.05)
        else:
            self._history.refused.add(answer["id"])
            self._waiting = None
        await asyncio.sleep(random.uniform(0, 0.02))

    def _choose(self, panels):
        random, gm = self._random, panels["you"]["role"] == "gm"
        plays = [offer for offer in panels["offers"] if offer["kind"] == "play"]
        if gm and panels["chase"]["outcome"]:
            return {"type": "rewind", "to": 1}
        if gm and random.random() < 0.06:
            return {"type": random.choice(["undo", "undo", "redo"])}
        if not (gm or panels["you"].get("characters")):
            return {"type": "claim", "character": "Courier"}
        if plays and random.random() < 0.85:
            return {"type": "act", "offer": random.choice(plays)["id"]}
        return {"type": "chat", "text": "/r 3d100"}
