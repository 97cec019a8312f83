"""A loopback relay in front of a test's server, for cutting connections at chosen moments."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """`async with Relay(link) as relay:` gives `relay.link`, the same link by way of the relay."""

    def __init__(self, link, tls=None):
        self._tls = tls  # with this context, the relay's link is https
        self._target = urlsplit(link)
        self._transports = set()
        self._pumps = set()
        self.refusing = False  # new connections are cut at once
        self.losing_answers = False  # nothing from the server gets through, but a handshake
        self.losing_commands = False  # nothing from the client gets through
        self.lost = asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0, ssl=self._tls)
        port = self._server.sockets[0].getsockname()[1]
        scheme = "https" if self._tls else self._target.scheme
        self.link = self._target._replace(scheme=scheme, netloc=f"127.0.0.1:{port}").geturl()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut(stay_down=True)
        await asyncio.gather(*self._pumps)

    def cut(self, *, stay_down=False):
        """Drop every connection with no goodbye. Later ones lose nothing."""
        self.refusing, self.losing_answers, self.losing_commands = stay_down, False, False
        while self._transports:
            self._transports.pop().abort()

    async def _accept(self, from_client, to_client):
        self._pumps.add(asyncio.current_task())
        self._transports.add(to_client.transport)
        with suppress(OSError):
            if not self.refusing:
                from_server, to_server = await asyncio.open_connection(
                    self._target.hostname, self._target.port
                )
                await asyncio.gather(
                    self._pump(from_client, to_server, lambda: self.losing_commands),
                    self._pump(from_server, to_client, lambda: self.losing_answers),
                )
        to_client.close()

    async def _pump(self, reader, writer, losing):
        with suppress(OSError):
            while data := await reader.read(65536):
                if losing() and not data.startswith(b"HTTP/1.1 101"):
                    self.lost.set()
                else:
                    writer.write(data)
        writer.close()
