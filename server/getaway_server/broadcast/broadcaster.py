"""Keeps every socket of a room up to date: the table live, and the spectators after their delay."""

from collections import Counter
from collections.abc import Iterator

from getaway_events.wire.messages import CloseCode, Presence, ServerMessage
from getaway_events.wire.shape import Role
from getaway_projections.roster import Roster
from getaway_projections.timeline import Timeline
from getaway_server.access.policy import REVOKED
from getaway_server.access.visibility import Visibility
from getaway_server.broadcast.feed import Feed
from getaway_server.broadcast.feed_group import FeedGroup
from getaway_server.broadcast.frames import FrameBuilder
from getaway_server.broadcast.subscriber import Subscriber
from getaway_server.transport.ws_writer import framed
from getaway_server.views.offers import CurrentOffers
from getaway_server.views.screen import SharedPanels


class Broadcaster:
    """Holds a room's sockets. It reads the timelines and offers that the room gives it."""

    def __init__(self, visibility: Visibility, offers: CurrentOffers) -> None:
        self._visibility, self._offers = visibility, offers
        self._roster = visibility.live.head.roster  # as of the last broadcast
        self._table, self._spectators = FeedGroup(), FeedGroup()
        self._shared = SharedPanels(visibility.live.head.game)  # of the game that was last shown
        self._closed: tuple[int, str] | None = None

    def subscribe(self, subscriber: Subscriber, seat_token: str | None = None) -> None:
        """Send a socket its snapshot, and from then on every update."""
        if self._closed:  # the room closed during this socket's handshake
            subscriber.writer.hang_up(*self._closed)
        role = subscriber.identity.role
        perspective = self._visibility.perspective(role)
        builder = self._builder(perspective.timeline)
        feed = self._group(role).add(subscriber, perspective, builder)
        subscriber.writer.write(feed.snapshot(builder, seat_token))

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._group(subscriber.identity.role).remove(subscriber)

    def broadcast(self, *, snapshots: bool = False) -> None:
        """Close the sockets whose access has ended, and send the others what has changed."""
        was, roster = self._roster, self._visibility.live.head.roster
        self._roster = roster
        if snapshots or (roster.seats, roster.replaced) != (was.seats, was.replaced):
            self._close_revoked(roster)
        # Delayed spectators lose released secrets at once, though their timeline has not moved.
        urgent = snapshots or (was.secrets_released and not roster.secrets_released)
        builder = None
        for role in ("player", "spectator"):
            if not (group := self._group(role)).feeds:
                continue
            perspective = self._visibility.perspective(role)
            if urgent or group.is_behind(perspective.timeline):
                if builder is None or builder.timeline is not perspective.timeline:
                    builder = self._builder(perspective.timeline)
                group.update(perspective, builder, snapshots=snapshots)

    def restart(self, visibility: Visibility) -> None:
        """Switch to a log that has been loaded again, and send everybody a snapshot of it."""
        self._visibility = visibility
        self.broadcast(snapshots=True)

    def send_to_all(self, message: ServerMessage) -> None:
        frame = framed(message)
        for feed in self._feeds():
            feed.write(frame)

    def close(self, code: int, reason: str) -> None:
        """Close every socket, and any that subscribes later."""
        self._closed = self._closed or (code, reason)
        for feed in self._feeds():
            for writer in feed.writers:
                writer.hang_up(code, reason)

    def presence(self) -> Presence:
        """Return who is connected to this node."""
        table, spectators = self._table.feeds.values(), self._spectators.feeds.values()
        return Presence(
            seats=tuple(sorted({feed.viewer.seat for feed in table if feed.viewer.seat})),
            gms=sum(len(feed.writers) for feed in table if feed.viewer.role == "gm"),
            spectators=sum(len(feed.writers) for feed in spectators),
        )

    def sockets(self) -> Counter[Role]:
        counts = Counter[Role]()
        for feed in self._feeds():
            counts[feed.viewer.role] += len(feed.writers)
        return counts

    def _close_revoked(self, roster: Roster) -> None:
        for subscriber in [each for feed in self._feeds() for each in feed.writers.values()]:
            if not subscriber.identity.is_valid(roster):
                self.unsubscribe(subscriber)
                subscriber.writer.hang_up(CloseCode.WRONG_TOKEN, REVOKED)

    def _builder(self, timeline: Timeline) -> FrameBuilder:
        delayed = timeline is not self._visibility.live
        if self._shared.game is not (game := timeline.head.game):
            self._shared = SharedPanels(game, self._shared)
        return FrameBuilder(timeline, self._offers.at(timeline.head, delayed=delayed), self._shared)

    def _feeds(self) -> Iterator[Feed]:
        yield from self._table.feeds.values()
        yield from self._spectators.feeds.values()

    def _group(self, role: Role) -> FeedGroup:
        return self._spectators if role == "spectator" else self._table
