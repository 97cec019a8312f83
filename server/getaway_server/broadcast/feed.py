"""One viewer's frames. Whatever several viewers have in common is worked out once."""

import msgspec
from msgspec.structs import replace

from getaway_events.wire.messages import Snapshot, Update
from getaway_events.wire.offers import OfferRow
from getaway_events.wire.panels import Panels
from getaway_projections.journal.pages import last_page
from getaway_projections.journal.telling import JournalEntry, tell
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.offers import OfferIndex
from getaway_server.access.tokens import Identity
from getaway_server.transport.ws_writer import WebSocketWriter, framed, write_all
from getaway_server.views.screen import Screen, SharedPanels

News = list[JournalEntry] | None  # the lines since the last builder; None calls for a snapshot


class FrameBuilder:
    """The head of a timeline, for as long as it takes to show it to everybody."""

    def __init__(self, timeline: Timeline, offers: OfferIndex) -> None:
        self.timeline, self.moment, self.offers = timeline, timeline.head, offers
        self.shared = SharedPanels(offers.game)
        self._told: dict[int, list[JournalEntry]] = {}
        self._last: tuple[Update, bytes] | None = None

    def tell(self, timeline: Timeline, moment: Moment) -> list[JournalEntry]:
        if (seq := moment.seq) not in self._told:
            self._told[seq] = tell(timeline, moment)
        return self._told[seq]

    def framed(self, update: Update) -> bytes:
        """All those who are not up mostly get the very same one."""
        if self._last is None or self._last[0] != update:
            self._last = update, framed(update)
        return self._last[1]


class Feed:
    """The sockets of one viewer: all of the GMs', one seat's, or all of the spectators'."""

    def __init__(self, builder: FrameBuilder, viewer: Viewer) -> None:
        self.writers: dict[WebSocketWriter, Identity] = {}
        # By `id(row)`. The row is held, so that its id is not used again.
        self._rows: dict[int, tuple[OfferRow, msgspec.Raw]] = {}
        self._reset(builder, viewer)

    def _reset(self, builder: FrameBuilder, viewer: Viewer) -> None:
        self.screen = Screen(builder.timeline, viewer)
        self.screen.show(builder.moment, builder.offers, builder.shared)
        self._snapshot: bytes | None = None

    def snapshot(self, builder: FrameBuilder, seat_token: str | None = None) -> bytes:
        """`builder` is of the moment that this feed has last followed."""
        if self._snapshot is None or seat_token:
            last = last_page(builder.timeline, self.screen.viewer, builder.moment, builder.tell)
            message = Snapshot(
                seq=builder.moment.seq,
                panels=self.screen.panels,
                journal=last.journal,
                earlier=last.earlier,
                seat_token=seat_token,
            )
            if seat_token:
                return framed(message)
            self._snapshot = framed(message)
        return self._snapshot

    def follow(self, builder: FrameBuilder, viewer: Viewer, news: News) -> None:
        """Somebody for whom nothing has changed is sent nothing: a frame would itself be news."""
        if news is None or viewer != self.screen.viewer:
            self._reset(builder, viewer)
            self.write(self.snapshot(builder))
            return
        self._snapshot = None
        changed = self.screen.show(builder.moment, builder.offers, builder.shared)
        lines = tuple([told.line for told in news if told.reaches(viewer)])
        if "rewind" in [line.kind for line in lines]:
            self.write(self.snapshot(builder))
        elif changed and changed.offers:
            panels = replace(changed, offers=self._encoded(changed.offers))
            self.write(framed(Update(seq=builder.moment.seq, panels=panels, journal=lines)))
        elif changed or lines:
            update = Update(seq=builder.moment.seq, panels=changed or Panels(), journal=lines)
            self.write(builder.framed(update))

    def write(self, frame: bytes) -> None:
        write_all(self.writers, frame)

    def _encoded(self, offers: tuple[OfferRow, ...]) -> list[msgspec.Raw]:
        """The GM's tools are most of all the bytes sent, and the same rows for most commands."""
        kept = self._rows
        self._rows = {
            id(row): kept.get(id(row)) or (row, msgspec.Raw(msgspec.json.encode(row)))
            for row in offers
        }
        return [json for _, json in self._rows.values()]
