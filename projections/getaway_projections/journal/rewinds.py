"""Words an undo, a redo or a rewind, and finds the action that its line should name."""

from typing import Final

from msgspec import Struct

from getaway_events.action import Rewound
from getaway_projections.timeline import Moment, Timeline

_HEADLINES: Final = {
    "undo": "The GM takes back the last action",
    "redo": "The GM brings back the last action",
    "cancel": "The GM cancels the action",
    "rewind": "The GM rewinds the game",
    "amend": "The GM corrects the past, and what followed is played again",
}


class Headline(Struct, frozen=True):
    text: str
    subject: Moment | None = None  # the commit that began what is taken back or brought back


def headline(timeline: Timeline, moment: Moment, rewound: Rewound) -> Headline:
    before, reached = timeline[moment.seq - 1], timeline[rewound.to].tip
    text = _HEADLINES[rewound.why]
    if rewound.granted:
        undone = [each for each, taken_back in timeline.crossed(before.tip, reached) if taken_back]
        asker = before.roster.seats[rewound.granted].name
        text = f"The GM grants {asker}'s take-back, and play goes back to before this"
        return Headline(text, undone[-1] if undone else None)
    if rewound.why in ("rewind", "amend"):
        return Headline(text)
    tip = reached if rewound.why == "redo" else before.tip
    if rewound.why == "cancel" and before.position.open:
        return Headline(text, timeline[before.position.open[-1].opened])
    if timeline.fix_ending_at(tip):
        return Headline(text.replace("the last action", "the correction of the past"))
    return Headline(text, timeline[timeline[tip].opened])
