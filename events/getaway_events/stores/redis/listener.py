"""Subscribes to a primary's change notifications.

They carry no data: a woken node reads the log.
"""

import asyncio
from collections.abc import Callable
from typing import Final

from redis.exceptions import RedisError

from getaway_events.stores.redis.connection import ANSWER_SECONDS, RedisConnection
from getaway_events.stores.redis.keys import keys_of
from getaway_events.stores.redis.scripts import Command

_PING_SECONDS: Final = 5.0
_RECONNECT_SECONDS: Final = 0.25


class Listener:
    def __init__(
        self, connection: RedisConnection, node: bytes, wake: Callable[[str], None]
    ) -> None:
        self._connection = connection
        self._node = node
        self._wake = wake
        self._wanted: dict[bytes, str] = {}  # channel to encounter
        self._changed = asyncio.Event()
        self.subscribed: set[bytes] = set()
        self._task = asyncio.create_task(self._stay_connected())

    def add(self, encounter: str) -> None:
        self._wanted[keys_of(encounter).log] = encounter
        self._changed.set()

    def remove(self, encounter: str) -> None:
        self._wanted.pop(keys_of(encounter).log, None)
        self._changed.set()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        while True:
            try:
                await self._listen()
            finally:
                self.subscribed.clear()
                await self._connection.disconnect()
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _listen(self) -> None:
        """Keep the subscriptions current and handle messages, until the connection fails."""
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._connection.send([("PING",)])
        except (RedisError, OSError):
            return
        tasks = [asyncio.create_task(self._subscribe()), asyncio.create_task(self._receive())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _subscribe(self) -> None:
        asked: set[bytes] = set()
        while True:
            self._changed.clear()
            wanted = set(self._wanted)
            commands: list[Command] = [("SSUBSCRIBE", channel) for channel in wanted - asked]
            commands += [("SUNSUBSCRIBE", channel) for channel in asked - wanted]
            asked = wanted
            await self._connection.send([*commands, ("PING",)])
            timer = asyncio.get_running_loop().call_later(_PING_SECONDS, self._changed.set)
            await self._changed.wait()
            timer.cancel()

    async def _receive(self) -> None:
        while True:
            async with asyncio.timeout(_PING_SECONDS + ANSWER_SECONDS):
                reply = await self._connection.receive()
            match reply:
                case [b"smessage", channel, sender] if sender != self._node:
                    self._wake_for(channel)
                case [b"ssubscribe", channel, _]:
                    self.subscribed.add(channel)
                    # The log may have changed before the subscription began.
                    self._wake_for(channel)
                case [b"sunsubscribe", channel, _]:
                    self.subscribed.discard(channel)
                case Exception():
                    return

    def _wake_for(self, channel: bytes) -> None:
        if channel in self._wanted:
            self._wake(self._wanted[channel])
