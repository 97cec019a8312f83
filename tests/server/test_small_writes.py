"""A small frame goes out at once, also on an event loop that does not see to that itself."""

import socket

from getaway_clients import Client


async def test_connections_do_not_hold_small_writes_back(server):
    async with Client((await server.create("ring-road")).links["gm"]):
        sockets = [each.transport.get_extra_info("socket") for each in server.connections]
        assert sockets
        assert all(each.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for each in sockets)
