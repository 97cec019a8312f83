"""Maps each hash slot to its primary, and follows failovers and resharding."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from getaway_events.log import StoreAwayError
from getaway_events.stores.redis.address import Address
from getaway_events.stores.redis.keys import keys_of
from getaway_events.stores.redis.primary import Primary
from getaway_events.stores.redis.topology import Shard, topology_of
from getaway_events.stores.watchers import Watchers

_FOLLOW_SECONDS: Final = 0.5


class Router:
    def __init__(self, address: Address, node: bytes, *, accept_risk: bool) -> None:
        self._address = address
        self._node = node
        self._accept_risk = accept_risk
        self._topology = topology_of(address)
        self._watchers = Watchers()
        self._primaries: dict[Shard, Primary] = {}
        self._by_slot: dict[int, Primary] = {}
        self._following: set[asyncio.Task[None]] = set()
        self._closing: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        self._set_shards(await self._topology.shards())
        for primary in self.primaries():
            await primary.check()
        self._following.add(asyncio.create_task(self._follow()))

    def primaries(self) -> list[Primary]:
        return list(self._primaries.values())

    def primary(self, slot: int) -> Primary:
        if slot not in self._by_slot:
            raise StoreAwayError(f"No node of the Redis Cluster serves slot {slot}")
        return self._by_slot[slot]

    def watch(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        stop_waking = self._watchers.add(encounter, wake)
        self._update_subscription(encounter)

        def stop() -> None:
            stop_waking()
            self._update_subscription(encounter)

        return stop

    async def close(self) -> None:
        for task in self._following:
            task.cancel()
        await asyncio.gather(*self._following, *self._closing, return_exceptions=True)
        await asyncio.gather(*(primary.close() for primary in self.primaries()))
        await self._topology.close()

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(_FOLLOW_SECONDS)
            with suppress(StoreAwayError):
                shards = await self._topology.shards()
                if shards != self._primaries.keys():
                    self._set_shards(shards)

    def _set_shards(self, shards: set[Shard]) -> None:
        for shard in self._primaries.keys() - shards:
            task = asyncio.create_task(self._primaries.pop(shard).close())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)
        for shard in shards - self._primaries.keys():
            self._primaries[shard] = Primary(
                self._address,
                self._topology,
                shard,
                self._node,
                self._watchers.wake,
                accept_risk=self._accept_risk,
            )
        self._by_slot = {
            slot: primary
            for shard, primary in self._primaries.items()
            for slots in shard.slots
            for slot in slots
        }
        for encounter in self._watchers.encounters():
            self._update_subscription(encounter)

    def _update_subscription(self, encounter: str) -> None:
        if primary := self._by_slot.get(keys_of(encounter).slot):
            if encounter in self._watchers:
                primary.listener.add(encounter)
            else:
                primary.listener.remove(encounter)
