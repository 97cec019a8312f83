"""Works out the addresses at which people reach this server, and builds their links."""

from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Final
from urllib.parse import urlsplit

import ifaddr

from getaway_events.table import Link

PAGES: Final[dict[Link, str]] = {"gm": "gm", "co-gm": "gm", "player": "play", "spectator": "watch"}
USE_LAN: Final = (
    "For phones on your Wi-Fi, stop the server and start it with `getaway serve --lan`. "
    "For players elsewhere, the host can press Share on the start page."
)


@dataclass(frozen=True)
class Addresses:
    public: str | None = None  # the address of a tunnel or proxy in front of the server
    lan: str | None = None  # this computer's network address, if the server listens on it
    advice: str = USE_LAN  # how to let others in, for when only this computer can open the links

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


def lan_address(versions: Collection[int]) -> str | None:
    """Return this computer's likeliest address on its network, in one of these IP versions."""
    found = [
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    usable = [
        ip for ip in found if ip.version in versions and not (ip.is_loopback or ip.is_link_local)
    ]

    def unlikely(ip: IPv4Address | IPv6Address) -> tuple[int, ...]:
        # An address that ends in .1 is usually on a network made for local virtual machines.
        first, last = ip.packed[0], ip.packed[-1]
        return ip.version, last == 1, not ip.is_private, first != 192, first != 10

    return str(min(usable, key=unlikely)) if usable else None


def _site(url: str) -> str:
    scheme, _, rest = url.lower().partition("://")
    usual_port = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{rest.partition('/')[0].removesuffix(usual_port)}"
