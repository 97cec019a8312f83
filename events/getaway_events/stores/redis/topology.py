"""Finds the primaries: a single Redis, the one that the Sentinels name, or those of a Cluster."""

from typing import Final, Protocol

from msgspec import Struct
from redis.asyncio.sentinel import Sentinel
from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.exceptions import RedisError

from getaway_events.log import StoreAwayError
from getaway_events.stores.redis.address import Address, Endpoint
from getaway_events.stores.redis.connection import RedisConnection

ALL_SLOTS: Final = range(REDIS_CLUSTER_HASH_SLOTS)
_ASK_SECONDS: Final = 1.0


class Shard(Struct, frozen=True):
    primary: Endpoint
    slots: tuple[range, ...]
    copies: int  # how many replicas must have a write, so that a failover cannot lose it
    # Replicas that are not waited for, because they are down. One can come back and be promoted.
    excused: frozenset[Endpoint] = frozenset()


class Topology(Protocol):
    async def shards(self) -> set[Shard]: ...

    async def close(self) -> None: ...


class Standalone:
    def __init__(self, address: Address) -> None:
        self._shard = Shard(address.endpoints[0], (ALL_SLOTS,), copies=0)

    async def shards(self) -> set[Shard]:
        return {self._shard}

    async def close(self) -> None:
        pass


class Sentinels:
    def __init__(self, address: Address) -> None:
        self._address = address
        tls = {} if address.tls is None else {"ssl": True, **address.tls}
        self._sentinels = Sentinel(
            [(host, port or 0) for host, port in address.endpoints],
            sentinel_kwargs={
                "socket_timeout": _ASK_SECONDS,
                "socket_connect_timeout": _ASK_SECONDS,
                "protocol": 2,
                **address.sentinel_login,
                **tls,
            },
        )

    async def shards(self) -> set[Shard]:
        try:
            host, port = await self._sentinels.discover_master(self._address.service)
            # discover_master has moved the Sentinel that answered to the front of the list.
            replicas = await self._sentinels.sentinels[0].sentinel_slaves(self._address.service)
        except (RedisError, OSError) as error:
            raise StoreAwayError(
                f"No Sentinel at {self._address} names a working primary for "
                f"{self._address.service!r}: check that they run, the name, and sentinel_password"
            ) from error
        # Wait for every replica that Sentinel could promote, not just for one. An old primary can
        # survive a failover or come back during it, and a replica that still follows it would
        # confirm writes that are about to be lost. A replica that has lost its link to the primary
        # or to Sentinel is counted too, because that is how the one being promoted appears.
        down = frozenset(
            Endpoint(each["ip"], each["port"]) for each in replicas if each["is_sdown"]
        )
        copies = max(1, len(replicas) - len(down))
        return {Shard(Endpoint(host, int(port)), (ALL_SLOTS,), copies, excused=down)}

    async def close(self) -> None:
        await self._sentinels.aclose()


class Cluster:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._connections = {
            endpoint: RedisConnection(address, endpoint) for endpoint in address.endpoints
        }

    async def shards(self) -> set[Shard]:
        for endpoint in list(self._connections):
            try:
                return await self._ask(self._connections[endpoint])
            except StoreAwayError as error:
                failure = error
                self._connections[endpoint] = self._connections.pop(
                    endpoint
                )  # next time, ask it last
        raise failure

    async def close(self) -> None:
        for connection in self._connections.values():
            await connection.disconnect()

    async def _ask(self, connection: RedisConnection) -> set[Shard]:
        info, nodes = await connection.exchange(
            [("CLUSTER", "INFO"), ("CLUSTER", "NODES")], _ASK_SECONDS
        )
        connection.raise_errors(info, nodes)
        # Distrust a node that is cut off or has only just come back: its slot map is out of date.
        if b"cluster_state:ok" not in info:
            raise connection.away_error("says that its Cluster is down")
        shards = parse_nodes(nodes.decode(), connection.endpoint.host)
        for endpoint in {shard.primary for shard in shards} - self._connections.keys():
            self._connections[endpoint] = RedisConnection(self._address, endpoint)
        return shards


def parse_nodes(listing: str, asked_host: str) -> set[Shard]:
    """Read CLUSTER NODES, which unlike CLUSTER SLOTS also lists the replicas that are down."""
    rows = [line.split() for line in listing.splitlines()]
    slots = {
        row[0]: tuple(_slot_range(word) for word in row[8:] if not word.startswith("["))
        for row in rows
    }
    followed = {row[3] for row in rows if "slave" in row[2].split(",")}
    # Just after a failover, the other replicas still follow a primary that has no slots left.
    regrouping = any(not slots.get(primary) for primary in followed)
    return {
        Shard(_endpoint(row[1], asked_host), slots[row[0]], int(regrouping or row[0] in followed))
        for row in rows
        if slots[row[0]]
    }


def _slot_range(word: str) -> range:
    first, _, last = word.partition("-")
    return range(int(first), int(last or first) + 1)


def _endpoint(word: str, asked_host: str) -> Endpoint:
    """Parse `ip:port@bus[,hostname[,more]]`. A lone node gives no ip, so use `asked_host`."""
    place, hostname, *_ = [*word.split(","), ""]
    ip, _, port = place.partition("@")[0].rpartition(":")
    return Endpoint(hostname or ip or asked_host, int(port))


def topology_of(address: Address) -> Topology:
    kinds: dict[str, type[Standalone | Sentinels | Cluster]] = {
        "standalone": Standalone,
        "sentinel": Sentinels,
        "cluster": Cluster,
    }
    return kinds[address.mode](address)
