"""Holds the parts of one running server, which is called a node since several can share a store."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Final

from starlette.requests import HTTPConnection

from getaway_events.commit import FORMAT, Commit, encode_commit
from getaway_events.event import GameEvent
from getaway_events.log import Store
from getaway_events.wire.sharing import Sharing
from getaway_rules.engine.randomness import FairDice, Randomness
from getaway_server.access.addresses import Addresses
from getaway_server.autopilot import Autopilot
from getaway_server.discord.poster import Poster
from getaway_server.room.log import create_log
from getaway_server.room.registry import BackgroundTask, RoomRegistry
from getaway_server.room.room import Clock
from getaway_server.sharing.tunnel import Tunnel

BACKGROUND_TASKS: Final[Sequence[BackgroundTask]] = (Autopilot(), Poster())


class Node:
    def __init__(
        self,
        store: Store,
        host_key: str,
        addresses: Addresses,
        randomness: Randomness | None = None,
        clock: Clock = time.time,
        background_tasks: Sequence[BackgroundTask] = BACKGROUND_TASKS,
        metrics_key: str = "",
        tunnel: Tunnel | None = None,
    ) -> None:
        self.store = store
        self.host_key = host_key
        self.metrics_key = metrics_key
        self.addresses = addresses
        self.clock = clock
        self.rooms = RoomRegistry(
            store, randomness or FairDice(SystemRandom()), clock, background_tasks
        )
        self.tunnel = tunnel  # None if the server has a public URL, and so needs none
        if tunnel:
            tunnel.listeners.append(self._use_shared_address)

    def _use_shared_address(self, sharing: Sharing) -> None:
        self.addresses = replace(self.addresses, public=sharing.address)

    async def open_encounter(self, events: Sequence[GameEvent]) -> str:
        """Store a new encounter whose first commit holds these events, and return its id."""
        opening = Commit(
            format=FORMAT, seq=1, id="", by="host", at=self.clock(), events=tuple(events)
        )
        return await create_log(self.store, [encode_commit(opening)])


def node_of(connection: HTTPConnection) -> Node:
    node: Node = connection.app.state.node
    return node
