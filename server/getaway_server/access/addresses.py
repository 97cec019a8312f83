"""Works out the addresses at which people reach this server, and builds their links."""

from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from typing import Final
from urllib.parse import urlsplit

import ifaddr

from getaway_events.table import Link

PAGES: Final[dict[Link, str]] = {"gm": "gm", "co-gm": "gm", "player": "play", "spectator": "watch"}


@dataclass(frozen=True)
class Addresses:
    public: str | None = None  # the address of a tunnel or proxy in front of the server
    lan: str | None = None  # this computer's network address, if the server listens on it

    def own(self, requested: str) -> str:
        """Return the address for a link that goes back to whoever used the `requested` one."""
        return self.public or requested

    def shared(self, requested: str) -> str:
        """Return the address for a link that is passed on to others, avoiding localhost."""
        return self.public or (is_local(requested) and self.lan) or requested

    def allows_origin(self, origin: str, host: str) -> bool:
        """Return whether a page from `origin` may open a websocket addressed to `host`."""
        scheme = origin.partition(":")[0]
        return _site(origin) in (_site(f"{scheme}://{host}"), self.public and _site(self.public))


def link_url(base: str, encounter: str, link: Link, token: str) -> str:
    return f"{base}/{PAGES[link]}/{encounter}#{token}"


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_address() -> str | None:
    """Return this computer's address on the local network, or the likeliest of several."""
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]

    def unlikely(ip: IPv4Address) -> tuple[bool, ...]:
        # An address that ends in .1 is usually on a network made for local virtual machines.
        return ip.packed[3] == 1, not ip.is_private, ip.packed[0] != 192, ip.packed[0] != 10

    return str(min(usable, key=unlikely)) if usable else None


def _site(url: str) -> str:
    scheme, _, rest = url.lower().partition("://")
    usual_port = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{rest.partition('/')[0].removesuffix(usual_port)}"
