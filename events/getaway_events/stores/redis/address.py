"""Parses Redis URLs.

No error quotes the URL, since any part of a mistyped one may be a password.
"""

import re
from typing import Any, Final, Literal, NamedTuple, cast
from urllib.parse import parse_qsl, unquote, urlsplit

from msgspec import Struct
from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
)

from getaway_events.log import StoreAwayError

Mode = Literal["standalone", "sentinel", "cluster"]

VOUCH: Final = "appendfsync=always"

# URLs are split with a regex, because urlsplit refuses a list of hosts with an IPv6 address in it.
_URL: Final = re.compile(
    r"(?P<scheme>(?:redis|valkey)(?P<tls>s)?(?:\+(?P<mode>sentinel|cluster))?|unix)://"
    r"(?:(?P<username>[^:/?]*):?(?P<password>[^/?]*)@)?"
    r"(?P<hosts>[^/?]*)(?P<path>[^?]*)\??(?P<query>.*)",
    re.IGNORECASE,
)
_PATHS: Final = {
    "standalone": (r"(?:/(?P<db>\d{1,5}))?/?", "redis://HOST:PORT/0"),
    "sentinel": (
        r"/(?P<service>[^/]+)(?:/(?P<db>\d{1,5}))?/?",
        "redis+sentinel://HOST:PORT,HOST:PORT/NAME",
    ),
    "cluster": (r"(?:/(?P<db>0))?/?", "redis+cluster://HOST:PORT,HOST:PORT"),
}
_TLS_OPTIONS: Final = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_SENTINEL_OPTIONS: Final = ("sentinel_username", "sentinel_password")


class Endpoint(NamedTuple):
    host: str
    port: int | None  # None for a Unix socket, whose path is the host

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


class Address(Struct, frozen=True):
    mode: Mode
    endpoints: tuple[Endpoint, ...]  # the server, the Sentinels, or some nodes of the Cluster
    service: str  # the name that the Sentinels know the primary by
    login: dict[str, Any]
    sentinel_login: dict[str, Any]
    tls: dict[str, Any] | None
    vouched: bool  # the URL says that the server syncs each write, in case the server will not say

    def __repr__(self) -> str:
        return ",".join(map(str, self.endpoints))

    def connection(self, endpoint: Endpoint) -> AbstractConnection:
        """Return a redis-py connection that speaks RESP2, with no retries and no read timeout."""
        options: dict[str, Any] = {"protocol": 2, "socket_timeout": None, **self.login}
        if endpoint.port is None:
            return UnixDomainSocketConnection(path=endpoint.host, **options)
        kind = Connection if self.tls is None else SSLConnection
        return kind(host=endpoint.host, port=endpoint.port, **options, **self.tls or {})


def parse_url(url: str) -> Address:
    try:
        return _parse(url.strip())
    except ValueError:
        raise _unreadable("a host or port in it is not valid") from None


def _parse(url: str) -> Address:
    parts = _URL.fullmatch(url)
    if parts is None:
        raise _unreadable(
            "start it with redis://, rediss://, redis+sentinel:// or redis+cluster://"
        )
    if "#" in url or "@" in parts["path"] + parts["query"]:
        raise _unreadable("in a password, write @ as %40, / as %2F, ? as %3F and # as %23")

    mode = cast(Mode, (parts["mode"] or "standalone").lower())
    allowed = (*_TLS_OPTIONS * bool(parts["tls"]), *_SENTINEL_OPTIONS * (mode == "sentinel"))
    options = dict(parse_qsl(parts["query"].replace("+", "%2B"), keep_blank_values=True))
    vouched = options.get("appendfsync") == "always"
    if vouched:
        del options["appendfsync"]
    if options.keys() - allowed:
        known = ", ".join(allowed) or "none"
        raise _unreadable(f"apart from {VOUCH}, with this scheme its options are: {known}")

    login = {name: unquote(parts[name] or "") for name in ("username", "password")}
    if parts["scheme"].lower() == "unix":
        socket = Endpoint(unquote(parts["path"]), None)
        return Address(mode, (socket,), "", login, {}, None, vouched)

    pattern, example = _PATHS[mode]
    path = re.fullmatch(pattern, parts["path"])
    hosts = parts["hosts"].split(",")
    if path is None or (mode == "standalone" and len(hosts) > 1):
        raise _unreadable(f"it should look like {example}")
    return Address(
        mode,
        tuple(_endpoint(host, 26379 if mode == "sentinel" else 6379) for host in hosts),
        service=unquote(path.groupdict().get("service", "")),
        login={**login, "db": int(path["db"] or 0)},
        sentinel_login={n.removeprefix("sentinel_"): options.get(n) for n in _SENTINEL_OPTIONS},
        tls={name: options.get(name) for name in _TLS_OPTIONS} if parts["tls"] else None,
        vouched=vouched,
    )


def _endpoint(text: str, usual_port: int) -> Endpoint:
    parts = urlsplit(f"//{text.strip()}")
    if not parts.hostname:
        raise ValueError
    return Endpoint(parts.hostname, parts.port or usual_port)


def _unreadable(advice: str) -> StoreAwayError:
    return StoreAwayError(f"Cannot read the Redis URL: {advice}")
