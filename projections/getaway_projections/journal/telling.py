"""Turns a commit into journal lines, each with the audience that may read it."""

from collections.abc import Iterable, Iterator
from typing import Final, Literal, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Chosen, Declared, Drawn, Rewound, Thrown
from getaway_events.cast import CharacterEdited, SecrecyChanged, VehicleEdited
from getaway_events.dice import Resolved, Rolled
from getaway_events.event import EVERYONE, GM_ONLY, Audience, GameEvent, TableEvent
from getaway_events.table import CharacterHanded, Said
from getaway_events.wire.journal import Line
from getaway_projections.folds import evolve
from getaway_projections.game import Game
from getaway_projections.identities import Named, Readers, readers
from getaway_projections.journal.chat import chat_lines
from getaway_projections.journal.rewinds import headline
from getaway_projections.journal.rolls import count
from getaway_projections.journal.sentences import Sentence, sentence
from getaway_projections.journal.table_notices import notice, speaker
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer

T = TypeVar("T")
_Who: TypeAlias = Literal["everyone"] | tuple[T, ...]  # an `Audience` or `Readers`

# The `why` of whatever the GM sets by hand. The journal shows such a line as an action.
RULING: Final = "the GM's ruling"


class JournalEntry(Struct, frozen=True):
    line: Line
    audience: Readers
    whisper: Said | None = None
    unless: Readers | None = None  # those who get a fuller line, and so skip this one

    def reaches(self, viewer: Viewer) -> bool:
        if self.unless is not None and viewer.reads(self.unless):
            return False
        if self.whisper is None:
            return self.audience == "everyone" or viewer.reads(self.audience)
        hearers = (self.whisper.seat, self.whisper.to)
        return viewer.role == "gm" or (viewer.seat is not None and viewer.seat in hearers)


def tell(timeline: Timeline, moment: Moment) -> list[JournalEntry]:
    if moment.tip != moment.seq and moment.rewound is None:
        return list(_tell_table(timeline[moment.seq - 1], moment))
    before, named = timeline[moment.parent].game, timeline.named_in(moment)
    played = tell_game(before, moment.game_events, moment.seq, named)
    if moment.rewound is None:
        return played
    return [*_tell_rewind(timeline, moment, moment.rewound), *played]


def check_sentences(timeline: Timeline, moment: Moment) -> None:
    """Raise if `tell` would for a commit from outside, without working out who reads each line."""
    if moment.tip != moment.seq or moment.rewound:
        tell(timeline, moment)
        return
    game = timeline[moment.parent].game
    for event in moment.game_events:
        sentence(event, game)
        if type(event) is Rolled and event.outline:
            sentence(replace(event, roll=event.outline), game)
        game = evolve(game, event)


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
    events, told = [*events], list[JournalEntry]()
    # An action with no sentence is headed by its first outcome, or it would read as the result
    # of the action before.
    headless, fresh = False, list[Thrown | Drawn]()
    for at, event in enumerate(events):
        if isinstance(event, Declared) and at == 0:
            headless = not event.text
        elif isinstance(event, (Thrown, Drawn)) and event.fresh:
            fresh.append(event)
        elif isinstance(event, (CharacterEdited, VehicleEdited)):
            event = _before_masking(event, events[at:])
        before, game = game, evolve(game, event)
        if not (said := sentence(event, before)):
            continue
        entries = _tell_with_outline(event, said, before, game, seq, named)
        if fresh and (isinstance(event, Rolled) or isinstance(fresh[-1], Drawn)):
            entries, fresh = [_as_fresh(entry, fresh) for entry in entries], []
        if headless:
            headless = all(entry.audience != "everyone" for entry in entries)
            entries = [*map(_as_heading, entries)]
        told += entries
    return told


def _before_masking(edit: CharacterEdited | VehicleEdited, rest: list[GameEvent]) -> GameEvent:
    """Keep an edit's new numbers to the GM if the same commit goes on to mask or hide the actor."""
    name = edit.character.name if isinstance(edit, CharacterEdited) else edit.vehicle.name
    masked = any(
        isinstance(e, SecrecyChanged) and e.name == name and e.secrecy != "open" for e in rest
    )
    return replace(edit, audience=GM_ONLY) if masked else edit


def _as_heading(entry: JournalEntry) -> JournalEntry:
    if entry.line.kind != "outcome":
        return entry
    return replace(entry, line=replace(entry.line, kind="action"))


def _as_fresh(entry: JournalEntry, fresh: list[Thrown | Drawn]) -> JournalEntry:
    dice = sum(event.fresh for event in fresh if isinstance(event, Thrown))
    added = f"rolled {count(dice, 'fresh die', 'fresh dice')}" if dice else "made a fresh draw"
    text = f"{entry.line.text} The correction {added} for this."
    return replace(entry, line=replace(entry.line, text=text, fresh=True))


