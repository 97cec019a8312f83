"""Those who follow one timeline, in a feed for each viewer."""

from collections.abc import Callable, Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.wire.messages import CloseCode
from getaway_events.wire.shape import Role
from getaway_projections.roster import Roster
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import Viewer
from getaway_server.access.tokens import Identity
from getaway_server.broadcast.feed import Feed, FrameBuilder, News
from getaway_server.transport.ws_writer import WebSocketWriter

_LONGEST_UPDATE: Final = 100  # commits; past this a snapshot is less work

# Sockets that have asked to replace their own link, each with the way to the identity that it has now.
Heirs = dict[WebSocketWriter, Callable[[], Identity]]


class FeedGroup:
    def __init__(self) -> None:
        self._feeds: dict[tuple[Role, str | None], Feed] = {}
        self._seq = 0
        self.sealed = False  # the secrets are closed, even if a late timeline has them released

    def __bool__(self) -> bool:
        return bool(self._feeds)

    def feeds(self) -> Iterator[Feed]:
        return iter(self._feeds.values())

    def join(self, writer: WebSocketWriter, identity: Identity, builder: FrameBuilder) -> Feed:
        """The stage must have been shown the same moment, unless it is empty."""
        key, self._seq = (identity.role, identity.seat), builder.moment.seq
        if key not in self._feeds:
            self._feeds[key] = Feed(builder, self._viewer(builder.moment.roster, *key))
        self._feeds[key].writers[writer] = identity
        return self._feeds[key]

    def leave(self, writer: WebSocketWriter, identity: Identity) -> None:
        key = (identity.role, identity.seat)
        if feed := self._feeds.get(key):
            feed.writers.pop(writer, None)
            if not feed.writers:
                del self._feeds[key]

    def is_behind(self, timeline: Timeline) -> bool:
        return bool(self._feeds) and self._seq != timeline.head.seq

    def show(self, builder: FrameBuilder, *, afresh: bool) -> None:
        news, roster = None if afresh else self._news(builder), builder.moment.roster
        self._seq = builder.moment.seq
        for (role, seat), feed in self._feeds.items():
            feed.follow(builder, self._viewer(roster, role, seat), news)

    def _news(self, builder: FrameBuilder) -> News:
        timeline, seqs = builder.timeline, range(self._seq + 1, builder.moment.seq + 1)
        if len(seqs) > _LONGEST_UPDATE:
            return None
        return [told for seq in seqs for told in builder.tell(timeline, timeline[seq])]

    def _viewer(self, roster: Roster, role: Role, seat: str | None) -> Viewer:
        viewer = Viewer.at(roster, role, seat)
        return replace(viewer, released=False) if viewer.released and self.sealed else viewer

    def turn_out_revoked(self, roster: Roster, heirs: Heirs) -> None:
        worn = [(feed, *pair) for feed in self._feeds.values() for pair in feed.writers.items()]
        for feed, writer, identity in worn:
            if writer in heirs:
                identity = feed.writers[writer] = heirs[writer]()
            if not identity.is_valid(roster):
                self.leave(writer, identity)
                writer.hang_up(CloseCode.WRONG_TOKEN, "The GM has withdrawn this link or seat.")
