"""Finds the move that a player's request for a take-back is about, and what would go with it."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Final

from getaway_events.action import Chosen
from getaway_events.wire.panels import TakeBackRow
from getaway_projections.journal.telling import caption
from getaway_projections.timeline import Moment, Timeline

_REACH: Final = 200  # commits; an older move takes a rewind


def last_move(timeline: Timeline, head: Moment, seat: str) -> Moment | None:
    """Return the commit at which a seat's latest move began, if it made one lately.

    A move is an action of one of its characters, or their answers within somebody else's action.
    """
    own, found = head.roster.characters(seat), None
    for moment in _recent(timeline, head):
        if found and moment.seq < found.opened:
            break
        chosen = moment.chosen
        if chosen and chosen.actor in own and (not found or moment.opened == found.opened):
            found = moment
    return found


def asked_move(timeline: Timeline, head: Moment, seat: str) -> Moment | None:
    """Return the move that a seat is asking about.

    If a fix of the past has played that move again as new commits, this is the seat's latest.
    """
    asked = head.roster.take_backs[seat]
    found = next((moment for moment in _recent(timeline, head) if moment.seq == asked), None)
    return found or last_move(timeline, head, seat)


def take_back_rows(timeline: Timeline, head: Moment) -> Iterator[TakeBackRow]:
    for seat in head.roster.take_backs:
        move = asked_move(timeline, head, seat)
        if move and move.chosen:
            later = tuple(map(caption, _others_choices(timeline, head, move)))
            yield TakeBackRow(seat=seat, move=caption(move.chosen), to=move.parent, later=later)
        else:
            yield TakeBackRow(seat=seat, move=None, to=None, later=())


def _others_choices(timeline: Timeline, head: Moment, move: Moment) -> Iterator[Chosen]:
    """Yield the choice that began each action since a move.

    A correction that the GM made within the move is left out, since it is made again.
    """
    since = takewhile(lambda moment: moment.seq > move.seq, timeline.live(head.tip))
    for moment in reversed([*since]):
        within = any(each.opened == move.opened for each in timeline[moment.parent].position.open)
        if moment.opened == moment.seq and moment.chosen and not within:
            yield moment.chosen


def _recent(timeline: Timeline, head: Moment) -> Iterator[Moment]:
    return islice(timeline.live(head.tip), _REACH)
