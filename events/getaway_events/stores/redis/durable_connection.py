"""A connection to a primary that returns only replies which a crash or failover cannot undo."""

import time
from collections.abc import Sequence
from typing import Any, Final

from redis.exceptions import NoScriptError, ResponseError

from getaway_events.log import StoreAwayError, UnsafeStoreError
from getaway_events.stores.redis import scripts
from getaway_events.stores.redis.address import Address
from getaway_events.stores.redis.connection import RedisConnection
from getaway_events.stores.redis.safety import FLAG, inspect
from getaway_events.stores.redis.scripts import Command
from getaway_events.stores.redis.topology import Shard, Topology

_INSPECT_SECONDS: Final = 1.0
_REPLICA_MS: Final = 1000


class DurableConnection:
    """Runs commands on a primary, checks that it is safely configured, and waits for its replicas.

    If there are replicas, a reply is returned only once they have all the data that it reflects.
    That goes for reads too. Otherwise a node could show a roll that a failover then loses, or
    acknowledge a resent command because it is in the log of a primary that is about to die.
    """

    def __init__(
        self, address: Address, topology: Topology, shard: Shard, probe: bytes, *, accept_risk: bool
    ) -> None:
        self._topology, self._shard = topology, shard
        self._connection = RedisConnection(address, shard.primary)
        self._address = address
        self._accept_risk = accept_risk
        self._barrier = scripts.with_source(scripts.BARRIER([probe]))
        self._least_copies = 0 if accept_risk else shard.copies
        self._copies = 0
        self._check_expires = 0.0
        self._closed = False

    async def check(self) -> None:
        """Raise unless the server is safe to write to, and note how many replicas to wait for.

        `run` calls this on each new connection and whenever the last check is over a second old,
        because a server can be replaced or reconfigured at any time.
        """
        self._check_expires = 0.0
        replicas = await inspect(self._connection, self._address, accept_risk=self._accept_risk)
        self._copies = max(self._least_copies, min(replicas, 1))
        if self._copies and not replicas:
            raise self._connection.away_error(
                f"has no replica in step, so a failover could lose commands: "
                f"start one, or accept the risk with {FLAG}"
            )
        self._check_expires = time.monotonic() + _INSPECT_SECONDS

    async def run(self, commands: Sequence[Command]) -> list[Any]:
        """Return each command's reply, or a StoreAwayError in its place if Redis refused it."""
        if self._closed:
            raise self._connection.away_error("is no longer in use")
        if not await self._connection.is_open() or time.monotonic() > self._check_expires:
            try:
                await self.check()
            except UnsafeStoreError as error:
                raise StoreAwayError(str(error)) from error

        replies = await self._exchange_replicated(commands)
        # Resend the scripts that Redis has not cached, with their source. This is the only retry,
        # and it is safe because NOSCRIPT proves that the script did not run.
        unknown = [i for i, reply in enumerate(replies) if isinstance(reply, NoScriptError)]
        if unknown:
            again = await self._exchange_replicated(
                [scripts.with_source(commands[i]) for i in unknown]
            )
            for i, reply in zip(unknown, again, strict=True):
                replies[i] = reply
        return [
            self._connection.away_error(r) if isinstance(r, ResponseError) else r for r in replies
        ]

    async def close(self) -> None:
        self._closed = True
        await self._connection.disconnect()

    async def _exchange_replicated(self, commands: Sequence[Command]) -> list[Any]:
        if not self._copies:
            return await self._connection.exchange(commands)
        wait = ("WAIT", self._copies, _REPLICA_MS)
        *replies, barrier, copies = await self._connection.exchange(
            [*commands, self._barrier, wait]
        )
        self._connection.raise_errors(barrier, copies)
        if copies < self._copies:
            self._check_expires = 0.0
            raise self._connection.away_error("got no answer from a replica")
        # Check that no replica which was down has come back, since it could be promoted without
        # this write. The check must follow the write: an earlier answer may be out of date.
        excusing = self._shard.excused and not self._accept_risk
        if excusing and self._shard not in await self._topology.shards():
            raise self._connection.away_error("has a replica that is back and may be behind")
        return replies
