"""Sends a timeline to those who follow it. Each frame is built once for all who see the same."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.wire.messages import CloseCode, Snapshot, Update
from getaway_events.wire.panels import Panels
from getaway_events.wire.shape import Role
from getaway_projections.journal.pages import page
from getaway_projections.journal.telling import Told, tell
from getaway_projections.roster import Roster
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.menu import Menu
from getaway_server.access import Badge
from getaway_server.outlet import Outlet, framed, write_all
from getaway_server.screen import Screen, Shared

_LONGEST_UPDATE: Final = 100  # commits; past this a snapshot is less work

News = list[Told] | None  # the lines since the last showing; None calls for a snapshot


class Feed:
    """The sockets of one viewer: all of the GMs', one seat's, or all of the spectators'."""

    def __init__(self, timeline: Timeline, viewer: Viewer, menu: Menu) -> None:
        self.outlets: dict[Outlet, Badge] = {}
        self.reset(timeline, viewer, menu)

    def reset(self, timeline: Timeline, viewer: Viewer, menu: Menu) -> None:
        self.screen = Screen(timeline, viewer)
        self._timeline, self._moment = timeline, timeline.head
        self._snapshot: bytes | None = None
        self.screen.show(self._moment, menu)

    def snapshot(self, seat_token: str | None = None) -> bytes:
        if self._snapshot is None or seat_token:
            last = page(self._timeline, self.screen.viewer, self._moment)
            message = Snapshot(
                seq=self._moment.seq,
                panels=self.screen.panels,
                journal=last.journal,
                earlier=last.earlier,
                seat_token=seat_token,
            )
            if seat_token:
                return framed(message)
            self._snapshot = framed(message)
        return self._snapshot

    def follow(
        self, timeline: Timeline, viewer: Viewer, menu: Menu, shared: Shared, news: News
    ) -> None:
        """Somebody for whom nothing has changed is sent nothing: a frame would itself be news."""
        if news is None or viewer != self.screen.viewer:
            self.reset(timeline, viewer, menu)
            self.write(self.snapshot())
            return
        self._timeline, self._moment, self._snapshot = timeline, timeline.head, None
        changed = self.screen.show(self._moment, menu, shared)
        lines = tuple([told.line for told in news if told.reaches(viewer)])
        if "rewind" in [line.kind for line in lines]:
            self.write(self.snapshot())
        elif changed or lines:
            update = Update(seq=self._moment.seq, panels=changed or Panels(), journal=lines)
            self.write(framed(update))

    def write(self, frame: bytes) -> None:
        write_all(self.outlets, frame)


class Stage:
    def __init__(self) -> None:
        self._feeds: dict[tuple[Role, str | None], Feed] = {}
        self._seq = 0
        self.sealed = False  # the secrets are closed, even if a late timeline has them released

    def __bool__(self) -> bool:
        return bool(self._feeds)

    def feeds(self) -> Iterator[Feed]:
        return iter(self._feeds.values())

    def join(self, outlet: Outlet, badge: Badge, timeline: Timeline, menu: Menu) -> Feed:
        """The stage must have been shown `timeline` as it is now, unless it is empty."""
        key, self._seq = (badge.role, badge.seat), timeline.head.seq
        if key not in self._feeds:
            self._feeds[key] = Feed(timeline, self._viewer(timeline, *key), menu)
        self._feeds[key].outlets[outlet] = badge
        return self._feeds[key]

    def leave(self, outlet: Outlet, badge: Badge) -> None:
        key = (badge.role, badge.seat)
        if feed := self._feeds.get(key):
            feed.outlets.pop(outlet, None)
            if not feed.outlets:
                del self._feeds[key]

    def news(self, timeline: Timeline) -> News:
        seqs = range(self._seq + 1, timeline.head.seq + 1)
        if len(seqs) > _LONGEST_UPDATE:
            return None
        return [told for seq in seqs for told in tell(timeline, timeline[seq])]

    def is_behind(self, timeline: Timeline) -> bool:
        return bool(self._feeds) and self._seq != timeline.head.seq

    def show(self, timeline: Timeline, menu: Menu, shared: Shared, news: News) -> None:
        self._seq = timeline.head.seq
        for key, feed in self._feeds.items():
            feed.follow(timeline, self._viewer(timeline, *key), menu, shared, news)

    def _viewer(self, timeline: Timeline, role: Role, seat: str | None) -> Viewer:
        viewer = Viewer.at(timeline.head.roster, role, seat)
        return replace(viewer, released=False) if self.sealed else viewer

    def turn_out_revoked(self, roster: Roster, spared: set[Outlet]) -> None:
        worn = [pair for feed in self._feeds.values() for pair in feed.outlets.items()]
        for outlet, badge in worn:
            if not badge.holds(roster) and outlet not in spared:
                self.leave(outlet, badge)
                outlet.hang_up(CloseCode.WRONG_TOKEN, "The GM has withdrawn this link or seat.")
