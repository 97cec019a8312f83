"""Turns a commit into journal lines, each with the audience that may read it."""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Chosen, Rewound
from getaway_events.dice import Resolved, Rolled
from getaway_events.event import EVERYONE, GM_ONLY, Audience, GameEvent, TableEvent
from getaway_events.table import CharacterHanded, Said
from getaway_events.wire.journal import Line
from getaway_projections.folds import evolve
from getaway_projections.game import Game
from getaway_projections.identities import Named, Readers, readers
from getaway_projections.journal.chat import chat_lines
from getaway_projections.journal.sentences import Sentence, sentence
from getaway_projections.journal.table_notices import notice, speaker
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer

# The `why` of whatever the GM sets by hand. The journal shows such a line as an action.
RULING: Final = "the GM's ruling"

_REWINDS: Final = {
    "undo": "The GM takes back the last action",
    "redo": "The GM brings back the last action",
    "cancel": "The GM cancels the action",
    "rewind": "The GM rewinds the game",
    "amend": "The GM corrects the past, and what followed is played again",
}


class JournalEntry(Struct, frozen=True):
    line: Line
    audience: Readers
    whisper: Said | None = None
    unless: Readers | None = None  # those who get a fuller line, and so skip this one

    def reaches(self, viewer: Viewer) -> bool:
        if self.unless is not None and viewer.reads(self.unless):
            return False
        if self.whisper is None:
            return viewer.reads(self.audience)
        return viewer.role == "gm" or (viewer.seat is not None and viewer.seat == self.whisper.seat)


def tell(timeline: Timeline, moment: Moment) -> list[JournalEntry]:
    if moment.tip != moment.seq and moment.rewound is None:
        return list(_tell_table(timeline[moment.seq - 1], moment))
    before, named = timeline[moment.parent].game, timeline.named_in(moment)
    played = tell_game(before, moment.game_events, moment.seq, named)
    if moment.rewound is None:
        return played
    return [tell_rewind(timeline, moment, moment.rewound), *played]


def lines_of(game: Game, events: Iterable[GameEvent], seq: int) -> list[Line]:
    """Return the journal lines of these events as the GM reads them."""
    return [told.line for told in tell_game(game, events, seq, {}) if told.unless is None]


def caption(chosen: Chosen) -> str:
    """Return a few words that name a choice, for the GM."""
    whose = chosen.actor or chosen.values.get("target")
    action = chosen.action.replace("-", " ").capitalize()
    return chosen.text.removesuffix(".") or (f"{action}: {whose}" if whose else action)


def tell_game(
    game: Game, events: Iterable[GameEvent], seq: int, named: Named
) -> list[JournalEntry]:
    told = []
    for event in events:
        after = evolve(game, event)
        if whole := _tell_event(event, game, after, seq, named):
            told.append(whole)
        if whole and isinstance(event, Rolled) and event.outline:
            outlined = replace(event, roll=event.outline, audience=event.outline_audience)
            if partial := _tell_event(outlined, game, after, seq, named):
                told.append(replace(partial, unless=whole.audience))
        game = after
    return told


def _tell_event(
    event: GameEvent, before: Game, after: Game, seq: int, named: Named
) -> JournalEntry | None:
    if not (said := sentence(event, before)):
        return None
    audience = _intersect(event.audience, _may_read(said, before, after))
    line = _line(event, said, seq, secret=audience != EVERYONE)
    return JournalEntry(line, readers(audience, named))


def _line(event: GameEvent, said: Sentence, seq: int, *, secret: bool) -> Line:
    text = f"{said.text.removesuffix('.')} ({event.why})" if event.why else said.text
    return Line(
        seq=seq,
        kind="action" if event.why == RULING and said.kind == "outcome" else said.kind,
        text=text if text.endswith((".", "!", "?")) else text + ".",
        actor=said.names[0] if said.names else None,
        words=event.words if isinstance(event, Chosen) else "",
        roll=event.roll if isinstance(event, Rolled) else None,
        success=event.success if isinstance(event, Resolved) else None,
        secret=secret,
        detail=event.detail,
        about=said.about,
    )


def _may_read(said: Sentence, before: Game, after: Game) -> Audience:
    """Return who may read a sentence, judging by the secrecy of the actors that it names.

    This narrows the event's own audience, as a safeguard against a rule that gives too wide a one.
    """
    audience = EVERYONE
    for name in said.names:
        games = [game for game in (before, after) if game.has(name)]
        if said.private:
            audience = _intersect(audience, games[-1].knowing(name) if games else GM_ONLY)
        elif games and all(game.hidden(name) for game in games):
            audience = _intersect(audience, games[-1].seeing(name))
    return audience


def _intersect(one: Audience, other: Audience) -> Audience:
    if one == EVERYONE:
        return other
    return one if other == EVERYONE else tuple(name for name in one if name in other)


def tell_rewind(timeline: Timeline, moment: Moment, rewound: Rewound) -> JournalEntry:
    left, reached = timeline[moment.seq - 1].tip, timeline[rewound.to].tip
    audience = timeline.witnesses(left, reached)
    text = _REWINDS[rewound.why]
    if rewound.why in ("undo", "redo"):
        tip = reached if rewound.why == "redo" else left
        declared = timeline.declaration(tip)
        if timeline.fix_ending_at(tip):
            text = text.replace("the last action", "the correction of the past")
        elif declared and declared.audience == EVERYONE and declared.text:
            text += f": {declared.text.removesuffix('.')}"
    line = Line(seq=moment.seq, kind="rewind", text=f"{text}.", secret=audience != EVERYONE)
    return JournalEntry(line, audience)


def _tell_table(before: Moment, moment: Moment) -> Iterator[JournalEntry]:
    roster, game = before.roster, before.game
    for event in moment.commit.events:
        if not isinstance(event, TableEvent):
            continue
        if isinstance(event, Said):
            for line in chat_lines(event, speaker(roster, event.seat), moment.seq):
                yield JournalEntry(line, "everyone", event if event.whisper else None)
        elif text := notice(event, roster):
            audience = EVERYONE
            # The character may be hidden.
            if isinstance(event, CharacterHanded):
                name = event.character
                audience = game.seeing(name) if game.has(name) else (name,)
            line = Line(seq=moment.seq, kind="table", text=text, secret=audience != EVERYONE)
            yield JournalEntry(line, readers(audience, roster.named))
        roster = roster.after(event)
