"""Parses a link into its server, its encounter and its token."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from getaway_clients.errors import GetawayError

_TABLE = re.compile(r"(?P<root>.*)/(?P<page>gm|play|watch|overlay)/(?P<id>[^/]+)")
_NOT_A_LINK = "That is not a Getaway link. One looks like http://host:8000/play/ID#TOKEN"
_NOT_A_TABLE = "That link leads to no encounter. Use one with /gm/, /play/ or /watch/ in it."


@dataclass(frozen=True, repr=False)  # a repr would put the token into logs
class Link:
    server: str
    token: str
    encounter: str | None = None  # None for the host's link
    page: str = ""

    @classmethod
    def parse(cls, pasted: str) -> "Link":
        # Chat programs wrap a link in angle brackets, and Windows shells keep single quotes.
        text = pasted.strip().strip("<>\"'")
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            usable = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or re.search(r"\s", text):
            raise GetawayError("bad-link", _NOT_A_LINK)
        origin, path = f"{parts.scheme}://{parts.netloc}", parts.path.rstrip("/")
        token = unquote(parts.fragment)
        if table := _TABLE.fullmatch(path):
            return cls(origin + table["root"], token, table["id"], table["page"])
        return cls(origin + path, token)

    @property
    def url(self) -> str:
        path = f"{self.page}/{self.encounter}" if self.encounter else ""
        return f"{self.server}/{path}#{self.token}"

    @property
    def socket_url(self) -> str:
        return f"ws{self.server.removeprefix('http')}/ws/{self.encounter}"

    @property
    def on_this_computer(self) -> bool:
        """Return whether the server is local, so that no proxy should be used or see its tokens."""
        host = (urlsplit(self.server).hostname or "").rstrip(".")
        try:
            address = ip_address(host)
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")
        return address.is_loopback or address.is_unspecified


def table_link(pasted: str) -> str:
    """Return the link in its normal form. Raise if it does not lead to an encounter."""
    link = Link.parse(pasted)
    if not link.encounter:
        raise GetawayError("bad-link", _NOT_A_TABLE)
    return link.url
