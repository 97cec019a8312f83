"""Handles an encounter's commands, one at a time. `Room._handle` is the path of every command.

The store is the only coordinator: a room appends at the head that it knows, and if another node
was quicker, it catches up and decides again.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from getaway_events.commit import Event
from getaway_events.log import GLANCE, Store, StoreAwayError
from getaway_events.wire.commands import Hello, TableCommand
from getaway_events.wire.messages import Status
from getaway_projections.airing import Airing
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.decide import decide
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.engine.randomness import Randomness
from getaway_rules.steps import RefusedError
from getaway_server import metrics
from getaway_server.access import tokens
from getaway_server.access.policy import AskForSeat, Command, TakeSeat, authorise
from getaway_server.access.rate_limits import RateLimits
from getaway_server.access.tokens import Identity
from getaway_server.access.visibility import Visibility
from getaway_server.broadcast.broadcaster import Broadcaster
from getaway_server.log_setup import log_store_failure
from getaway_server.room.log import SLICE, EncounterLog, LostTailError, load, load_secret
from getaway_server.room.presence import PresenceReporter
from getaway_server.room.seat_requests import ask_for_seat
from getaway_server.room.seating import take_seat
from getaway_server.room.table_commands import decide_table_command
from getaway_server.scheduling import Throttle, free_in_slices_when_unused, run_in_slices
from getaway_server.views.offers import CurrentOffers

Clock = Callable[[], float]

_logger = logging.getLogger(__name__)


class Room:
    """One encounter in this node's memory: its log, its offers and its sockets."""

    def __init__(
        self,
        store: Store,
        encounter: str,
        secret: str,
        log: EncounterLog,
        randomness: Randomness,
        clock: Clock,
    ) -> None:
        self.id = encounter
        self.store = store
        self.randomness = randomness
        self.clock = clock
        # The delay is timed by a clock that nobody can set. An injected clock stands for both.
        self._steady = time.monotonic if clock is time.time else clock
        self._secret = secret
        self._log = log
        self._offers = CurrentOffers()
        self.visibility = Visibility(log.timeline)
        self.broadcaster = Broadcaster(self.visibility, self._offers)
        self.presence = PresenceReporter(store, encounter)
        self.rate_limits = RateLimits()
        self.throttle = Throttle()  # spaces out this room's HTTP requests
        self.long_jobs = asyncio.Lock()  # its long jobs queue here for each of their slices
        self.store_away = False
        self.listeners: list[Callable[[], None]] = []  # called after each broadcast
        self.values_changed = asyncio.Event()  # set when a request to this node stores a value
        self.users = 0  # sockets, requests and tasks; a room with none is unloaded after a while
        self._lock = asyncio.Lock()  # held while a command or a refresh is under way
        self._store_reads = 0
        self._failures = 0  # how often the store has failed

    @classmethod
    async def open(cls, store: Store, encounter: str, randomness: Randomness, clock: Clock) -> Self:
        """Load an encounter from the store, and air all that is due to its spectators."""
        secret = await load_secret(store, encounter)
        room = cls(store, encounter, secret, await load(store, encounter), randomness, clock)
        await room._prepare(room.visibility)
        return room

    @property
    def timeline(self) -> Timeline:
        return self._log.timeline

    @property
    def head(self) -> Moment:
        return self._log.timeline.head

    @property
    def airing(self) -> Airing:
        return self.visibility.airing

    @property
    def offers(self) -> OfferIndex:
        return self._offers.at(self.head)

    @property
    def status(self) -> Status:
        return Status("away" if self.store_away else "up")

    @property
    def busy(self) -> bool:
        """Whether a command or refresh is under way, which will notice if this node is behind."""
        return self._lock.locked()

    def token(self, identity: Identity) -> str:
        return tokens.token(self._secret, identity)

    def request_id(self, seat: str, key: str) -> str:
        return tokens.request_id(self._secret, seat, key)

    def recognise(self, token: str) -> Identity | None:
        return tokens.recognise(self._secret, self.head.roster, token)

    def recognise_hello(self, hello: Hello) -> Identity | None:
        roster = self.head.roster
        return tokens.recognise_socket(self._secret, roster, hello.token, hello.recovery_key)

    def renewed_token(self, identity: Identity) -> str | None:
        """Return the link's new token if this socket's client replaced the one that it holds."""
        current = tokens.link_identity(roster := self.head.roster, identity.link)
        replaced = not identity.seat and identity.stamp != current.stamp
        return self.token(current) if replaced and identity.is_valid(roster) else None

    def numbers(self, identity: Identity) -> Numbers:
        """Return the numbers by which somebody knows this room's commits."""
        return self.visibility.perspective(identity.role).numbers(identity.role, identity.seat)

    def seq_of(self, sender: Identity, command_id: str) -> int | None:
        """Return the seq at which a command is stored, or None if this node knows of none."""
        return self._log.seq_of(sender.name, command_id)

    async def submit(self, sender: Identity, command: Command) -> int:
        """Handle a command unless it is already stored, and return the seq of its last commit.

        Raises `RefusedError`, or `StoreAwayError` if it is unknown whether the command was stored.
        """
        failures = self._failures
        async with self._lock:
            self._fail_if_store_failed_since(failures)
            try:
                while (seq := self.seq_of(sender, command.id)) is None:
                    await self._handle(sender, command)
            except StoreAwayError as failure:
                self._note_failure(failure)
                raise
            return seq

    async def _handle(self, sender: Identity, command: Command) -> None:
        """Authorise, decide, append and broadcast, or else catch up so that `submit` can retry."""
        offers = self.offers
        try:
            authorise(sender, command, self.numbers(sender), offers)
            events = await self._decide(sender, command, offers)
            drafts = self._log.draft(sender.name, command.id, self.clock(), events)
        except RefusedError:
            if await self._catch_up():  # the sender may have seen commits that this node had not
                return
            raise
        # List the next offers before storing: if that raises, the game is not left without moves.
        _ = self._offers.at(drafts[-1].moment).plays
        if await self._log.append(drafts):
            self._set_store_away(away=False)
            self._broadcast()
        else:
            metrics.CONFLICTS.inc()
            if not await self._catch_up():
                raise StoreAwayError("the store refused a commit, and has no other in its place")

    async def _decide(
        self, sender: Identity, command: Command, offers: OfferIndex
    ) -> Sequence[Sequence[Event]]:
        """Return the events of each commit that a command makes."""
        if isinstance(command, TakeSeat):
            return [take_seat(self.head.roster, command.name, self.broadcaster.presence().seats)]
        if isinstance(command, AskForSeat):
            return [[ask_for_seat(self.head.roster, command)]]
        if isinstance(command, TableCommand):
            return [decide_table_command(self.timeline, sender, command, self.randomness)]
        return await run_in_slices(decide(self.timeline, offers, command, self.randomness))

    def _broadcast(self, *, air: bool = True) -> bool:
        """Update every socket, and return whether all that is due to spectators has aired.

        `air` is False while the log is only partly read, since a later undo can cancel an airing.
        """
        aired = self.airing.air(self.clock(), SLICE if air else 0, self._steady())
        self.visibility.count()
        self.broadcaster.broadcast()
        for listener in self.listeners:
            listener()
        return aired

    async def refresh(self) -> None:
        """Catch up with the store. Callers who wait at the same time share one read."""
        reads, failures = self._store_reads, self._failures
        async with self._lock:
            self._fail_if_store_failed_since(failures)
            if self._store_reads <= reads:
                try:
                    await self._catch_up()
                except StoreAwayError as failure:
                    self._note_failure(failure)
                    raise

    async def probe(self) -> None:
        """Tell the table if the store would refuse a write. Reads alone miss a full store."""
        try:
            await self.store.ping(self.id)
        except StoreAwayError as failure:
            self._note_failure(failure)

    def release(self) -> None:
        """Arrange for the timelines in memory to be freed in slices, once nobody reads them."""
        for timeline in {self.timeline, self.airing.timeline}:
            free_in_slices_when_unused(timeline)

    async def _catch_up(self) -> bool:
        """Read and broadcast the commits of other nodes, and return whether the head has moved."""
        head = self.head
        self._store_reads += 1
        try:
            more = await self._log.read_more(GLANCE)
            while more:
                self._broadcast(air=False)
                more = await self._log.read_more()
        except LostTailError:
            await self._reload()
        while not self._broadcast():
            await asyncio.sleep(0)
        if self.store_away:
            with suppress(StoreAwayError):
                await self.store.ping(self.id)
                self._set_store_away(away=False)
        return self.head is not head

    async def _reload(self) -> None:
        """Load the log from its start, after the store has lost commits that this room showed."""
        metrics.LOST_TAILS.inc()
        _logger.warning("The store has lost commits of encounter %s", self.id)
        log = await load(self.store, self.id)
        visibility = Visibility(log.timeline)
        await self._prepare(visibility)
        self.release()
        self._log, self.visibility = log, visibility
        self.broadcaster.restart(visibility)
        self.broadcaster.send_to_all(Status(self.status.store, lost=True))

    async def _prepare(self, visibility: Visibility) -> None:
        """Air all that is due of a log that has just been loaded, and number its commits."""
        while not visibility.airing.air(self.clock(), SLICE, self._steady()):
            await asyncio.sleep(0)
        while not visibility.count(SLICE):
            await asyncio.sleep(0)

    def _fail_if_store_failed_since(self, failures: int) -> None:
        """Fail a caller who queued behind a failure, so that each need not wait for a time-out."""
        if self._failures > failures:
            raise StoreAwayError("the store did not answer")

    def _note_failure(self, failure: StoreAwayError) -> None:
        self._failures += 1
        log_store_failure(failure)
        self._set_store_away(away=True)

    def _set_store_away(self, *, away: bool) -> None:
        if away != self.store_away:
            self.store_away = away
            self.broadcaster.send_to_all(self.status)
