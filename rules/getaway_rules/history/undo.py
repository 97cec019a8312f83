"""Undo, redo, rewind and cancel. Each returns events to append, and deletes nothing."""

from itertools import takewhile

from getaway_events.action import Declared, Rewound
from getaway_events.commit import Event
from getaway_events.event import GM_ONLY, GameEvent
from getaway_events.scene import Narrated
from getaway_projections.timeline import Timeline
from getaway_rules.engine.offers import CANCEL
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.turn_loop import FLOW
from getaway_rules.history.replay_choice import (
    LAPSED,
    RecordedDice,
    is_choice,
    pass_once,
    replay_choice,
    wrap_as_tool,
)
from getaway_rules.steps import RefusedError

Events = list[Event]


def undo(timeline: Timeline, randomness: Randomness) -> Events:
    if fix := timeline.fix_ending_at(timeline.head.tip):
        return [Rewound(timeline[fix.seq - 1].tip, "undo")]
    opened = timeline[timeline.head.tip].opened
    if not (to := timeline.before_action(opened)):
        raise RefusedError("There is nothing left to undo.")
    return [Rewound(to, "undo"), *_corrections_again(timeline, opened, to, randomness)]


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
    inside = takewhile(lambda moment: moment.seq > opened, timeline.live(timeline.head.tip))
    recorded = [e for m in reversed(list(inside)) if m.opened != opened for e in m.game_events]
    dice = RecordedDice(recorded, randomness)
    position = timeline[to].position
    depth = len(position.open)
    events: list[GameEvent] = []
    for chosen in filter(is_choice, recorded):
        try:
            again = replay_choice(position, chosen, dice)
        except RefusedError as refusal:
            lost = isinstance(chosen, Declared)
            text = f"A correction ({chosen.action}) no longer applies. {refusal}"
            again = wrap_as_tool(LAPSED, Narrated(text, audience=GM_ONLY)) if lost else []
        events += again
        position = position.after(again)
    while any(action.declared.tool for action in position.open[depth:]):
        events += (again := pass_once(position, dice))
        position = position.after(again)
    return events
