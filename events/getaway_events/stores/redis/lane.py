"""A link to a primary whose every answer can be relied on."""

import time
from collections.abc import Sequence
from typing import Any, Final

from redis.exceptions import NoScriptError, ResponseError

from getaway_events.log import StoreAwayError, UnsafeStoreError
from getaway_events.stores.redis import scripts
from getaway_events.stores.redis.address import Address
from getaway_events.stores.redis.link import Link
from getaway_events.stores.redis.safety import FLAG, inspect
from getaway_events.stores.redis.scripts import Command
from getaway_events.stores.redis.topology import Shard, Topology

_INSPECT_SECONDS: Final = 1.0
_REPLICA_MS: Final = 1000


class Lane:
    """With replicas, no reply is passed on until they have all that the reply speaks of.

    That goes for reads too. Otherwise a node could show a roll that a failover then takes back,
    or acknowledge a resent command on finding it in the log of a primary that is about to die.
    """

    def __init__(
        self, address: Address, topology: Topology, shard: Shard, probe: bytes, *, accept_risk: bool
    ) -> None:
        self._topology, self._shard = topology, shard
        self._link = Link(address, shard.primary)
        self._mode = "cluster" if address.mode == "cluster" else "standalone"
        self._accept_risk = accept_risk
        self._barrier = scripts.spelled_out(scripts.BARRIER([probe]))
        self._least_copies = 0 if accept_risk else shard.copies
        self._copies = 0
        self._trusted_until = 0.0
        self._closed = False

    async def check(self) -> None:
        """Runs on each new connection and then once a second: servers get replaced and retuned."""
        self._trusted_until = 0.0
        replicas = await inspect(self._link, self._mode, accept_risk=self._accept_risk)
        self._copies = max(self._least_copies, min(replicas, 1))
        if self._copies and not replicas:
            raise self._link.away(
                f"has no replica in step, so a failover could lose commands: "
                f"start one, or accept the risk with {FLAG}"
            )
        self._trusted_until = time.monotonic() + _INSPECT_SECONDS

    async def run(self, commands: Sequence[Command]) -> list[Any]:
        """Give each command's reply, or a StoreAwayError in its place where it was refused."""
        if self._closed:
            raise self._link.away("is no longer in use")
        if not await self._link.is_open() or time.monotonic() > self._trusted_until:
            try:
                await self.check()
            except UnsafeStoreError as error:
                raise StoreAwayError(str(error)) from error

        replies = await self._confirmed(commands)
        # The one thing that is ever sent twice: NOSCRIPT proves that the script did not run.
        unknown = [i for i, reply in enumerate(replies) if isinstance(reply, NoScriptError)]
        if unknown:
            again = await self._confirmed([scripts.spelled_out(commands[i]) for i in unknown])
            for i, reply in zip(unknown, again, strict=True):
                replies[i] = reply
        return [self._link.away(r) if isinstance(r, ResponseError) else r for r in replies]

    async def close(self) -> None:
        self._closed = True
        await self._link.drop()

    async def _confirmed(self, commands: Sequence[Command]) -> list[Any]:
        if not self._copies:
            return await self._link.exchange(commands)
        wait = ("WAIT", self._copies, _REPLICA_MS)
        *replies, barrier, copies = await self._link.exchange([*commands, self._barrier, wait])
        self._link.expect(barrier, copies)
        if copies < self._copies:
            self._trusted_until = 0.0
            raise self._link.away("got no answer from a replica")
        # Asked after the write, since any earlier word may be out of date by now.
        excusing = self._shard.excused and not self._accept_risk
        if excusing and self._shard not in await self._topology.shards():
            raise self._link.away("has a replica that is back and may be behind")
        return replies
