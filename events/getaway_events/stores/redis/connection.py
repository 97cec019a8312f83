"""One connection to one Redis server, with pipelining, a timeout and readable errors.

redis-py's own clients do not fit, because they retry writes and use any free connection of a pool.
A retried append can mistake its first attempt for a conflict, and WAIT covers only the writes of
the connection that sends it.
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

# Pack commands with hiredis, in C. redis-py's asyncio client would pack them in Python.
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


class RedisConnection:
    def __init__(self, address: Address, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._socket = address.connection(endpoint)

    async def is_open(self) -> bool:
        """Return whether the connection is usable, and disconnect if Redis closed it while idle.

        Finding that out here saves the next command from failing on a dead socket.
        """
        try:
            if self._socket.is_connected and not await self._socket.can_read():
                return True
        except exceptions.ConnectionError:
            pass
        await self.disconnect()
        return False

    async def exchange(
        self, commands: Sequence[Command], seconds: float = ANSWER_SECONDS
    ) -> list[Any]:
        """Send the commands in one round trip, connecting if need be, and return their replies.

        The reply to a refused command is its ResponseError. Raises StoreAwayError if the connection
        fails or times out.
        """
        loop, limit = asyncio.get_running_loop(), asyncio.timeout(None)
        # The timeout runs in two tasks. If this process stalls, the second half starts only after
        # the stall, which leaves time to read a reply that has already arrived.
        timer = loop.call_later(seconds / 2, lambda: limit.reschedule(loop.time() + seconds / 2))
        try:
            async with limit:
                try:
                    await self.send(commands)
                    return [await self.receive() for _ in commands]
                finally:
                    timer.cancel()
        except (exceptions.RedisError, OSError) as error:
            await self.disconnect()
            raise self.away_error(error) from error

    async def send(self, commands: Sequence[Command]) -> None:
        packed = b"".join(map(_pack, commands))
        await self._socket.send_packed_command(packed, check_health=False)

    async def receive(self) -> Any:
        try:
            return await self._socket.read_response()
        except exceptions.ResponseError as error:
            return error

    async def disconnect(self) -> None:
        await self._socket.disconnect(nowait=True)

    def raise_errors(self, *replies: Any) -> None:
        """Raise StoreAwayError if any of the replies is an error."""
        for reply in replies:
            if isinstance(reply, Exception):
                raise self.away_error(reply)

    def away_error(self, cause: Exception | str) -> StoreAwayError:
        """Return a StoreAwayError that names this server and the cause."""
        if isinstance(cause, Exception):
            # Cut off the arguments that Redis quotes for an unknown command: one may be a password.
            detail = " ".join(str(cause).partition(", with args")[0].split())
            verb = "refused" if isinstance(cause, exceptions.ResponseError) else "cannot be reached"
            cause = _CAUSES.get(type(cause), f"{verb}: {detail}")
        return StoreAwayError(f"Redis at {self.endpoint} {cause}")
