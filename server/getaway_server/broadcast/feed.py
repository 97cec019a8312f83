"""Builds one viewer's frames, and writes each of them to all of that viewer's sockets."""

from collections.abc import Sequence
from typing import Final

from getaway_events.wire.journal import Line
from getaway_events.wire.messages import Snapshot, Update
from getaway_events.wire.panels import Panels
from getaway_projections.journal.pages import backwards, first_changed, last_page
from getaway_projections.numbers import Numbers
from getaway_projections.viewer import Viewer
from getaway_server.broadcast.brief import split_rows
from getaway_server.broadcast.frames import FrameBuilder
from getaway_server.broadcast.subscriber import Subscriber
from getaway_server.transport.ws_writer import WebSocketWriter, framed, write_all
from getaway_server.views.screen import Screen

_LONGEST_UPDATE: Final = 100  # commits that the viewer noticed; for more, a snapshot is less work
_NO_PANELS: Final = Panels()


class Feed:
    """The sockets that get the same frames: those of one viewer, either brief or not."""

    def __init__(
        self, builder: FrameBuilder, viewer: Viewer, numbers: Numbers, *, brief: bool
    ) -> None:
        self.writers: dict[WebSocketWriter, Subscriber] = {}
        self._brief = brief
        self.show_anew(builder, viewer, numbers)

    def show_anew(self, builder: FrameBuilder, viewer: Viewer, numbers: Numbers) -> None:
        """Start again from the builder's moment, and send any sockets a snapshot of it."""
        self.viewer, self._numbers = viewer, numbers
        self._screen = Screen(builder.timeline, viewer, brief=self._brief)
        self._screen.show(builder.moment, builder.offers, builder.shared)
        self._snapshot: bytes | None = None
        if self.writers:
            self.write(self.snapshot(builder))

    def snapshot(self, builder: FrameBuilder, seat_token: str | None = None) -> bytes:
        """Return the whole screen as a frame. `builder` must be at the feed's latest moment."""
        if self._snapshot is None or seat_token:
            last = last_page(self._numbers, self.viewer, builder.moment, builder.entries)
            message = Snapshot(
                seq=self._numbers.number(builder.moment.seq),
                panels=self._screen.panels,
                journal=last.journal,
                earlier=last.earlier,
                seat_token=seat_token,
            )
            if seat_token:
                return framed(message)
            self._snapshot = framed(message)
        return self._snapshot

    def update(self, builder: FrameBuilder, numbers: Numbers, since: int) -> None:
        """Send the changed panels, and the lines after the seq `since`.

        A viewer for whom nothing has changed is sent nothing, since a frame would betray a secret
        move.
        """
        head, was = builder.moment.seq, self._screen.panels
        self._numbers, self._snapshot = numbers, None
        if len(noticed := numbers.noticed(since, head)) > _LONGEST_UPDATE:
            self.show_anew(builder, self.viewer, numbers)
            return
        changed = self._screen.show(builder.moment, builder.offers, builder.shared)
        if (lines := self._lines(builder, noticed, since)) is None:
            self.write(self.snapshot(builder))
        elif changed or lines:
            panels, rows = changed or _NO_PANELS, None
            if changed and self._brief:
                panels, rows = split_rows(was, changed)
            update = Update(seq=numbers.number(head), panels=panels, journal=lines, rows=rows)
            self.write(builder.framed(update))

    def write(self, frame: bytes) -> None:
        write_all(self.writers, frame)

    def _lines(
        self, builder: FrameBuilder, noticed: Sequence[int], since: int
    ) -> tuple[Line, ...] | None:
        """Return an update's lines, or None if it takes a snapshot to show a rewind."""
        numbers, viewer = self._numbers, self.viewer
        timeline, teller = builder.timeline, builder.entries
        lines = [
            entry.line
            for seq in noticed
            for entry in teller(timeline, timeline[seq])
            if entry.reaches(viewer)
        ]
        if builder.moment.last_rewind <= since or all(line.kind != "rewind" for line in lines):
            return builder.renumbered(numbers, lines)
        if not self._brief:
            return None
        first = first_changed(numbers, viewer, timeline[since], builder.moment, teller)
        if numbers.last - first > _LONGEST_UPDATE:
            return None
        commits = [*backwards(numbers, viewer, builder.moment, teller=teller, since=first)]
        return tuple([line for read in reversed(commits) for line in read])
