"""One connection to one Redis server.

redis-py's clients retry writes, and hand out whichever connection is free. A retry can mistake its
own write for a conflict, and WAIT counts only on the connection that wrote.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Final

import hiredis
from redis import exceptions

from getaway_events.log import StoreAwayError
from getaway_events.stores.redis.address import Address, Endpoint
from getaway_events.stores.redis.scripts import Command

ANSWER_SECONDS: Final = 2.0

# redis-py's asyncio side packs commands in Python, though it has this at hand.
_pack: Final[Callable[[Any], bytes]] = hiredis.pack_command

_CAUSES: Final[dict[type[Exception], str]] = {
    TimeoutError: "did not answer in time",
    exceptions.AuthenticationError: "refused the user name or password in the URL",
    exceptions.BusyLoadingError: "is still loading its data",
    exceptions.OutOfMemoryError: "is out of memory",
    exceptions.ReadOnlyError: "is a read-only replica",
    exceptions.MovedError: "has handed this encounter to another node",
    exceptions.AskError: "is handing this encounter to another node",
}


class Link:
    def __init__(self, address: Address, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._connection = address.connection(endpoint)

    async def is_open(self) -> bool:
        """False also when Redis hung up while the link was idle, so that no command pays for it."""
        try:
            if self._connection.is_connected and not await self._connection.can_read():
                return True
        except exceptions.ConnectionError:
            pass
        await self.drop()
        return False

    async def exchange(
        self, commands: Sequence[Command], seconds: float = ANSWER_SECONDS
    ) -> list[Any]:
        """One round trip, connecting if need be. A refused command gives its ResponseError."""
        loop, limit = asyncio.get_running_loop(), asyncio.timeout(None)
        # In two parts: after a stall of its own, this node has yet to look for the answer.
        timer = loop.call_later(seconds / 2, lambda: limit.reschedule(loop.time() + seconds / 2))
        try:
            async with limit:
                try:
                    await self.send(commands)
                    return [await self.receive() for _ in commands]
                finally:
                    timer.cancel()
        except (exceptions.RedisError, OSError) as error:
            await self.drop()
            raise self.away(error) from error

    async def send(self, commands: Sequence[Command]) -> None:
        packed = b"".join(map(_pack, commands))
        await self._connection.send_packed_command(packed, check_health=False)

    async def receive(self) -> Any:
        try:
            return await self._connection.read_response()
        except exceptions.ResponseError as error:
            return error

    async def drop(self) -> None:
        await self._connection.disconnect(nowait=True)

    def expect(self, *replies: Any) -> None:
        """Raise if any of these is a refusal."""
        for reply in replies:
            if isinstance(reply, Exception):
                raise self.away(reply)

    def away(self, cause: Exception | str) -> StoreAwayError:
        if isinstance(cause, Exception):
            # Redis quotes the arguments of a command that it does not know, passwords too.
            detail = " ".join(str(cause).partition(", with args")[0].split())
            verb = "refused" if isinstance(cause, exceptions.ResponseError) else "cannot be reached"
            cause = _CAUSES.get(type(cause), f"{verb}: {detail}")
        return StoreAwayError(f"Redis at {self.endpoint} {cause}")
