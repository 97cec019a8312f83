"""Replays an encounter as one viewer's screen went through it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Final, TypeVar
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from getaway_events.commit import FORMAT
from getaway_events.wire.http import Page
from getaway_events.wire.journal import Line
from getaway_events.wire.offers import OfferRow
from getaway_events.wire.panels import Panels, WaitingRow
from getaway_projections.journal.pages import is_full, lines
from getaway_projections.memo import Memo
from getaway_projections.numbers import Numbers
from getaway_projections.panels import initiative_panel
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.cache import EngineCache
from getaway_rules.engine.offers import OfferIndex, index_key
from getaway_server.scheduling import paced
from getaway_server.views.screen import Screen, changes, panels_at

# Gives the viewer at each moment, since a seat's characters change over time.
ViewerAt = Callable[[Moment], Viewer]
T = TypeVar("T")

_logger = logging.getLogger(__name__)


class PastOfferIndex(OfferIndex):
    """Shows a past moment with no offers, and logs why, if today's rules fail on it.

    An import is checked for play only at its end, and a log outlives the rules that wrote it.
    """

    def rows(self, viewer: Viewer, *, brief: bool = False) -> tuple[OfferRow, ...]:
        return _or_empty(partial(super().rows, brief=brief), viewer)

    def waiting(self, viewer: Viewer) -> tuple[WaitingRow, ...]:
        return _or_empty(super().waiting, viewer)


def _or_empty(list_rows: Callable[[Viewer], tuple[T, ...]], viewer: Viewer) -> tuple[T, ...]:
    try:
        return list_rows(viewer)
    except Exception:
        _logger.warning("A replay shows a past moment without its offers", exc_info=True)
        return ()


def past_panels(timeline: Timeline, moment: Moment, viewer: Viewer) -> Panels:
    return panels_at(timeline, moment, viewer, PastOfferIndex(moment))


async def paged(commits: Iterable[list[Line]]) -> Page:
    """Return one page of the journal, given the lines of each commit from the latest backwards."""
    found: list[Line] = []
    async for read in paced(commits):
        if is_full(found, read):
            return Page(tuple(found), earlier=True)
        found[:0] = read
    return Page(tuple(found), earlier=False)


@dataclass
class _Steps:
    seqs: list[int] = field(default_factory=list)
    checked: int = 0  # the last seq that has been checked


# Each timeline's steps so far. A replay asks again after every commit, and a log only grows.
_steps_found: Final = WeakKeyDictionary[Timeline, dict[Viewer, _Steps]]()


async def steps(numbers: Numbers, viewer_at: ViewerAt) -> tuple[int, ...]:
    """Return the numbers at which a viewer's screen changed."""
    timeline = numbers.timeline
    known = _steps_found.setdefault(timeline, {}).setdefault(viewer_at(timeline[0]), _Steps())
    head = timeline.head.seq
    async for seq in paced(range(known.checked + 1, head + 1)):
        if seq > known.checked:  # else another request has got there meanwhile
            if _changes_screen(timeline, timeline[seq], viewer_at):
                known.seqs.append(seq)
            known.checked = seq
    found = [numbers.number(seq) async for seq in paced(known.seqs) if seq <= head]
    return tuple(dict.fromkeys(found))


def _changes_screen(timeline: Timeline, moment: Moment, viewer_at: ViewerAt) -> bool:
    if moment.seq == 1 or lines(timeline, moment, viewer_at(moment)):
        return True
    before = timeline[moment.seq - 1]
    # The cheap panels come first, since offers cost the most and seldom change alone.
    return (
        initiative_panel(before.game) != initiative_panel(moment.game)
        or PastOfferIndex(before).waiting(viewer_at(before))
        != PastOfferIndex(moment).waiting(viewer_at(moment))
        or past_panels(timeline, before, viewer_at(before))
        != past_panels(timeline, moment, viewer_at(moment))
    )


def export_view(timeline: Timeline, head: Moment, viewer_at: ViewerAt) -> Iterator[bytes]:
    """Yield a viewer's export as JSON Lines, with an empty piece for each unseen commit.

    The steps are numbered afresh, so that a secret move has one of its own once it is released.
    """
    screen, step = Screen(timeline, viewer_at(head)), 0
    offers, cache = Memo[OfferIndex](), EngineCache()
    yield _line({"getaway": "view", "format": FORMAT, "role": screen.viewer.role})
    for seq in range(1, head.seq + 1):
        moment, was = timeline[seq], screen.panels
        if (viewer := viewer_at(moment)) != screen.viewer:
            screen = Screen(timeline, viewer)
        screen.show(moment, offers.get(index_key(moment), PastOfferIndex, moment, cache))
        changed = changes(was, screen.panels)
        read = [replace(line, seq=step + 1) for line in lines(timeline, moment, viewer)]
        if changed or read:
            step += 1
            yield _line({"seq": step, "panels": changed or Panels(), "journal": read})
        else:
            yield b""
    yield _line({"end": step})


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"
