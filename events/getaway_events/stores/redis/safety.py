"""Whether a Redis server may be trusted with a roll."""

from typing import Final

from getaway_events.log import UnsafeStoreError
from getaway_events.stores.redis.link import Link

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


async def inspect(link: Link, mode: str, *, accept_risk: bool) -> int:
    """Raise unless this is a primary that keeps what it acknowledges; count its replicas."""
    info, settings = await link.exchange([("INFO",), ("CONFIG", "GET", *_SAFE)])
    link.expect(info)
    facts = dict(
        line.split(":", 1) for line in info.decode(errors="replace").splitlines() if ":" in line
    )

    version = facts.get("redis_version", "0")
    if int(version.partition(".")[0]) < 7:
        raise link.away(f"is version {version}, and Getaway needs 7.0 or later")
    actual = facts.get("redis_mode") or facts.get("server_mode", mode)  # Redis's name, Valkey's
    if actual != mode:
        raise link.away(f"is in {actual} mode: start the URL with {_SCHEMES[actual]}")
    if facts.get("role") != "master":
        raise link.away("is a read-only replica")
    if facts.get("loading") == "1":
        raise link.away("is still loading its data")

    if not accept_risk:
        words = [] if isinstance(settings, Exception) else [word.decode() for word in settings]
        _check_settings(link, dict(zip(words[::2], words[1::2], strict=True)))
    return sum("state=online" in fact for name, fact in facts.items() if name.startswith("slave"))


def _check_settings(link: Link, settings: dict[str, str]) -> None:
    if settings.get("maxmemory-policy", "").startswith("volatile-"):
        settings["maxmemory-policy"] = "noeviction"  # as good as: a log never has an expiry
    fixes = ", ".join(
        f"'{name} {safe}'" for name, safe in _SAFE.items() if settings.get(name) != safe
    )
    if _SAFE.keys() - settings:
        raise UnsafeStoreError(
            f"Redis at {link.endpoint} does not show its settings, so it might lose commands: "
            f"make sure that it has {fixes}, and vouch for it with {FLAG}"
        )
    if fixes:
        raise UnsafeStoreError(
            f"Redis at {link.endpoint} could lose commands that it has acknowledged: "
            f"set {fixes}, or accept the risk with {FLAG}"
        )
