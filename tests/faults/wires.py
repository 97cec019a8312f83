"""Relays between the nodes and Redis that can lose replies and wake-ups.

Sentinels and Clusters name their servers, so the relays put their own ports into those answers.
"""

import asyncio
import re
from contextlib import suppress
from functools import partial

_WAKE_UP = re.compile(rb"\*3\r\n\$8\r\nsmessage\r\n(\$\d+\r\n[^\r]*\r\n){2}")
_PORT = re.compile(rb"(?<=\r\n)\d{5}(?=\r\n)|(?<=:)\d{5}(?=[@,/]|$)")


class Wires:
    def __init__(self, ports):
        self._targets = ports
        self._stand_ins = {}
        self._relays, self._tasks, self._transports = [], set(), set()
        self.losing_replies = self.losing_wake_ups = False
        self.replies_lost = self.wake_ups_lost = 0

    async def __aenter__(self):
        for port in self._targets:
            relay = await asyncio.start_server(partial(self._accept, port), "127.0.0.1", 0)
            self._relays.append(relay)
            self._stand_ins[b"%d" % port] = b"%d" % relay.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        for relay in self._relays:
            relay.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def reroute(self, data):
        return _PORT.sub(lambda port: self._stand_ins.get(port[0], port[0]), data)

    def cut(self):
        for transport in list(self._transports):
            transport.abort()

    async def _accept(self, port, from_node, to_node):
        self._tasks.add(task := asyncio.current_task())
        with suppress(OSError):
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", port)
            self._transports |= (ends := {to_node.transport, to_redis.transport})
            await asyncio.gather(
                _pump(from_node, to_redis, bytes), _pump(from_redis, to_node, self._sieve())
            )
            self._transports -= ends
        to_node.close()
        self._tasks.discard(task)

    def _sieve(self):
        dead = False  # as in TCP, nothing arrives after what was lost

        def sift(data):
            nonlocal dead
            # The answer of the script that appends is a list of ones and noughts.
            if self.losing_replies and not dead and re.match(rb"\*\d+\r\n:1\r\n", data):
                dead = True
                self.replies_lost += 1
            if self.losing_wake_ups:
                data, lost = _WAKE_UP.subn(b"", data)
                self.wake_ups_lost += lost
            if dead:
                return b""
            return self.reroute(data) if b"127.0.0.1" in data else data

        return sift


async def _pump(reader, writer, sift):
    with suppress(OSError):
        while (data := await reader.read(1 << 18)) and not writer.is_closing():
            writer.write(sift(data))
    writer.close()
