"""HTTP by hand, for requests that no client library would make."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from tests.support.waiting import TIMEOUT


def request(method, path, token, length=0):
    lines = f"{method} {path} HTTP/1.1", "Host: a", f"Authorization: Bearer {token}"
    framing = "Transfer-Encoding: chunked" if length is None else f"Content-Length: {length}"
    return "\r\n".join([*lines, framing, "\r\n"]).encode()


def narrow_socket(server):
    """Loopback would otherwise buffer megabytes for a reader that has stalled."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1000)
    narrow.connect(("127.0.0.1", urlsplit(server.url).port))
    return narrow


@asynccontextmanager
async def dialled(server, sent, **options):
    (narrow := narrow_socket(server)).sendall(sent)
    reader, writer = await asyncio.open_connection(sock=narrow, **options)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


async def is_dropped(reader):
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), TIMEOUT)
    return True
