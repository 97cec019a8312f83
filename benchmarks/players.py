"""Tables that play by themselves: Getaway's, boardgame.io's, and one that only gets an echo.

Each makes one `move` at a time, and keeps in `waits` the seconds from sending each command until
the last of its screens had the result.
"""

import asyncio
from functools import partial
from time import perf_counter
from uuid import uuid4

import msgspec
from msgspec import Struct

from benchmarks import sockets

_SEATS = 4  # with the GM and one spectator, six sockets


class _Offer(Struct):
    id: str
    actor: str | None
    kind: str
    passes: bool = msgspec.field(name="pass")
    usual: bool = False


class _Panels(Struct):
    offers: list[_Offer] | None = None


class _Rows(Struct):
    offers: list[_Offer | tuple[int, int]] | None = None


class _Frame(Struct):
    type: str
    seq: int = 0
    panels: _Panels = msgspec.field(default_factory=_Panels)
    rows: _Rows = msgspec.field(default_factory=_Rows)

    def offers(self, held):
        """The offers of a viewer who `held` those before this frame."""
        if self.rows.offers is None:
            return self.panels.offers or held
        runs = (held[slice(*row)] if type(row) is tuple else [row] for row in self.rows.offers)
        return [offer for run in runs for offer in run]


_read = msgspec.json.Decoder(_Frame).decode


class Table:
    def __init__(self):
        self.frames = self.bytes = self.gm_bytes = 0
        self.sent, self._landed = {}, {}  # the times, by each command's number
        self._news = asyncio.Event()

    @property
    def waits(self):
        return [self._landed[number] - sent for number, sent in self.sent.items()]

    def forget(self):
        self.frames = self.bytes = self.gm_bytes = 0
        self.sent.clear()

    async def settle(self):
        """Wait for whatever is still on its way."""

    def _note(self, frame, number):
        self._landed[number] = perf_counter()
        self.frames += 1
        self.bytes += len(frame)
        self._news.set()

    async def _until(self, condition):
        while not condition():
            self._news.clear()
            await self._news.wait()


class Chase(Table):
    """Everybody takes the usual choice. Once the chase is decided, the GM rewinds to its start."""

    @classmethod
    async def seated(cls, server, created, seats=_SEATS):
        self, join = cls(), partial(sockets.joined, server.port, created)
        self.created, self._holders = created, {}
        cast = msgspec.json.decode((scout := await join("spectator")).snapshot)["panels"]
        for name in [row["name"] for row in cast["characters"] if row["player"]][:seats]:
            seat = self._holders[name] = await join("player", name=name)
            seat.send(msgspec.json.encode({"type": "claim", "id": "claim", "character": name}))
            await seat.receive(b'{"type":"accepted"')
        self._gm, self.spectator = await join("gm"), scout
        self.sockets = [self._gm, *self._holders.values(), scout]
        for socket in self.sockets:
            socket.hear = partial(self._hear, socket)
        self._fault, self._pongs, self.aired, self._offers = None, 0, [], []
        self._moving = 0  # the GM's seq of the last command that was sent
        self.seen = {socket: _read(socket.snapshot).seq for socket in self.sockets}
        self._hear(self._gm, self._gm.snapshot)
        self.start = self.seq = self._shown
        return self

    def _choose(self):
        """Whose command is next, and what it is."""
        plays = (offer for offer in self._offers if offer.kind == "play")
        if offer := min(plays, key=lambda offer: (not offer.usual, not offer.passes), default=None):
            return offer.actor, {"type": "act", "offer": offer.id}
        return None, {"type": "rewind", "to": self.start}

    async def move(self):
        actor, command = self._choose()
        seq = self._moving = self.seq + 1
        self.sent[seq] = perf_counter()
        sender = self._holders.get(actor, self._gm)
        sender.send(msgspec.json.encode(command | {"id": uuid4().hex, "seen": self.seen[sender]}))
        await self._until(lambda: self._fault or self.seq == self._shown == seq)
        assert not self._fault, self._fault

    async def settle(self, *some):
        self._pongs, asked = 0, some or self.sockets
        for socket in asked:
            socket.send(b'{"type":"ping"}')
        await self._until(lambda: self._pongs == len(asked))

    def _hear(self, socket, payload):
        frame = _read(payload)
        if frame.type == "presence":
            return
        if frame.type == "status":
            self._pongs += 1
            self._news.set()
            return
        # Each viewer has their own seqs, and a command's frames are all sent before its answer.
        self._note(payload, self._moving)
        self.seen[socket] = max(self.seen[socket], frame.seq)
        if frame.type == "rejected":
            self._fault = payload
        elif frame.type == "accepted":
            self.seq = self._moving
        elif socket is self._gm:
            self._shown, self._offers = frame.seq, frame.offers(self._offers)
            self.gm_bytes += len(payload)
        elif socket is self.spectator:
            self.aired.append(payload)


class Chatter(Chase):
    """Getaway with no game to play: each command is a word in the chat, stored and sent to all."""

    def _choose(self):
        return None, {"type": "chat", "text": "Go"}


class Counting(Table):
    """The first of five players moves. Every one of the six sockets must be told the new count."""

    _NAMESPACE = b"/counting,"

    @classmethod
    async def seated(cls, server):
        self = cls()
        self._match, self._count, self._told = uuid4().hex, 0, 0
        self.sockets = []
        for player in [*map(str, range(_SEATS + 1)), None]:
            self.sockets.append(socket := await sockets.socket_io(server.port, cls._NAMESPACE))
            self._emit(socket, "sync", self._match, player, None, _SEATS + 1)
            await socket.receive(b"42" + cls._NAMESPACE + b'["sync"')
            socket.hear = self._hear
        return self

    async def move(self):
        move = {"type": "MAKE_MOVE", "payload": {"type": "count", "args": [], "playerID": "0"}}
        self._count, self._told = self._count + 1, 0
        self.sent[self._count] = perf_counter()
        self._emit(self.sockets[0], "update", move, self._count - 1, self._match, "0")
        await self._until(lambda: self._told == len(self.sockets))

    def _emit(self, socket, *words):
        socket.send(b"42" + self._NAMESPACE + msgspec.json.encode(words))

    def _hear(self, payload):
        if b'"G":{"count":%d}' % self._count in payload:
            self._told += 1
            self._note(payload, self._count)


class Echo(Table):
    """Only the sender is answered. The other five sockets are there to be the same crowd."""

    @classmethod
    async def seated(cls, server):
        self = cls()
        self._count, path = 0, f"/echo/{uuid4().hex}"
        self.sockets = [await sockets.plain(server.port, path) for _ in range(_SEATS + 2)]
        self.sockets[0].hear = lambda payload: self._note(payload, int(payload))
        return self

    async def move(self):
        self._count += 1
        self.sent[self._count] = perf_counter()
        self.sockets[0].send(b"%0120d" % self._count)  # as long as a command
        await self._until(lambda: self._count in self._landed)
