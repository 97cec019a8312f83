"""Those who follow one timeline, in a feed for each viewer."""

from collections.abc import Callable, Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.wire.messages import CloseCode
from getaway_events.wire.shape import Role
from getaway_projections.roster import Roster
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import Viewer
from getaway_server.access import Badge
from getaway_server.outlet import Outlet
from getaway_server.room.feed import Feed, News, Showing

_LONGEST_UPDATE: Final = 100  # commits; past this a snapshot is less work

# Sockets that have asked to replace their own link, each with the way to the badge that it has now.
Heirs = dict[Outlet, Callable[[], Badge]]


class Stage:
    def __init__(self) -> None:
        self._feeds: dict[tuple[Role, str | None], Feed] = {}
        self._seq = 0
        self.sealed = False  # the secrets are closed, even if a late timeline has them released

    def __bool__(self) -> bool:
        return bool(self._feeds)

    def feeds(self) -> Iterator[Feed]:
        return iter(self._feeds.values())

    def join(self, outlet: Outlet, badge: Badge, showing: Showing) -> Feed:
        """The stage must have been shown the same moment, unless it is empty."""
        key, self._seq = (badge.role, badge.seat), showing.moment.seq
        if key not in self._feeds:
            self._feeds[key] = Feed(showing, self._viewer(showing.moment.roster, *key))
        self._feeds[key].outlets[outlet] = badge
        return self._feeds[key]

    def leave(self, outlet: Outlet, badge: Badge) -> None:
        key = (badge.role, badge.seat)
        if feed := self._feeds.get(key):
            feed.outlets.pop(outlet, None)
            if not feed.outlets:
                del self._feeds[key]

    def is_behind(self, timeline: Timeline) -> bool:
        return bool(self._feeds) and self._seq != timeline.head.seq

    def show(self, showing: Showing, *, afresh: bool) -> None:
        news, roster = None if afresh else self._news(showing), showing.moment.roster
        self._seq = showing.moment.seq
        for (role, seat), feed in self._feeds.items():
            feed.follow(showing, self._viewer(roster, role, seat), news)

    def _news(self, showing: Showing) -> News:
        timeline, seqs = showing.timeline, range(self._seq + 1, showing.moment.seq + 1)
        if len(seqs) > _LONGEST_UPDATE:
            return None
        return [told for seq in seqs for told in showing.tell(timeline, timeline[seq])]

    def _viewer(self, roster: Roster, role: Role, seat: str | None) -> Viewer:
        viewer = Viewer.at(roster, role, seat)
        return replace(viewer, released=False) if viewer.released and self.sealed else viewer

    def turn_out_revoked(self, roster: Roster, heirs: Heirs) -> None:
        worn = [(feed, *pair) for feed in self._feeds.values() for pair in feed.outlets.items()]
        for feed, outlet, badge in worn:
            if outlet in heirs:
                badge = feed.outlets[outlet] = heirs[outlet]()
            if not badge.holds(roster):
                self.leave(outlet, badge)
                outlet.hang_up(CloseCode.WRONG_TOKEN, "The GM has withdrawn this link or seat.")
