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
    """A node in a linked list of changes. Readers walk it at their own pace, unregistered."""

    def __init__(self) -> None:
        self.happened = asyncio.Event()
        self.message: Snapshot | Update | None = None
        self.following = self


class TableState:
    def __init__(self) -> None:
        self.seq = 0
        self.panels = Panels()
        self.journal: list[Line] = []
        self.earlier = False  # there are lines before the first one in `journal`
        self.online = False
        self.store_away = False
        self.presence: Presence | None = None
        self._closed_error: ClosedError | None = ClosedError(
            "closed", "The client has not joined: use `async with Client(link)`."
        )
        self._next_change = _Change()

    @property
    def offers(self) -> tuple[OfferRow, ...]:
        return self.panels.offers or ()

    @property
    def outcome(self) -> str | None:
        return self.panels.chase.outcome if self.panels.chase else None

    async def changed(self) -> None:
        """Wait until anything changes, also `online`, `store_away` or `presence`."""
        if self._closed_error:
            raise self._closed_error
        await self._next_change.happened.wait()

    async def wait_for(self, condition: Callable[[], T | None], within: float | None = None) -> T:
        """Return the condition's first true value. Raise TimeoutError after `within` seconds."""
        async with asyncio.timeout(within):
            while not (value := condition()):
                await self.changed()
        return value

    async def wait_for_seq(self, seq: int, within: float | None = None) -> None:
        await self.wait_for(lambda: self.seq >= seq, within)

    async def updates(self) -> AsyncIterator[Snapshot | Update]:
        """Yield the present as a snapshot, then every later snapshot and update, with no gap."""
        change = self._next_change
        yield Snapshot(
            seq=self.seq, panels=self.panels, journal=tuple(self.journal), earlier=self.earlier
        )
        while True:
            if change is self._next_change:
                if self._closed_error and self._closed_error.code == "closed":
                    return
                await self.changed()
            if change.message:
                yield change.message
            change = change.following

    def _apply(self, message: Snapshot | Update | Status | Presence) -> None:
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
        self._notify_waiters(message if isinstance(message, Snapshot | Update) else None)

    def _notify_waiters(self, message: Snapshot | Update | None = None) -> None:
        change, self._next_change = self._next_change, _Change()
        change.message, change.following = message, self._next_change
        change.happened.set()
