"""Everybody who is connected to a room: the table, live, and the spectators behind their delay."""

from collections import Counter
from collections.abc import Iterator

from getaway_events.wire.messages import Presence, ServerMessage
from getaway_events.wire.shape import Role
from getaway_projections.airing import Airing
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.engine.offers import OfferIndex
from getaway_server.access.tokens import Identity
from getaway_server.broadcast.feed import Feed, FrameBuilder
from getaway_server.broadcast.feed_group import FeedGroup, Heirs
from getaway_server.transport.ws_writer import WebSocketWriter, framed


class Broadcaster:
    def __init__(self, timeline: Timeline) -> None:
        self._table, self._gallery = FeedGroup(), FeedGroup()
        self.heirs: Heirs = {}
        self._closed: tuple[int, str] | None = None
        self._take_up(timeline, Airing(timeline))

    def _take_up(self, timeline: Timeline, airing: Airing) -> None:
        self._live = timeline
        self.airing = airing
        self._roster = timeline.head.roster
        self._gallery.sealed = not self._roster.secrets_released
        self._menus = [OfferIndex(timeline.head)]

    def offers(self, moment: Moment) -> OfferIndex:
        """Kept for the table's moment and the gallery's, since a offers caches its offers."""
        for offers in self._menus:
            if offers.stands_at(moment):
                return offers
        self._menus = [OfferIndex(moment, self._menus[0]), self._menus[0]]
        return self._menus[0]

    def timeline(self, identity: Identity) -> Timeline:
        return self.airing.timeline if identity.role == "spectator" else self._live

    def join(
        self, writer: WebSocketWriter, identity: Identity, seat_token: str | None = None
    ) -> bytes:
        """Gives the snapshot that the socket's updates will go on from."""
        if self._closed:  # while this one was being let in
            writer.hang_up(*self._closed)
        builder = self._showing(self.timeline(identity))
        return self._stage(identity).join(writer, identity, builder).snapshot(builder, seat_token)

    def leave(self, writer: WebSocketWriter, identity: Identity) -> None:
        self._stage(identity).leave(writer, identity)
        self.heirs.pop(writer, None)

    def show(self, *, afresh: bool = False) -> None:
        """Bring every socket up to date with its timeline."""
        roster, was = self._live.head.roster, self._roster
        self._roster = roster
        if afresh or roster.seats is not was.seats or roster.replaced is not was.replaced:
            self._table.turn_out_revoked(roster, self.heirs)
            self._gallery.turn_out_revoked(roster, self.heirs)
        self._gallery.sealed = not roster.secrets_released
        closed = was.secrets_released and not roster.secrets_released
        builder = None
        for stage, timeline in ((self._table, self._live), (self._gallery, self.airing.timeline)):
            if stage.is_behind(timeline) or ((afresh or closed) and stage):
                if builder is None or builder.timeline is not timeline:
                    builder = self._showing(timeline)
                stage.show(builder, afresh=afresh)

    def replace(self, timeline: Timeline, airing: Airing) -> None:
        """The log has been loaded anew, so nothing that anybody holds can be trusted."""
        self._take_up(timeline, airing)
        self.show(afresh=True)

    def tell_all(self, message: ServerMessage) -> None:
        frame = framed(message)
        for feed in self._feeds():
            feed.write(frame)

    def close(self, code: int, reason: str) -> None:
        self._closed = self._closed or (code, reason)
        for feed in self._feeds():
            for writer in feed.writers:
                writer.hang_up(code, reason)

    def presence(self) -> Presence:
        counts = {
            (f.screen.viewer.role, f.screen.viewer.seat): len(f.writers) for f in self._feeds()
        }
        return Presence(
            seats=tuple(sorted(seat for _, seat in counts if seat)),
            gms=counts.get(("gm", None), 0),
            spectators=counts.get(("spectator", None), 0),
        )

    def sockets(self) -> Counter[Role]:
        counts = Counter[Role]()
        for feed in self._feeds():
            counts[feed.screen.viewer.role] += len(feed.writers)
        return counts

    def _showing(self, timeline: Timeline) -> FrameBuilder:
        return FrameBuilder(timeline, self.offers(timeline.head))

    def _feeds(self) -> Iterator[Feed]:
        yield from self._table.feeds()
        yield from self._gallery.feeds()

    def _stage(self, identity: Identity) -> FeedGroup:
        return self._gallery if identity.role == "spectator" else self._table
