"""Fixes the past: uses a GM's tool at an earlier moment, and plays what followed again."""

from collections.abc import Collection
from itertools import chain, islice, takewhile
from typing import Final

from msgspec import Struct

from getaway_events.action import Rewound, Values
from getaway_events.event import GameEvent
from getaway_events.wire.http import AmendPreview
from getaway_projections.journal.rolls import count
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.engine.offers import CANCEL, OfferIndex
from getaway_rules.engine.randomness import Randomness
from getaway_rules.history.deals import round_of
from getaway_rules.history.fix_preview import passed_text, preview_fix
from getaway_rules.history.replay_action import (
    Action,
    ReplayedAction,
    Spare,
    recorded_actions,
    replay_action,
)
from getaway_rules.history.replay_choice import note_for_gm, pass_once
from getaway_rules.history.undo import Events, check_seq
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError, Work

MAX_REPLAYED: Final = 200  # commits; limited because play waits while a fix is computed


class Fix(Struct, frozen=True):
    """A fix of the past that has been computed but not stored."""

    base: Moment
    correction: list[GameEvent]
    actions: list[Action]  # all the actions after `base`
    takes: list[ReplayedAction]  # the replay of each action that could be played again
    stopped: str | None

    @property
    def commits(self) -> list[Events]:
        again: list[Events] = [[*events] for replay in self.takes for events in replay.commits]
        commits: list[Events] = [[Rewound(self.base.seq, "amend"), *self.correction], *again]
        if passed := [question for replay in self.takes for question in replay.passed]:
            commits[-1] += note_for_gm(passed_text(passed))
        if self.stopped:
            commits[-1] += note_for_gm(self.stopped)
        return commits

    @property
    def preview(self) -> AmendPreview:
        return preview_fix(self.base, self.correction, self.actions, self.takes, self.stopped)


def amend(
    timeline: Timeline, at: int, tool: str, values: Values, randomness: Randomness
) -> Work[Fix]:
    """Use a tool at commit `at`, and replay the later actions with their recorded dice.

    `randomness` gives the correction's own dice, and those that a later action never had.
    """
    check_seq(timeline, at)
    base, real_dice = timeline[at], timeline.head.roster.real_dice
    actions = recorded_actions(timeline, _later(timeline, base))
    correction = _correct(base, tool, values, randomness, real_dice, settled=bool(actions))
    position, replays, stopped = base.position.after(correction), list[ReplayedAction](), None
    deals = {round_of(action.steps[0].game): deal for action in actions if (deal := action.deal)}
    for action in actions:
        yield
        spare = Spare(deals.get(round_of(position.game), []), randomness)
        left = len(actions) - len(replays) - 1
        try:
            replay = replay_action(position, action, spare, real_dice, last=not left)
        except RefusedError as refusal:
            lost = f"It is taken back, with the {count(left, 'action')} after it."
            lost = lost if left else "It is taken back."
            stopped = f'"{action.name}" cannot be played again. {refusal} {lost}'
            break
        replays.append(replay)
        position = replay.position
        if replay.new_question:
            lost = f" That takes back the {count(left, 'action')} after it." if left else ""
            stopped = f'"{action.name}" now waits for {replay.new_question}.{lost}'
            break
    return Fix(base, correction, actions, replays, stopped)


def _later(timeline: Timeline, base: Moment) -> list[Moment]:
    """Return the live commits after `base`, the earliest first."""
    since = takewhile(lambda moment: moment.seq > base.tip, timeline.live(timeline.head.tip))
    later = [*islice(since, MAX_REPLAYED + 1)]
    if len(later) > MAX_REPLAYED:
        raise RefusedError(
            f"A fix plays at most {MAX_REPLAYED} choices again, and more have been made since "
            "then. Correct the present instead, or rewind."
        )
    if (later[-1].parent if later else timeline.head.tip) != base.tip:
        raise RefusedError("That moment has been undone. Rewind to it, and correct it there.")
    return later[::-1]


def _correct(
    base: Moment,
    tool_id: str,
    values: Values,
    randomness: Randomness,
    real_dice: Collection[str],
    *,
    settled: bool,
) -> list[GameEvent]:
    """Use the tool at `base`, and return its events.

    With `settled`, any questions that the tool asks are passed, because it must be finished before
    later actions can be replayed.
    """
    offers = OfferIndex(base)
    if (tool := offers.tools.get(tool_id, CANCEL)) is CANCEL:
        raise RefusedError(f"{spelling.quote(tool_id)} is not a tool that can correct that moment.")
    steps = [offers.engine.use(tool, values, randomness, real_dice=real_dice)]
    position = base.position.after(steps[0])
    while settled and len(position.open) > len(base.position.open):
        steps.append(pass_once(position, randomness))
        position = position.after(steps[-1])
    return [*chain.from_iterable(steps)]
