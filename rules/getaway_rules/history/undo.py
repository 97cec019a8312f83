"""Undo, redo, rewind, cancel and take-backs. Each returns events to append, and deletes nothing."""

from itertools import takewhile

from getaway_events.action import Declared, Rewound
from getaway_events.commit import Event
from getaway_events.event import GameEvent
from getaway_projections.take_backs import asked_move
from getaway_projections.timeline import Timeline
from getaway_rules.engine.offers import CANCEL
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.turn_loop import FLOW
from getaway_rules.history.recorded_dice import RecordedDice
from getaway_rules.history.replay_action import recorded_steps
from getaway_rules.history.replay_choice import (
    note_for_gm,
    pass_once,
    replay_choice,
    wrap_as_tool,
)
from getaway_rules.steps import RefusedError, StaleError

Events = list[Event]


def undo(timeline: Timeline, randomness: Randomness) -> Events:
    if fix := timeline.fix_ending_at(timeline.head.tip):
        return [Rewound(timeline[fix.seq - 1].tip, "undo")]
    opened = timeline[timeline.head.tip].opened
    if not (to := timeline.before_action(opened)):
        raise RefusedError("There is nothing left to undo.")
    return [Rewound(to, "undo"), *_corrections_again(timeline, opened, to, randomness)]


def grant_take_back(timeline: Timeline, seat: str, seen: int, randomness: Randomness) -> Events:
    """Take back the move that a seat has asked about, with all that followed it."""
    head = timeline.head
    if seat not in head.roster.take_backs:
        raise StaleError("That seat is not asking for a take-back.")
    if head.tip > seen:
        raise StaleError("Play has gone on, so more would be taken back. Look again.")
    if not (move := asked_move(timeline, head, seat)):
        raise RefusedError("That seat has no move to take back.")
    corrections = _corrections_again(timeline, move.opened, move.parent, randomness)
    return [Rewound(move.parent, "undo", granted=seat), *corrections]


def redo(timeline: Timeline) -> Events:
    if timeline.head.redo is None:
        raise RefusedError("There is nothing to redo.")
    return [Rewound(timeline.head.redo[0], "redo")]


def rewind(timeline: Timeline, to: int) -> Events:
    check_seq(timeline, to)
    return [Rewound(to, "rewind")]


def check_seq(timeline: Timeline, seq: int) -> None:
    if not 1 <= seq <= timeline.head.seq:
        raise RefusedError(f"This encounter has no moment {seq}.")


def cancel(timeline: Timeline, randomness: Randomness) -> Events:
    position = timeline.head.position
    action = position.open[-1]
    # The turn loop would only ask its question again after a rewind, so pass it instead.
    if action.declared == FLOW:
        return [*pass_once(position, randomness)]
    to = timeline[action.opened].parent
    corrections = _corrections_again(timeline, action.opened, to, randomness)
    return [Rewound(to, "cancel"), *wrap_as_tool(CANCEL.action), *corrections]


def _corrections_again(
    timeline: Timeline, opened: int, to: int, randomness: Randomness
) -> list[GameEvent]:
    """Replay the corrections that the GM made while an action was open, so that they survive it."""
    since = takewhile(lambda moment: moment.seq > max(opened, to), timeline.live(timeline.head.tip))
    inside = [
        moment
        for moment in since
        if moment.opened != opened
        and any(action.opened == opened for action in timeline[moment.parent].position.open)
    ]
    steps = recorded_steps(timeline, reversed(inside))
    dice = RecordedDice((event for step in steps for event in step.events), randomness)
    position = timeline[to].position
    depth = len(position.open)
    events: list[GameEvent] = []
    for step in steps:
        chosen = step.chosen
        try:
            again = replay_choice(position, chosen, step.game, dice)
        except RefusedError as refusal:
            lost = isinstance(chosen, Declared)
            text = f"A correction ({chosen.action}) no longer applies. {refusal}"
            again = note_for_gm(text) if lost else []
        events += again
        position = position.after(again)
    while any(action.declared.tool for action in position.open[depth:]):
        events += (again := pass_once(position, dice))
        position = position.after(again)
    return events
