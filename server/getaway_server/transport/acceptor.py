"""Accepts connections on Windows, where asyncio closes a listening socket at its first error.

One phone that drops off the Wi-Fi while it connects would otherwise keep everybody out for good.
Windows' other event loop is no cure, since it holds only 512 sockets.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from typing import Final

PAUSE: Final = 0.1  # seconds to wait after an error that could come again at once

# These are Windows' numbers for a peer that has reset, timed out or aborted.
_PEER_GONE: Final = (64, 121, 1236)


async def accept_connections(
    listener: socket.socket, make_protocol: Callable[[], asyncio.Protocol]
) -> None:
    """Give each new connection a protocol, until cancelled."""
    while True:
        try:
            await _accept(listener, make_protocol)
        except OSError as error:
            if _is_peer_gone(error):
                await asyncio.sleep(0)
            else:
                logging.getLogger(__name__).warning("A connection was not accepted: %s", error)
                await asyncio.sleep(PAUSE)


async def _accept(listener: socket.socket, make_protocol: Callable[[], asyncio.Protocol]) -> None:
    loop = asyncio.get_running_loop()
    connection, _ = await loop.sock_accept(listener)
    try:
        await loop.connect_accepted_socket(make_protocol, connection)
    except OSError:
        connection.close()
        raise


def _is_peer_gone(error: OSError) -> bool:
    return (
        isinstance(error, ConnectionError)
        or error.errno == errno.ENOTCONN
        or getattr(error, "winerror", None) in _PEER_GONE
    )
