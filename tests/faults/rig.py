"""Two real nodes on a real Redis, and the ways in which they are broken.

Each fault is an async context manager: it holds inside the block, and is mended on leaving it.
"""

import asyncio
import signal
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from getaway_events.commit import decode_commit
from getaway_events.stores.redis.keys import keys_of
from tests.faults.wires import Wires
from tests.support.redis_servers import Cluster, RedisServer, SentinelSet, wait_until
from tests.support.servers import ServerProcess

SET_UPS = {
    "one": RedisServer,
    "sentinel": SentinelSet,
    "cluster": lambda folder: Cluster(folder, replicas=1),
}
NODE_FAULTS = ("kill_node", "pause_node")
STORE_FAULTS = ("kill_redis", "pause_redis", "fill_redis", "drop_replies", "drop_wake_ups", "cut")
REPLICA_FAULTS = ("fail_over", "switch_over", "kill_replica")
# Sentinel's own pace would leave room for few faults.
_HURRY = {"info-period": 300, "ping-period": 200, "publish-period": 200, "tilt-period": 1000}


class Rig(AsyncExitStack):
    def __init__(self, folder, set_up, **node_options):
        super().__init__()
        self._folder, self._set_up, self._node_options = folder, set_up, node_options
        self.store_faults = STORE_FAULTS + (() if set_up == "one" else REPLICA_FAULTS)
        self.log = folder / "nodes.log"

    async def start(self):
        self._redis = self.enter_context(SET_UPS[self._set_up](self._folder / "redis"))
        self._servers = getattr(self._redis, "servers", [self._redis])
        self._sentinels = getattr(self._redis, "sentinels", [])
        for sentinel in self._sentinels:
            sentinel.client.execute_command("SENTINEL", "DEBUG", *sum(_HURRY.items(), ()))
        ports = [server.port for server in self._servers + self._sentinels]
        self.wires = await self.enter_async_context(Wires(ports))
        url = self.wires.reroute(self._redis.url.encode()).decode()
        options = {"stderr": self.enter_context(self.log.open("a")), **self._node_options}
        self.nodes = [ServerProcess("--redis-url", url, **options) for _ in range(2)]
        for node in self.nodes:
            self.push(node)
        await asyncio.gather(*(asyncio.to_thread(_start, node) for node in self.nodes))

    def commits(self, encounter):
        """Straight from Redis, past all of Getaway's own code for reading it."""
        log = keys_of(encounter).log.decode()
        rows = wait_until(lambda: self._primary(encounter).client.xrange(log))
        return [decode_commit(fields["commit"].encode()) for _, fields in rows]

    async def whole(self):
        """Wait until Redis can take another blow. What it promises ends at two at once."""
        await asyncio.to_thread(wait_until, self._is_whole, 120)

    @asynccontextmanager
    async def kill_node(self, node):
        node.kill()
        yield
        await asyncio.to_thread(_start, node)

    @asynccontextmanager
    async def pause_node(self, node):
        node.process.send_signal(signal.SIGSTOP)
        yield
        node.process.send_signal(signal.SIGCONT)

    @asynccontextmanager
    async def kill_redis(self, encounter):
        (primary := self._primary(encounter)).kill()
        yield
        await asyncio.to_thread(primary.start)

    @asynccontextmanager
    async def kill_replica(self, encounter):
        (replica := self._replica(encounter)).kill()
        yield
        await asyncio.to_thread(replica.start)

    @asynccontextmanager
    async def fail_over(self, encounter):
        """The primary stays dead until another has taken its place."""
        (old := self._primary(encounter)).kill()
        yield
        await asyncio.to_thread(wait_until, lambda: self._primary(encounter) is not old)
        await asyncio.to_thread(old.start)

    @asynccontextmanager
    async def switch_over(self, encounter):
        """A planned failover, which the old primary lives through."""
        old, replica = self._primary(encounter), self._replica(encounter)
        if self._sentinels:
            await asyncio.to_thread(wait_until, self._ask_for_failover)
        else:
            replica.client.execute_command("CLUSTER", "FAILOVER")
        yield
        with suppress(TimeoutError):  # a busy Redis may give up
            await asyncio.to_thread(wait_until, lambda: self._primary(encounter) is not old, 10)

    @asynccontextmanager
    async def pause_redis(self, encounter):
        (primary := self._primary(encounter)).pause()
        yield
        primary.resume()

    @asynccontextmanager
    async def fill_redis(self, encounter):
        client = self._primary(encounter).client
        wait_until(lambda: client.config_set("maxmemory", 1))
        yield
        wait_until(lambda: client.config_set("maxmemory", 0) and client.config_rewrite())

    @asynccontextmanager
    async def drop_replies(self, _):
        self.wires.losing_replies = True
        yield
        self.wires.losing_replies = False

    @asynccontextmanager
    async def drop_wake_ups(self, _):
        self.wires.losing_wake_ups = True
        yield
        self.wires.losing_wake_ups = False

    @asynccontextmanager
    async def cut(self, _):
        self.wires.cut()
        yield
        self.wires.cut()

    def _ask_for_failover(self):
        return self._sentinels[0].client.sentinel_failover(SentinelSet.NAME)

    def _primary(self, encounter):
        if self._set_up == "one":
            return self._redis
        return self._redis.primary() if self._sentinels else self._redis.primary(encounter)

    def _replica(self, encounter):
        def followers():
            port = self._primary(encounter).port
            return [s for s in self._servers if s.client.info().get("master_port") == port]

        return wait_until(followers)[0]

    def _is_whole(self):
        primaries = [server for server in self._servers if server.client.role()[0] == "master"]
        shards = len(Cluster.SHARDS) if self._set_up == "cluster" else 1
        copies = len(self._servers) // shards - 1
        if len(primaries) != shards or any(p.replicas_in_step() != copies for p in primaries):
            return False
        if self._sentinels:
            state = self._sentinels[0].client.sentinel_master(SentinelSet.NAME)
            known = self._redis.knows_everyone(self._sentinels[0])
            return known and (state["flags"], state["port"]) == ("master", primaries[0].port)
        return shards == 1 or all(map(self._redis.is_ready, self._servers))


def _start(node):
    """A node does not start while its store is away, so do as a supervisor would."""

    def started():
        with suppress(RuntimeError):
            node.start()
            return True
        node.kill()
        return False

    wait_until(started)
