"""Decides an encounter's commands one at a time, stores them, and only then shows them.

The store is the only coordinator: a room appends at the head that it knows, and if another node
was quicker, it catches up and decides again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Self

from getaway_events.commit import Event
from getaway_events.log import GLANCE, Store, StoreAwayError
from getaway_events.wire.commands import GameCommand, TableCommand
from getaway_events.wire.messages import Status
from getaway_projections.airing import Airing
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.decide import decide
from getaway_rules.engine.offers import Menu
from getaway_rules.engine.randomness import Randomness
from getaway_rules.steps import ForbiddenError, RefusedError
from getaway_server import access, metrics
from getaway_server.access import Badge
from getaway_server.allowance import Allowances
from getaway_server.history.pacing import Turnstile, finished, free_slowly_once_unused
from getaway_server.logbook import log_store_failure
from getaway_server.room import ledger
from getaway_server.room.house import House
from getaway_server.room.ledger import SLICE, Ledger, LostTailError
from getaway_server.room.presence import RollCall
from getaway_server.room.seating import decide_table

Clock = Callable[[], float]
# Gives the events of each commit to append at the head, or raises `RefusedError`.
Decision = Callable[[], Awaitable[Sequence[Sequence[Event]]]]

_log = logging.getLogger(__name__)


class Room:
    def __init__(
        self,
        store: Store,
        encounter: str,
        secret: str,
        loaded: Ledger,
        randomness: Randomness,
        clock: Clock,
    ) -> None:
        self.id = encounter
        self.store = store
        self.randomness = randomness
        self.clock = clock
        self.house = House(loaded.timeline)
        self.roll_call = RollCall(store, encounter)
        self.allowances = Allowances()
        self.turnstile = Turnstile()  # for HTTP requests
        self.long_jobs = asyncio.Lock()  # and for the slices of those that take long
        self.store_away = False
        self.listeners: list[Callable[[], None]] = []  # called whenever the log has grown
        self.values_changed = asyncio.Event()  # by a request to this node
        self.guests = 0  # sockets and requests; a room with none leaves memory after a while
        self._secret = secret
        self._ledger = loaded
        self._turn = asyncio.Lock()
        self._looks = 0  # at the store
        self._failures = 0  # of the store

    @classmethod
    async def open(cls, store: Store, encounter: str, randomness: Randomness, clock: Clock) -> Self:
        secret = (await store.values(encounter))[access.SECRET]
        room = cls(store, encounter, secret, await ledger.load(store, encounter), randomness, clock)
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

    @property
    def busy(self) -> bool:
        """A command or a look is under way, which will find out if this node is behind."""
        return self._turn.locked()

    def let_go(self) -> None:
        """For when the log that is in memory is no longer wanted."""
        for timeline in {self.timeline, self.house.airing.timeline}:
            free_slowly_once_unused(timeline)

    def token(self, badge: Badge) -> str:
        return access.token(self._secret, badge)

    def recognise(self, token: str) -> Badge | None:
        return access.recognise(self._secret, self.head.roster, token)

    def seq_of(self, badge: Badge, command_id: str) -> int | None:
        return self._ledger.seq_of(badge.name, command_id)

    async def submit(self, badge: Badge, command: GameCommand | TableCommand) -> int:
        async def decision() -> Sequence[Sequence[Event]]:
            if not badge.holds(self.head.roster):
                raise ForbiddenError("The GM has withdrawn this link or seat.")
            if isinstance(command, TableCommand):
                return [[decide_table(self.head, badge, command, self.randomness)]]
            viewer = Viewer.at(self.head.roster, badge.role, badge.seat)
            return await finished(
                decide(self.timeline, self.menu, viewer, command, self.randomness)
            )

        return await self.commit(badge.name, command.id, decision)

    async def commit(self, by: str, command_id: str, decision: Decision) -> int:
        """The seq at which the command is stored, whether by this call or by an earlier one."""
        failures = self._failures
        async with self._turn:
            self._give_up_after(failures)
            try:
                while (seq := self._ledger.seq_of(by, command_id)) is None:
                    await self._attempt(by, command_id, decision)
            except StoreAwayError as failure:
                self._note_failure(failure)
                raise
            return seq

    async def _attempt(self, by: str, command_id: str, decision: Decision) -> None:
        head = self.head
        try:
            decided = await decision()
            drafts = self._ledger.draft(by, command_id, self.clock(), decided)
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
            metrics.CONFLICTS.inc()
            await self._catch_up()
            if self.head is head:
                raise StoreAwayError("the store refused a commit, and has no other in its place")

    async def refresh(self) -> None:
        """Catch up with the store. Those who ask at the same time share one look."""
        looks, failures = self._looks, self._failures
        async with self._turn:
            self._give_up_after(failures)
            if self._looks <= looks:
                try:
                    await self._catch_up()
                except StoreAwayError as failure:
                    self._note_failure(failure)
                    raise

    async def probe(self) -> None:
        """Tell the table if the store would refuse a command: a full one can still be read."""
        try:
            await self.store.ping(self.id)
        except StoreAwayError as failure:
            self._note_failure(failure)

    async def _catch_up(self) -> None:
        self._looks += 1
        try:
            more = await self._ledger.read_on(GLANCE)
            while more:
                self._show(air=False)
                more = await self._ledger.read_on()
        except LostTailError:
            metrics.LOST_TAILS.inc()
            _log.warning("The store has lost commits of encounter %s", self.id)
            loaded = await ledger.load(self.store, self.id)
            await self._air_all(airing := Airing(loaded.timeline))
            self.let_go()
            self._ledger = loaded
            self.house.replace(loaded.timeline, airing)
            self.house.tell_all(Status(self.status.store, lost=True))
        while not self._show():
            await asyncio.sleep(0)
        if self.store_away:
            with suppress(StoreAwayError):
                await self.store.ping(self.id)
                self._note_store(away=False)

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

    def _give_up_after(self, failures: int) -> None:
        """Those who queued behind a failure are told at once, not after a time-out each."""
        if self._failures > failures:
            raise StoreAwayError("the store did not answer")

    def _note_failure(self, failure: StoreAwayError) -> None:
        self._failures += 1
        log_store_failure(failure)
        self._note_store(away=True)

    def _note_store(self, *, away: bool) -> None:
        if away != self.store_away:
            self.store_away = away
            self.house.tell_all(self.status)

    @property
    def status(self) -> Status:
        return Status("away" if self.store_away else "up")
