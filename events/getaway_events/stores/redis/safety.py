"""Checks that a Redis server is configured never to lose a write that it has acknowledged."""

from typing import Final

from getaway_events.log import UnsafeStoreError
from getaway_events.stores.redis.connection import RedisConnection

FLAG: Final = "--accept-data-loss"

_SAFE: Final = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
_SCHEMES: Final = {
    "standalone": "redis://",
    "sentinel": "redis+sentinel://",
    "cluster": "redis+cluster://",
}


async def inspect(connection: RedisConnection, mode: str, *, accept_risk: bool) -> int:
    """Raise unless the server is a durable primary, and return how many replicas are online."""
    info, settings = await connection.exchange([("INFO",), ("CONFIG", "GET", *_SAFE)])
    connection.raise_errors(info)
    facts = dict(
        line.split(":", 1) for line in info.decode(errors="replace").splitlines() if ":" in line
    )

    version = facts.get("redis_version", "0")
    if int(version.partition(".")[0]) < 7:
        raise connection.away_error(f"is version {version}, and Getaway needs 7.0 or later")
    actual = facts.get("redis_mode") or facts.get("server_mode", mode)  # Redis's name, Valkey's
    if actual != mode:
        raise connection.away_error(f"is in {actual} mode: start the URL with {_SCHEMES[actual]}")
    if facts.get("role") != "master":
        raise connection.away_error("is a read-only replica")
    if facts.get("loading") == "1":
        raise connection.away_error("is still loading its data")

    if not accept_risk:
        words = [] if isinstance(settings, Exception) else [word.decode() for word in settings]
        _check_settings(connection, dict(zip(words[::2], words[1::2], strict=True)))
    return sum("state=online" in fact for name, fact in facts.items() if name.startswith("slave"))


def _check_settings(connection: RedisConnection, settings: dict[str, str]) -> None:
    if settings.get("maxmemory-policy", "").startswith("volatile-"):
        # A volatile policy is safe, since it evicts only keys with an expiry and a log has none.
        settings["maxmemory-policy"] = "noeviction"
    fixes = ", ".join(
        f"'{name} {safe}'" for name, safe in _SAFE.items() if settings.get(name) != safe
    )
    if _SAFE.keys() - settings:
        raise UnsafeStoreError(
            f"Redis at {connection.endpoint} does not show its settings, "
            "so it might lose commands: "
            f"make sure that it has {fixes}, and vouch for it with {FLAG}"
        )
    if fixes:
        raise UnsafeStoreError(
            f"Redis at {connection.endpoint} could lose commands that it has acknowledged: "
            f"set {fixes}, or accept the risk with {FLAG}"
        )
