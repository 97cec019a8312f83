"""Does the work that all viewers' frames have in common, once for each broadcast."""

from getaway_events.wire.journal import Line
from getaway_events.wire.messages import Update
from getaway_projections.journal.telling import JournalEntry, tell
from getaway_projections.memo import Memo
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.engine.offers import OfferIndex
from getaway_server.transport.ws_writer import framed
from getaway_server.views.screen import SharedPanels


class FrameBuilder:
    """Holds what the feeds share about the head of a timeline. It lasts one broadcast."""

    def __init__(self, timeline: Timeline, offers: OfferIndex, shared: SharedPanels) -> None:
        self.timeline, self.moment = timeline, timeline.head
        self.offers, self.shared = offers, shared
        self._entries: dict[int, list[JournalEntry]] = {}
        self._lines: Memo[tuple[Line, ...]] = Memo()
        self._frame: Memo[bytes] = Memo()

    def entries(self, timeline: Timeline, moment: Moment) -> list[JournalEntry]:
        """Return the journal entries of a commit, for all audiences."""
        if (seq := moment.seq) not in self._entries:
            self._entries[seq] = tell(timeline, moment)
        return self._entries[seq]

    def renumbered(self, numbers: Numbers, lines: list[Line]) -> tuple[Line, ...]:
        """Return lines under a viewer's numbers. Most outsiders have the same, and share them."""
        if not lines or lines[0].seq != lines[-1].seq:
            return numbers.renumber(lines)
        return self._lines.get((lines, numbers.number(lines[0].seq)), numbers.renumber, lines)

    def framed(self, update: Update) -> bytes:
        """Encode an update. Viewers who have no offers mostly get equal ones, and share a frame."""
        return self._frame.get((update,), framed, update)
