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
    action: str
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
        await self.command(*self._choose())

    async def command(self, actor, command):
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


class BoardGame(Table):
    """A match of five players and a spectator. All six sockets must be sent each new state."""

    GAME = "counting"

    @classmethod
    async def seated(cls, server):
        self = cls()
        self._match, self._moves, self._told = uuid4().hex, 0, 0
        self._namespace, self.sockets = b"/%b," % cls.GAME.encode(), []
        for player in [*map(str, range(_SEATS + 1)), None]:
            self.sockets.append(socket := await sockets.socket_io(server.port, self._namespace))
            self._emit(socket, "sync", self._match, player, None, _SEATS + 1)
            synced = await socket.receive(b"42" + self._namespace + b'["sync"')
            if player == "0":
                self.state = self._words(synced)[2]["state"]
            socket.hear = partial(self._hear, socket)
        return self

    @staticmethod
    def make(move):
        return {"type": "MAKE_MOVE", "payload": {"type": move, "args": []}}

    def _choose(self):
        return self.make("count")

    async def move(self):
        action, player = self._choose(), self.state["ctx"]["currentPlayer"]
        action["payload"]["playerID"] = player
        self._moves, self._told = self._moves + 1, 0
        self.sent[self._moves] = perf_counter()
        sender = self.sockets[int(player)]
        self._emit(sender, "update", action, self._moves - 1, self._match, player)
        await self._until(lambda: self._told == len(self.sockets))

    def _emit(self, socket, *words):
        socket.send(b"42" + self._namespace + msgspec.json.encode(words))

    def _words(self, payload):
        return msgspec.json.decode(payload.removeprefix(b"42" + self._namespace))

    def _hear(self, socket, payload):
        if b'["update"' in payload:
            if socket is self.sockets[0]:  # the first player sees everything
                self.state = self._words(payload)[2]
                assert self.state["_stateID"] == self._moves, payload
            self._told += 1
            self._note(payload, self._moves)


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
