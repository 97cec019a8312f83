"""Opens the listening socket, and works out who can reach it at which address."""

import os
import socket
from ipaddress import ip_address
from typing import Final

from getaway_server.access.addresses import USE_LAN, Addresses, is_local, lan_address
from getaway_server.cli.common import fail

_IN_CONTAINER: Final = (
    "To let others in, start the container with `GETAWAY_PUBLIC_URL` set to the address that they "
    "will use, and publish its port to them: with compose, set `GETAWAY_BIND=0.0.0.0`."
)
_LOCAL_PUBLIC_URL: Final = (
    "To let others in, start the server with the address that they will use as its `--public-url`."
)
_NO_NETWORK: Final = (
    "The server found no network. Connect this computer to one, and start the server again."
)


def listen(host: str, port: int) -> socket.socket:
    """Listen on an address. `::` takes IPv4 as well, since many a Wi-Fi has nothing else."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = ":" in host and not host.strip(":0") and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        cause = (
            error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        )
        fail(f"Cannot listen on {host} port {port}: {cause}. Choose another with --port or --host.")


def addresses_of(
    listener: socket.socket, public: str | None, *, in_container: bool
) -> tuple[str, Addresses]:
    """Return the server's address for this computer, and its addresses for everybody else."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        here = _url("::1" if ":" in host else "127.0.0.1", port)
        found = lan_address(_ip_versions(listener))
        lan, advice = found and _url(found, port), _NO_NETWORK
    else:
        here = _url(host, port)
        lan, advice = None if is_local(here) else here, USE_LAN
    if in_container:  # its own address means nothing outside it, and its port may be another there
        return here, Addresses(public, None, _IN_CONTAINER)
    return here, Addresses(public, lan, _LOCAL_PUBLIC_URL if public else advice)


def _ip_versions(listener: socket.socket) -> tuple[int, ...]:
    if listener.family == socket.AF_INET:
        return (4,)
    return (6,) if listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) else (4, 6)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
