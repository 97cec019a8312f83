"""Shows the GM what a fix of the past would change, as far as the recorded dice decide that.

It ends at the first die or card that the fix has to add. Those are rolled only when the fix is
applied, so no number of previews can tell the GM which correction would get a lucky roll.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest
from typing import Final

from getaway_events.action import Drawn, Thrown
from getaway_events.event import GameEvent
from getaway_events.wire.http import AmendPreview, Replayed
from getaway_events.wire.journal import Line
from getaway_projections.journal.rolls import count
from getaway_projections.journal.telling import lines_of
from getaway_projections.timeline import Moment
from getaway_rules.history.recorded_dice import is_fresh, is_random
from getaway_rules.history.replay_action import Action, ReplayedAction

_OWN_DICE: Final = "The correction has dice or cards of its own, which will fall afresh."


def preview_fix(
    base: Moment,
    correction: list[GameEvent],
    actions: Sequence[Action],
    takes: Sequence[ReplayedAction],
    stopped: str | None,
) -> AmendPreview:
    """Return a row for the correction, and one for each later action."""
    corrected = lines_of(base.game, correction, base.seq)
    if any(map(is_random, correction)):
        corrected.append(_note(base.seq, _OWN_DICE))
    rows, fresh = [Replayed((), tuple(corrected), differs=True)], None
    for action, take in zip_longest(actions, takes):
        seq, before = action.steps[0].moment.seq, _named(action.lines, action)
        if fresh:
            rows.append(Replayed(before, (), differs=False, unknown=True))
        elif take is None:
            rows.append(Replayed(before, (), differs=True))
        elif missing := next(filter(is_fresh, take.events), None):
            fresh = _need(missing)
            known = lines_of(take.start, takewhile(lambda e: not is_fresh(e), take.events), seq)
            rows.append(Replayed(before, (*known, _note(seq, fresh)), differs=True))
        else:
            after = _named(take.lines, action)
            differs = _wording(before) != _wording(after)
            notes = [_note(seq, passed_text(take.passed))] if take.passed else []
            rows.append(Replayed(before, (*after, *notes), differs or bool(notes)))
    return AmendPreview(tuple(rows), None if fresh else stopped, fresh)


def passed_text(questions: Iterable[str]) -> str:
    return f"Newly asked, and passed: {'; '.join(dict.fromkeys(questions))}."


def _need(missing: Thrown | Drawn) -> str:
    who = missing.actor or "The GM"
    if isinstance(missing, Drawn):
        return f"{who} now needs a card or lot that was never drawn."
    dice = count(missing.fresh, "fresh die", "fresh dice")
    return f"{who} now needs {dice} for {missing.what.removeprefix('for ')}."


def _named(lines: list[Line], action: Action) -> tuple[Line, ...]:
    """Return an action's lines, under its name if it has no sentence, as the end of a turn has."""
    first = action.steps[0]
    if lines and (first.chosen.text or first.chosen.actor is None):
        return tuple(lines)
    return Line(seq=first.moment.seq, kind="action", text=f"{action.name}."), *lines


def _note(seq: int, text: str) -> Line:
    return Line(seq=seq, kind="table", text=text, secret=True)


def _wording(lines: Iterable[Line]) -> list[tuple[str, str]]:
    return [(line.text, line.words) for line in lines]