def _tell_with_outline(
    event: GameEvent, said: Sentence, before: Game, after: Game, seq: int, named: Named
) -> list[JournalEntry]:
    entries = [whole := _tell_event(event, said, before, after, seq, named)]
    if isinstance(event, Rolled) and event.outline:
        outlined = replace(event, roll=event.outline, audience=event.outline_audience)
        if outline := sentence(outlined, before):
            partial = _tell_event(outlined, outline, before, after, seq, named)
            entries.append(replace(partial, unless=whole.audience))
    return entries


def _tell_event(
    event: GameEvent, said: Sentence, before: Game, after: Game, seq: int, named: Named
) -> JournalEntry:
    audience = _intersect(event.audience, _may_read(said, before, after))
    line = _line(event, said, seq, secret=audience != EVERYONE)
    return JournalEntry(line, readers(audience, named))


def _line(event: GameEvent, said: Sentence, seq: int, *, secret: bool) -> Line:
    text = f"{said.text.removesuffix('.')} ({event.why})" if event.why else said.text
    return Line(
        seq=seq,
        kind="action" if event.why == RULING and said.kind == "outcome" else said.kind,
        text=_stopped(text),
        actor=said.names[0] if said.names else None,
        words=event.words if isinstance(event, Chosen) else "",
        roll=event.roll if isinstance(event, Rolled) else None,
        discarded=isinstance(event, Rolled) and event.discarded,
        success=event.success if isinstance(event, Resolved) else None,
        secret=secret,
        detail=event.detail,
        about=said.about,
    )


def _stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else text + "."


def _may_read(said: Sentence, before: Game, after: Game) -> Audience:
    """Return who may read a sentence, judging by the secrecy of the actors that it names.

    This narrows the event's own audience, as a safeguard against a rule that gives too wide a one.
    """
    audience = EVERYONE
    for name in said.names:
        if after.has(name) and after.is_open(name):
            continue
        games = [game for game in (before, after) if game.has(name)]
        if said.private:
            audience = _intersect(audience, games[-1].knowing(name) if games else GM_ONLY)
        elif games and all(game.hidden(name) for game in games):
            audience = _intersect(audience, games[-1].seeing(name))
    return audience


def _intersect(one: _Who[T], other: _Who[T]) -> _Who[T]:
    if isinstance(one, str):
        return other
    return one if isinstance(other, str) else tuple(name for name in one if name in other)


def hears_of_rewind(timeline: Timeline, moment: Moment, rewound: Rewound) -> Readers:
    return timeline.witnesses(timeline[moment.seq - 1].tip, timeline[rewound.to].tip)


def _tell_rewind(timeline: Timeline, moment: Moment, rewound: Rewound) -> Iterator[JournalEntry]:
    """Yield a rewind's line in several wordings. A reader gets the fullest that they may read."""
    said, witnesses = (
        headline(timeline, moment, rewound),
        hears_of_rewind(timeline, moment, rewound),
    )
    names = _names_of(timeline, said.subject) if said.subject else ()
    wordings = [(f"{said.text}: {name}", _intersect(who, witnesses)) for name, who in names]
    served: Readers | None = None
    for text, audience in (*wordings, (said.text, witnesses)):
        line = Line(seq=moment.seq, kind="rewind", text=_stopped(text), secret=audience != EVERYONE)
        if served is None or audience == "everyone" or not set(audience) <= set(served):
            yield JournalEntry(line, audience, unless=served)
        if audience == "everyone":
            return
        served = (*(served or ()), *audience)


def _names_of(timeline: Timeline, moment: Moment) -> Iterator[tuple[str, Readers]]:
    """Yield ways to name a commit's choice, the fullest first, each with who may read it."""
    if (chosen := moment.chosen) is None:
        return
    game, named = timeline[moment.parent].game, timeline.named_in(moment)
    if chosen.actor and not chosen.text:
        private = _intersect(chosen.audience, game.knowing(chosen.actor))
        yield caption(chosen), readers(private, named)
        yield f"{chosen.actor}'s move", readers(chosen.audience, named)
        return
    for told in tell_game(game, moment.game_events, moment.seq, named):
        if told.line.kind != "roll":
            yield told.line.text, told.audience
    yield caption(chosen), ()


def _tell_table(before: Moment, moment: Moment) -> Iterator[JournalEntry]:
    roster, game = before.roster, before.game
    for event in moment.commit.events:
        if not isinstance(event, TableEvent):
            continue
        if isinstance(event, Said):
            to = speaker(roster, event.to) if event.to else ""
            for line in chat_lines(event, speaker(roster, event.seat), moment.seq, to):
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
