"""One viewer's copy of the table, kept current by the server's messages."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from msgspec import structs

from getaway_clients.errors import ClosedError
from getaway_events.wire.journal import Line
from getaway_events.wire.messages import Presence, Snapshot, Status, Update
from getaway_events.wire.offers import OfferRow
from getaway_events.wire.panels import Panels

T = TypeVar("T")


class _Change:
    """A link in a chain, so that each reader goes at its own pace and needs no unsubscribing."""

    def __init__(self) -> None:
        self.happened = asyncio.Event()
        self.message: Snapshot | Update | None = None
        self.following = self


class Follower:
    def __init__(self) -> None:
        self.seq = 0
        self.panels = Panels()
        self.journal: list[Line] = []
        self.earlier = False  # there are lines before the first one in `journal`
        self.online = False
        self.store_away = False
        self.presence: Presence | None = None
        self._ending: ClosedError | None = ClosedError(
            "closed", "The client has not joined: use `async with Client(link)`."
        )
        self._coming = _Change()

    @property
    def offers(self) -> tuple[OfferRow, ...]:
        return self.panels.offers or ()

    @property
    def outcome(self) -> str | None:
        return self.panels.chase.outcome if self.panels.chase else None

    async def changed(self) -> None:
        """Wait until anything changes, also `online`, `store_away` or `presence`."""
        if self._ending:
            raise self._ending
        await self._coming.happened.wait()

    async def wait_for(self, condition: Callable[[], T | None], within: float | None = None) -> T:
        """Give the condition's first true value, or raise TimeoutError after `within` seconds."""
        async with asyncio.timeout(within):
            while not (value := condition()):
                await self.changed()
        return value

    async def wait_for_seq(self, seq: int, within: float | None = None) -> None:
        await self.wait_for(lambda: self.seq >= seq, within)

    async def updates(self) -> AsyncIterator[Snapshot | Update]:
        """Yield the present as a snapshot, then every later snapshot and update, with no gap."""
        change = self._coming
        yield Snapshot(
            seq=self.seq, panels=self.panels, journal=tuple(self.journal), earlier=self.earlier
        )
        while True:
            if change is self._coming:
                if self._ending and self._ending.code == "closed":
                    return
                await self.changed()
            if change.message:
                yield change.message
            change = change.following

    def _take(self, message: Snapshot | Update | Status | Presence) -> None:
        match message:
            case Snapshot():
                self.seq, self.panels = message.seq, message.panels
                self.journal, self.earlier = list(message.journal), message.earlier
            case Update():
                panels = structs.asdict(message.panels)
                changed = {name: panel for name, panel in panels.items() if panel is not None}
                self.seq, self.panels = message.seq, structs.replace(self.panels, **changed)
                self.journal += message.journal
            case Status():
                self.store_away = message.store == "away"
            case Presence():
                self.presence = message
        self._announce(message if isinstance(message, Snapshot | Update) else None)

    def _announce(self, message: Snapshot | Update | None = None) -> None:
        change, self._coming = self._coming, _Change()
        change.message, change.following = message, self._coming
        change.happened.set()
