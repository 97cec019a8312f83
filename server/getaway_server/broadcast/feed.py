"""Builds one viewer's frames, and writes each of them to all of that viewer's sockets."""

from collections import defaultdict
from itertools import takewhile
from typing import Final

import msgspec
from msgspec.structs import replace

from getaway_events.wire.messages import Snapshot, Update
from getaway_events.wire.offers import OfferRow
from getaway_events.wire.panels import Panels
from getaway_projections.journal.pages import last_page
from getaway_projections.journal.telling import JournalEntry, tell
from getaway_projections.memo import Memo
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.offers import OfferIndex
from getaway_server.broadcast.subscriber import Subscriber
from getaway_server.transport.ws_writer import WebSocketWriter, framed, write_all
from getaway_server.views.screen import Screen, SharedPanels

_LONGEST_UPDATE: Final = 100  # commits that the viewer noticed; for more, a snapshot is less work


class FrameBuilder:
    """Does the work that all feeds share for the head of a timeline. It lasts one broadcast."""

    def __init__(self, timeline: Timeline, offers: OfferIndex) -> None:
        self.timeline, self.moment, self.offers = timeline, timeline.head, offers
        self.shared = SharedPanels(self.moment.game)
        self._entries: dict[int, list[JournalEntry]] = {}
        self._frame: Memo[bytes] = Memo()

    def entries(self, timeline: Timeline, moment: Moment) -> list[JournalEntry]:
        """Return the journal entries of a commit, for all audiences."""
        if (seq := moment.seq) not in self._entries:
            self._entries[seq] = tell(timeline, moment)
        return self._entries[seq]

    def framed(self, update: Update) -> bytes:
        """Encode an update. Viewers who have no offers mostly get equal ones, and share a frame."""
        return self._frame.get((update,), framed, update)


class Feed:
    """The sockets of one viewer: all of the GMs', one seat's, or all of the spectators'."""

    def __init__(self, builder: FrameBuilder, viewer: Viewer, numbers: Numbers) -> None:
        self.writers: dict[WebSocketWriter, Subscriber] = {}
        self._tools_json = Memo[msgspec.Raw]()
        self._row_json = defaultdict[str, Memo[bytes]](Memo)  # by the tool's id
        self._numbers = numbers
        self._reset(builder, viewer)

    def _reset(self, builder: FrameBuilder, viewer: Viewer) -> None:
        self.screen = Screen(builder.timeline, viewer)
        self.screen.show(builder.moment, builder.offers, builder.shared)
        self._snapshot: bytes | None = None

    def snapshot(self, builder: FrameBuilder, seat_token: str | None = None) -> bytes:
        """Return the whole screen as a frame. `builder` must be at the feed's latest moment."""
        if self._snapshot is None or seat_token:
            last = last_page(self._numbers, self.screen.viewer, builder.moment, builder.entries)
            message = Snapshot(
                seq=self._numbers.number(builder.moment.seq),
                panels=self.screen.panels,
                journal=last.journal,
                earlier=last.earlier,
                seat_token=seat_token,
            )
            if seat_token:
                return framed(message)
            self._snapshot = framed(message)
        return self._snapshot

    def update(
        self, builder: FrameBuilder, viewer: Viewer, numbers: Numbers, since: int | None
    ) -> None:
        """Send the changed panels and the lines after the seq `since`, or a snapshot for None.

        A viewer for whom nothing has changed is sent nothing, since a frame would betray a secret
        move.
        """
        self._numbers, timeline, head = numbers, builder.timeline, builder.moment.seq
        noticed = () if since is None else numbers.noticed(since, head)
        if since is None or len(noticed) > _LONGEST_UPDATE or viewer != self.screen.viewer:
            self._reset(builder, viewer)
            self.write(self.snapshot(builder))
            return
        self._snapshot = None
        changed = self.screen.show(builder.moment, builder.offers, builder.shared)
        entries = [entry for seq in noticed for entry in builder.entries(timeline, timeline[seq])]
        lines = numbers.renumber([entry.line for entry in entries if entry.reaches(viewer)])
        number = numbers.number(head)
        if "rewind" in [line.kind for line in lines]:
            self.write(self.snapshot(builder))
        elif changed and changed.offers:
            panels = replace(changed, offers=self._with_tools_encoded(changed.offers))
            self.write(framed(Update(seq=number, panels=panels, journal=lines)))
        elif changed or lines:
            update = Update(seq=number, panels=changed or Panels(), journal=lines)
            self.write(builder.framed(update))

    def write(self, frame: bytes) -> None:
        write_all(self.writers, frame)

    def _with_tools_encoded(self, rows: tuple[OfferRow, ...]) -> list[OfferRow | msgspec.Raw]:
        """Replace the tools, which come last, by their cached JSON. They are most of the bytes."""
        plays = [*takewhile(lambda row: row.kind != "gm", rows)]
        if not (tools := rows[len(plays) :]):
            return [*plays]
        return [*plays, self._tools_json.get(tools, self._encode_tools, tools)]

    def _encode_tools(self, tools: tuple[OfferRow, ...]) -> msgspec.Raw:
        """Return the rows as items of a JSON array, encoding only those that have changed."""
        encoded = [self._row_json[row.id].get((row,), msgspec.json.encode, row) for row in tools]
        return msgspec.Raw(b",".join(encoded))
