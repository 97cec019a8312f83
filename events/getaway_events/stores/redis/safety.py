"""Checks that a Redis server is configured never to lose a write that it has acknowledged."""

from typing import Final

from getaway_events.log import UnsafeStoreError
from getaway_events.stores.redis.address import VOUCH, Address
from getaway_events.stores.redis.connection import RedisConnection

FLAG: Final = "--accept-data-loss"

_SAFE: Final = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
# A Redis that starts with `appendonly yes` loads only its append-only file. If that setting is
# merely written into the config, there is no such file yet, and Redis starts empty.
_BEFORE_RESTART: Final = (
    "Do not edit its config file or restart it first: that would erase its data. "
    "Wait until `INFO persistence` shows aof_rewrite_scheduled:0, aof_rewrite_in_progress:0 and "
    "aof_last_bgrewrite_status:ok. "
)
_WITHOUT_CONFIG: Final = (
    "It refuses CONFIG to this user, so use its provider's console or an administrator's login. "
    "Do not switch on appendonly by a restart: that would erase its data. "
)
_SCHEMES: Final = {
    "standalone": "redis://",
    "sentinel": "redis+sentinel://",
    "cluster": "redis+cluster://",
}


async def inspect(connection: RedisConnection, address: Address, *, accept_risk: bool) -> int:
    """Raise unless the server is a durable primary, and return how many replicas are online."""
    info, settings = await connection.exchange([("INFO",), ("CONFIG", "GET", *_SAFE)])
    connection.raise_errors(info)
    facts = dict(
        line.split(":", 1) for line in info.decode(errors="replace").splitlines() if ":" in line
    )

    version = facts.get("redis_version", "0")
    if int(version.partition(".")[0]) < 7:
        raise connection.away_error(f"is version {version}, and Getaway needs 7.0 or later")
    mode = "cluster" if address.mode == "cluster" else "standalone"
    actual = facts.get("redis_mode") or facts.get("server_mode", mode)  # Redis's name, Valkey's
    if actual != mode:
        raise connection.away_error(f"is in {actual} mode: start the URL with {_SCHEMES[actual]}")
    if facts.get("role") != "master":
        raise connection.away_error("is a read-only replica")
    if facts.get("loading") == "1":
        raise connection.away_error("is still loading its data")

    if not accept_risk:
        words = [] if isinstance(settings, Exception) else [word.decode() for word in settings]
        shown = dict(zip(words[::2], words[1::2], strict=True))
        _check_settings(connection, _settings_in(facts) | shown, vouched=address.vouched)
        if _awaits_first_file(facts):
            raise connection.away_error(
                "has not yet written its first append-only file: wait, and do not restart it"
            )
    return sum("state=online" in fact for name, fact in facts.items() if name.startswith("slave"))


def _settings_in(facts: dict[str, str]) -> dict[str, str]:
    """Return the settings that INFO shows, since a managed Redis may refuse CONFIG."""
    settings = {
        "appendonly": {"0": "no", "1": "yes"}.get(facts.get("aof_enabled", "")),
        "maxmemory-policy": facts.get("maxmemory_policy"),
    }
    return {name: value for name, value in settings.items() if value}


def _awaits_first_file(facts: dict[str, str]) -> bool:
    """Return whether `appendonly` has been switched on, but does not protect any data yet."""
    return facts.get("aof_current_size") == "0" and (
        "1" in (facts.get("aof_rewrite_scheduled"), facts.get("aof_rewrite_in_progress"))
        or facts.get("aof_last_bgrewrite_status") == "err"
    )


def _check_settings(
    connection: RedisConnection, settings: dict[str, str], *, vouched: bool
) -> None:
    if settings.get("maxmemory-policy", "").startswith("volatile-"):
        # A volatile policy is safe, since it evicts only keys with an expiry and a log has none.
        settings["maxmemory-policy"] = "noeviction"
    wrong = [name for name, safe in _SAFE.items() if settings.get(name, safe) != safe]
    hidden = [name for name in _SAFE if name not in settings]
    if wrong:
        steps = _WITHOUT_CONFIG if hidden else _safe_steps(wrong)
        raise UnsafeStoreError(
            f"Redis at {connection.endpoint} could lose commands that it has acknowledged: "
            f"set {_quoted(wrong)}, while it runs. {steps}Or accept the risk with {FLAG}"
        )
    if hidden and not vouched:
        raise UnsafeStoreError(
            f"Redis at {connection.endpoint} does not show its settings, "
            f"so it might lose commands: make sure that it has {_quoted(hidden)}, "
            f"and then add {VOUCH} to the URL's options. Or accept the risk with {FLAG}"
        )


def _quoted(names: list[str]) -> str:
    return ", ".join(f"'{name} {_SAFE[name]}'" for name in names)


def _safe_steps(names: list[str]) -> str:
    """Return the steps that change these settings for good, and keep the data."""
    pairs = " ".join(f"{name} {_SAFE[name]}" for name in names)
    return (
        f"In redis-cli, run `CONFIG SET {pairs}`. "
        f"{_BEFORE_RESTART if 'appendonly' in names else ''}"
        "Then run `CONFIG REWRITE`, or if it has no config file, add the settings to the command "
        "that starts it. "
    )
