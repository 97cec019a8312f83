"""Decides an encounter's commands one at a time, stores them, and only then shows them.

The store is the only coordinator: a room appends at the head that it knows, and if another node
was quicker, it catches up and decides again.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Self

from getaway_events.commit import Event
from getaway_events.log import Store, StoreAwayError
from getaway_events.wire.commands import GameCommand, TableCommand
from getaway_events.wire.messages import Status
from getaway_projections.airing import Airing
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.decide import decide
from getaway_rules.luck import Luck
from getaway_rules.menu import Menu
from getaway_rules.steps import ForbiddenError, RefusedError
from getaway_server import access
from getaway_server.access import Badge
from getaway_server.room import ledger
from getaway_server.room.house import House
from getaway_server.room.ledger import SLICE, Ledger, LostTailError
from getaway_server.room.presence import RollCall
from getaway_server.room.seating import decide_table

Clock = Callable[[], float]
# Gives the events of each commit to append at the head, or raises `RefusedError`.
Decision = Callable[[], Sequence[Sequence[Event]]]


class Room:
    def __init__(
        self, store: Store, encounter: str, secret: str, loaded: Ledger, luck: Luck, clock: Clock
    ) -> None:
        self.id = encounter
        self.store = store
        self.luck = luck
        self.clock = clock
        self.house = House(loaded.timeline)
        self.roll_call = RollCall(store, encounter)
        self.store_away = False
        self.listeners: list[Callable[[], None]] = []  # called whenever the log has grown
        self.guests = 0  # sockets and requests; a room with none leaves memory after a while
        self._secret = secret
        self._ledger = loaded
        self._turn = asyncio.Lock()
        self._looks = 0  # at the store

    @classmethod
    async def open(cls, store: Store, encounter: str, luck: Luck, clock: Clock) -> Self:
        secret = (await store.values(encounter))[access.SECRET]
        room = cls(store, encounter, secret, await ledger.load(store, encounter), luck, clock)
        await room._air_all(room.house.airing)
        return room

    @property
    def timeline(self) -> Timeline:
        return self._ledger.timeline

    @property
    def head(self) -> Moment:
        return self._ledger.timeline.head

    @property
    def menu(self) -> Menu:
        return self.house.menu(self.head)

    def token(self, badge: Badge) -> str:
        return access.token(self._secret, badge)

    def recognise(self, token: str) -> Badge | None:
        return access.recognise(self._secret, self.head.roster, token)

    async def submit(self, badge: Badge, command: GameCommand | TableCommand) -> int:
        def decision() -> Sequence[Sequence[Event]]:
            if not badge.holds(self.head.roster):
                raise ForbiddenError("The GM has withdrawn this link or seat.")
            if isinstance(command, TableCommand):
                return [[decide_table(self.head, badge, command, self.luck)]]
            viewer = Viewer.at(self.head.roster, badge.role, badge.seat)
            return decide(self.timeline, self.menu, viewer, command, self.luck)

        return await self.commit(badge.name, command.id, decision)

    async def commit(self, by: str, command_id: str, decision: Decision) -> int:
        """The seq at which the command is stored, whether by this call or by an earlier one."""
        async with self._turn:
            try:
                while (seq := self._ledger.seq_of(by, command_id)) is None:
                    await self._attempt(by, command_id, decision)
            except StoreAwayError:
                self._note_store(away=True)
                raise
            return seq

    async def _attempt(self, by: str, command_id: str, decision: Decision) -> None:
        head = self.head
        try:
            drafts = self._ledger.draft(by, command_id, self.clock(), decision())
        except RefusedError:
            await self._catch_up()  # the sender may have seen more than this node has
            if self.head is head:
                raise
            return
        # Offers that cannot be listed would leave the table stuck, so find that out first.
        _ = self.house.menu(drafts[-1][1]).plays
        if await self._ledger.append(drafts):
            self._note_store(away=False)
            self._show()
        else:
            await self._catch_up()
            if self.head is head:
                raise StoreAwayError("the store refused a commit, and has no other in its place")

    async def refresh(self) -> None:
        """Catch up with the store. Those who ask at the same time share one look."""
        looks = self._looks
        async with self._turn:
            if self._looks > looks and self.store_away:
                raise StoreAwayError("the store did not answer")
            if self._looks <= looks:
                try:
                    await self._catch_up()
                except StoreAwayError:
                    self._note_store(away=True)
                    raise

    async def _catch_up(self) -> None:
        self._looks += 1
        try:
            while await self._ledger.read_on():
                self._show(air=False)
        except LostTailError:
            loaded = await ledger.load(self.store, self.id)
            await self._air_all(airing := Airing(loaded.timeline))
            self._ledger = loaded
            self.house.replace(loaded.timeline, airing)
        self._note_store(away=False)
        while not self._show():
            await asyncio.sleep(0)

    def _show(self, *, air: bool = True) -> bool:
        """Says whether all that was due has aired. Airing needs the whole log, undos and all."""
        aired = self.house.airing.air(self.clock(), SLICE if air else 0)
        self.house.show()
        for listener in self.listeners:
            listener()
        return aired

    async def _air_all(self, airing: Airing) -> None:
        while not airing.air(self.clock(), SLICE):
            await asyncio.sleep(0)

    def _note_store(self, *, away: bool) -> None:
        if away != self.store_away:
            self.store_away = away
            self.house.tell_all(self.status)

    @property
    def status(self) -> Status:
        return Status("away" if self.store_away else "up")
