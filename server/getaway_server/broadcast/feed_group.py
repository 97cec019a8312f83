"""Groups the feeds that follow one timeline: the live one, or the spectators' delayed one."""

from getaway_events.wire.shape import Role
from getaway_projections.timeline import Timeline
from getaway_server.access.visibility import Perspective
from getaway_server.broadcast.feed import Feed, FrameBuilder
from getaway_server.broadcast.subscriber import Subscriber


class FeedGroup:
    """Holds a feed for each viewer, and the seq that all of them were last sent."""

    def __init__(self) -> None:
        self.feeds: dict[tuple[Role, str | None], Feed] = {}
        self._seq = 0

    def add(self, subscriber: Subscriber, perspective: Perspective, builder: FrameBuilder) -> Feed:
        """Add a socket to its viewer's feed. Any other feeds must be at the builder's moment."""
        key, self._seq = (subscriber.identity.role, subscriber.identity.seat), builder.moment.seq
        if key not in self.feeds:
            viewer = perspective.viewer(*key, builder.moment)
            self.feeds[key] = Feed(builder, viewer, perspective.numbers(*key))
        self.feeds[key].writers[subscriber.writer] = subscriber
        return self.feeds[key]

    def remove(self, subscriber: Subscriber) -> None:
        key = subscriber.identity.role, subscriber.identity.seat
        if feed := self.feeds.get(key):
            feed.writers.pop(subscriber.writer, None)
            if not feed.writers:
                del self.feeds[key]

    def is_behind(self, timeline: Timeline) -> bool:
        return self._seq != timeline.head.seq

    def update(self, perspective: Perspective, builder: FrameBuilder, *, snapshots: bool) -> None:
        """Bring every feed up to the builder's moment."""
        since, self._seq = None if snapshots else self._seq, builder.moment.seq
        for key, feed in self.feeds.items():
            viewer = perspective.viewer(*key, builder.moment)
            feed.update(builder, viewer, perspective.numbers(*key), since)
