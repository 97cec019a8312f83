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
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.engine.randomness import Randomness
from getaway_rules.steps import ForbiddenError, RefusedError
from getaway_server import metrics
from getaway_server.access import tokens
from getaway_server.access.rate_limits import RateLimits
from getaway_server.access.tokens import Identity
from getaway_server.broadcast.broadcaster import Broadcaster
from getaway_server.log_setup import log_store_failure
from getaway_server.room import log
from getaway_server.room.log import SLICE, EncounterLog, LostTailError
from getaway_server.room.presence import PresenceReporter
from getaway_server.room.table_commands import decide_table_command
from getaway_server.scheduling import Throttle, free_in_slices_when_unused, run_in_slices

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
        loaded: EncounterLog,
        randomness: Randomness,
        clock: Clock,
    ) -> None:
        self.id = encounter
        self.store = store
        self.randomness = randomness
        self.clock = clock
        self.broadcaster = Broadcaster(loaded.timeline)
        self.presence = PresenceReporter(store, encounter)
        self.rate_limits = RateLimits()
        self.throttle = Throttle()  # for HTTP requests
        self.long_jobs = asyncio.Lock()  # and for the slices of those that take long
        self.store_away = False
        self.listeners: list[Callable[[], None]] = []  # called whenever the log has grown
        self.values_changed = asyncio.Event()  # by a request to this node
        self.users = 0  # sockets and requests; a room with none leaves memory after a while
        self._secret = secret
        self._log = loaded
        self._lock = asyncio.Lock()
        self._looks = 0  # at the store
        self._failures = 0  # of the store

    @classmethod
    async def open(cls, store: Store, encounter: str, randomness: Randomness, clock: Clock) -> Self:
        secret = (await store.values(encounter))[tokens.SECRET]
        room = cls(store, encounter, secret, await log.load(store, encounter), randomness, clock)
        await room._air_all(room.broadcaster.airing)
        return room

    @property
    def timeline(self) -> Timeline:
        return self._log.timeline

    @property
    def head(self) -> Moment:
        return self._log.timeline.head

    @property
    def offers(self) -> OfferIndex:
        return self.broadcaster.offers(self.head)

    @property
    def busy(self) -> bool:
        """A command or a look is under way, which will find out if this node is behind."""
        return self._lock.locked()

    def let_go(self) -> None:
        """For when the log that is in memory is no longer wanted."""
        for timeline in {self.timeline, self.broadcaster.airing.timeline}:
            free_in_slices_when_unused(timeline)

    def token(self, identity: Identity) -> str:
        return tokens.token(self._secret, identity)

    def recognise(self, token: str) -> Identity | None:
        return tokens.recognise(self._secret, self.head.roster, token)

    def seq_of(self, identity: Identity, command_id: str) -> int | None:
        return self._log.seq_of(identity.name, command_id)

    async def submit(self, identity: Identity, command: GameCommand | TableCommand) -> int:
        async def decision() -> Sequence[Sequence[Event]]:
            if not identity.is_valid(self.head.roster):
                raise ForbiddenError("The GM has withdrawn this link or seat.")
            if isinstance(command, TableCommand):
                return [[decide_table_command(self.head, identity, command, self.randomness)]]
            viewer = Viewer.at(self.head.roster, identity.role, identity.seat)
            return await run_in_slices(
                decide(self.timeline, self.offers, viewer, command, self.randomness)
            )

        return await self.commit(identity.name, command.id, decision)

    async def commit(self, by: str, command_id: str, decision: Decision) -> int:
        """The seq at which the command is stored, whether by this call or by an earlier one."""
        failures = self._failures
        async with self._lock:
            self._give_up_after(failures)
            try:
                while (seq := self._log.seq_of(by, command_id)) is None:
                    await self._attempt(by, command_id, decision)
            except StoreAwayError as failure:
                self._note_failure(failure)
                raise
            return seq

    async def _attempt(self, by: str, command_id: str, decision: Decision) -> None:
        head = self.head
        try:
            decided = await decision()
            drafts = self._log.draft(by, command_id, self.clock(), decided)
        except RefusedError:
            await self._catch_up()  # the sender may have seen more than this node has
            if self.head is head:
                raise
            return
        # Offers that cannot be listed would leave the table stuck, so find that out first.
        _ = self.broadcaster.offers(drafts[-1][1]).plays
        if await self._log.append(drafts):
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
        async with self._lock:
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
            more = await self._log.read_more(GLANCE)
            while more:
                self._show(air=False)
                more = await self._log.read_more()
        except LostTailError:
            metrics.LOST_TAILS.inc()
            _log.warning("The store has lost commits of encounter %s", self.id)
            loaded = await log.load(self.store, self.id)
            await self._air_all(airing := Airing(loaded.timeline))
            self.let_go()
            self._log = loaded
            self.broadcaster.replace(loaded.timeline, airing)
            self.broadcaster.tell_all(Status(self.status.store, lost=True))
        while not self._show():
            await asyncio.sleep(0)
        if self.store_away:
            with suppress(StoreAwayError):
                await self.store.ping(self.id)
                self._note_store(away=False)

    def _show(self, *, air: bool = True) -> bool:
        """Says whether all that was due has aired. Airing needs the whole log, undos and all."""
        aired = self.broadcaster.airing.air(self.clock(), SLICE if air else 0)
        self.broadcaster.show()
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
            self.broadcaster.tell_all(self.status)

    @property
    def status(self) -> Status:
        return Status("away" if self.store_away else "up")
