"""All traffic with one primary. Each has its own queues, so a dead shard delays no other."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from typing import Any

from redis.crc import key_slot

from getaway_events.log import Entry, Head
from getaway_events.stores.batch import Batcher
from getaway_events.stores.redis import scripts
from getaway_events.stores.redis.address import Address
from getaway_events.stores.redis.keys import Keys
from getaway_events.stores.redis.lane import Lane
from getaway_events.stores.redis.link import Link
from getaway_events.stores.redis.listener import Listener
from getaway_events.stores.redis.scripts import Command, Part
from getaway_events.stores.redis.topology import Shard, Topology

Append = tuple[Keys, Head, Sequence[Entry]]


class Primary:
    """Appends, short calls and long ones each have a lane, so no table waits behind a long log."""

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
        self._clustered = address.mode == "cluster"
        self._probe = _key_within(shard.slots)
        self._lanes = [
            Lane(address, topology, shard, self._probe, accept_risk=accept_risk) for _ in range(3)
        ]
        self._append_lane, self._call_lane, haul_lane = self._lanes
        self._appends = Batcher[Append, bool](self._append_all)
        self._calls = Batcher[Command, Any](self._call_lane.run)
        self._hauls = Batcher[Command, Any](haul_lane.run, most=50)
        self.listener = Listener(Link(address, shard.primary), node, wake)

    async def check(self) -> None:
        await self._call_lane.check()

    def append(self, keys: Keys, after: Head, entries: Sequence[Entry]) -> Awaitable[bool]:
        return self._appends.submit((keys, after, entries))

    def call(self, command: Command) -> Awaitable[Any]:
        return self._calls.submit(command)

    def haul(self, command: Command) -> Awaitable[Any]:
        """For a command or reply that can be a megabyte."""
        return self._hauls.submit(command)

    async def ping(self) -> None:
        await self.call(scripts.PING([self._probe]))

    async def close(self) -> None:
        await self.listener.close()
        await asyncio.gather(self._appends.drain(), self._calls.drain(), self._hauls.drain())
        for lane in self._lanes:
            await lane.close()

    async def _append_all(self, appends: list[Append]) -> list[bool | Exception]:
        """One round trip and one script call; in a Cluster, one call for each slot."""
        groups: dict[int, list[int]] = defaultdict(list)
        for i, (keys, _, _) in enumerate(appends):
            groups[keys.slot if self._clustered else 0].append(i)
        replies = await self._append_lane.run(
            [self._script_call([appends[i] for i in group]) for group in groups.values()]
        )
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
    candidates = (b"getaway:probe:%d" % n for n in count())
    return next(key for key in candidates if any(key_slot(key) in some for some in slots))
