"""Groups the feeds that follow one timeline: the live one, or the spectators' delayed one."""

from getaway_events.wire.shape import Role
from getaway_projections.memo import Memo
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_server.access.visibility import Perspective
from getaway_server.broadcast.feed import Feed
from getaway_server.broadcast.frames import FrameBuilder
from getaway_server.broadcast.subscriber import Subscriber

_Key = tuple[Role, str | None, bool]  # with the seat, and whether the frames are brief


class FeedGroup:
    """Holds a feed for each viewer, and the seq that all of them were last sent."""

    def __init__(self) -> None:
        self.feeds: dict[_Key, Feed] = {}
        self._seq = 0
        self._viewers = Memo[list[tuple[Viewer, Numbers]]]()

    def add(self, subscriber: Subscriber, perspective: Perspective, builder: FrameBuilder) -> Feed:
        """Add a socket to its viewer's feed. Any other feeds must be at the builder's moment."""
        key, self._seq = _key(subscriber), builder.moment.seq
        if key not in self.feeds:
            viewer, numbers = _viewer(key, perspective, builder.moment)
            self.feeds[key] = Feed(builder, viewer, numbers, brief=subscriber.brief)
        self.feeds[key].writers[subscriber.writer] = subscriber
        return self.feeds[key]

    def remove(self, subscriber: Subscriber) -> None:
        if feed := self.feeds.get(key := _key(subscriber)):
            feed.writers.pop(subscriber.writer, None)
            if not feed.writers:
                del self.feeds[key]

    def is_behind(self, timeline: Timeline) -> bool:
        return self._seq != timeline.head.seq

    def update(self, perspective: Perspective, builder: FrameBuilder, *, snapshots: bool) -> None:
        """Bring every feed up to the builder's moment."""
        moment, keys = builder.moment, [*self.feeds]
        since, self._seq = self._seq, moment.seq
        viewers = self._viewers.get(
            (keys, perspective, moment.roster),
            lambda: [_viewer(key, perspective, moment) for key in keys],
        )
        for feed, (viewer, numbers) in zip(self.feeds.values(), viewers, strict=True):
            if snapshots or viewer != feed.viewer:
                feed.show_anew(builder, viewer, numbers)
            else:
                feed.update(builder, numbers, since)


def _key(subscriber: Subscriber) -> _Key:
    return subscriber.identity.role, subscriber.identity.seat, subscriber.brief


def _viewer(key: _Key, perspective: Perspective, moment: Moment) -> tuple[Viewer, Numbers]:
    role, seat, _ = key
    return perspective.viewer(role, seat, moment), perspective.numbers(role, seat)
