"""The connections and queues for one primary. Each has its own, so a dead shard delays no other."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from typing import Any, Final

from redis.crc import key_slot

from getaway_events.log import Entry, Head
from getaway_events.stores.batch import Batcher
from getaway_events.stores.redis import scripts
from getaway_events.stores.redis.address import Address
from getaway_events.stores.redis.connection import RedisConnection
from getaway_events.stores.redis.durable_connection import DurableConnection
from getaway_events.stores.redis.keys import Keys
from getaway_events.stores.redis.listener import Listener
from getaway_events.stores.redis.scripts import Command, Part
from getaway_events.stores.redis.topology import Shard, Topology

Append = tuple[Keys, Head, Sequence[Entry]]

_CROSS_SLOT: Final = "hash to the same slot"


class Primary:
    """Sends appends, short calls and bulk calls over three separate connections.

    Reading or importing a long log therefore never delays a roll.
    """

    def __init__(
        self,
        address: Address,
        topology: Topology,
        shard: Shard,
        node: bytes,
        wake: Callable[[str], None],
        *,
        accept_risk: bool,
    ) -> None:
        self._node = node
        self._sharded = address.mode == "cluster"
        self._probe = _key_within(shard.slots)
        self._connections = [
            DurableConnection(address, topology, shard, self._probe, accept_risk=accept_risk)
            for _ in range(3)
        ]
        self._append_connection, self._call_connection, bulk_connection = self._connections
        self._appends = Batcher[Append, bool](self._append_all)
        self._calls = Batcher[Command, Any](self._call_connection.run)
        self._bulk_calls = Batcher[Command, Any](bulk_connection.run, max_size=50)
        self.listener = Listener(RedisConnection(address, shard.primary), node, wake)

    async def check(self) -> None:
        await self._call_connection.check()

    def append(self, keys: Keys, after: Head, entries: Sequence[Entry]) -> Awaitable[bool]:
        return self._appends.submit((keys, after, entries))

    def call(self, command: Command) -> Awaitable[Any]:
        return self._calls.submit(command)

    def bulk_call(self, command: Command) -> Awaitable[Any]:
        """Queue a command on the bulk connection. Use it if the command or reply may be large."""
        return self._bulk_calls.submit(command)

    async def ping(self) -> None:
        await self.call(scripts.PING([self._probe]))

    async def close(self) -> None:
        await self.listener.close()
        await asyncio.gather(self._appends.drain(), self._calls.drain(), self._bulk_calls.drain())
        for connection in self._connections:
            await connection.close()

    async def _append_all(self, appends: list[Append]) -> list[bool | Exception]:
        """Run a batch of appends in one round trip: one script call, or if sharded one per slot."""
        groups: dict[int, list[int]] = defaultdict(list)
        for i, (keys, _, _) in enumerate(appends):
            groups[keys.slot if self._sharded else 0].append(i)
        replies = await self._append_connection.run(
            [self._script_call([appends[i] for i in group]) for group in groups.values()]
        )
        if not self._sharded and _CROSS_SLOT in str(replies[0]):
            # A sharded service can look like one server until it refuses a call that spans slots.
            # It does so before it runs the script, so the appends are safe to send again.
            self._sharded = True
            return await self._append_all(appends)
        results: list[bool | Exception] = [False] * len(appends)
        for group, reply in zip(groups.values(), replies, strict=True):
            for place, i in enumerate(group):
                results[i] = reply if isinstance(reply, Exception) else reply[place] == 1
        return results

    def _script_call(self, appends: list[Append]) -> Command:
        names: list[Part] = []
        args: list[Part] = []
        for keys, after, entries in appends:
            names += keys.log, keys.index
            listening = int(keys.log in self.listener.subscribed)
            args += listening, after.seq, after.key, after.digest, len(entries)
            for entry in entries:
                args += entry.key, entry.payload
        return scripts.APPEND(names, self._node, *args)


def _key_within(slots: tuple[range, ...]) -> bytes:
    """Return a key that hashes to one of the slots, for scripts that must run on their shard."""
    candidates = (b"getaway:probe:%d" % n for n in count())
    return next(key for key in candidates if any(key_slot(key) in some for some in slots))
