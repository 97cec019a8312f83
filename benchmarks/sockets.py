"""The load's websocket client, the same for every server.

A library's client costs more for each frame than the servers do, so it would be what is measured.
"""

import asyncio
from collections import deque

import msgspec
from websockets.frames import Frame, Opcode

# A browser's, since a server may keep them for as long as the socket lasts.
_HANDSHAKE = """GET {path} HTTP/1.1
Host: 127.0.0.1:{port}
Connection: Upgrade
Pragma: no-cache
Cache-Control: no-cache
User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0
Upgrade: websocket
Origin: http://127.0.0.1:{port}
Sec-WebSocket-Version: 13
Accept-Encoding: gzip, deflate, br, zstd
Accept-Language: en-GB,en;q=0.9
Sec-WebSocket-Key: R2V0YXdheSBiZW5jaG1hcg==

""".replace("\n", "\r\n")
_AT_ONCE = 100  # connections being made


class Socket(asyncio.Protocol):
    """Frames wait for `receive`, until `hear` is set to a function that takes them."""

    def __init__(self):
        self.hear = self._keep
        self._unread = b""
        self._upgraded = False
        self._kept = deque()
        self._news = asyncio.Event()
        self.closed = False

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.closed = True
        self._news.set()

    def data_received(self, data):
        data = self._unread + data
        if not self._upgraded:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self._upgraded = True
            self._keep(head)
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == Opcode.PING:
                self.send(payload, Opcode.PONG)
            elif payload == b"2":  # socket.io's own ping
                self.send(b"3")
            elif opcode == Opcode.TEXT:
                self.hear(payload)
        self._unread = data

    def send(self, payload, opcode=Opcode.TEXT):
        self.transport.write(Frame(opcode, payload).serialize(mask=True))

    async def receive(self, start=b""):
        """The next frame that starts like this."""
        while True:
            while self._kept:
                if (frame := self._kept.popleft()).startswith(start):
                    return frame
            if self.closed:
                raise ConnectionError("the server closed a socket")
            self._news.clear()
            await self._news.wait()

    def _keep(self, frame):
        self._kept.append(frame)
        self._news.set()


async def plain(port, path):
    _, socket = await asyncio.get_running_loop().create_connection(Socket, "127.0.0.1", port)
    socket.transport.write(_HANDSHAKE.format(port=port, path=path).encode())
    await socket.receive(b"HTTP")
    return socket


async def socket_io(port, namespace=b""):
    socket = await plain(port, "/socket.io/?EIO=4&transport=websocket")
    await socket.receive(b"0")
    socket.send(b"40" + namespace)
    await socket.receive(b"40")
    return socket


async def joined(port, created, role, **hello):
    """A socket at a Getaway table, with its first `snapshot`. It says hello as a page does."""
    socket = await plain(port, f"/ws/{created.id}")
    hello |= {"type": "hello", "token": created.tokens[role], "brief": True}
    socket.send(msgspec.json.encode(hello | {"presence": role == "gm"}))
    socket.snapshot = await socket.receive(b'{"type":"snapshot"')
    return socket


async def many(make, count):
    made = []
    while left := min(count - len(made), _AT_ONCE):
        made += await asyncio.gather(*(make() for _ in range(left)))
    return made
