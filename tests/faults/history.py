"""What one table's clients sent, were told and were shown, and whether its log bears them out."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import msgspec
from msgspec.structs import asdict, replace

from getaway_events.wire.messages import Update
from getaway_projections import panels
from getaway_projections.journal.pages import lines
from getaway_projections.numbering import Numbering, OutsiderNumbers
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import GM, SPECTATOR
from getaway_server.views.screen import panels_at

VIEWERS = {"gm": GM, "spectator": SPECTATOR}


@dataclass
class Screen:
    """One viewer's frames, each as its seq, the game that it left on screen, and its new lines."""

    role: str
    frames: list = field(default_factory=list)
    last: object = None  # the seq and the panels at the end

    def note(self, message):
        shown = message.panels
        if isinstance(message, Update):
            changed = {name: new for name, new in asdict(shown).items() if new is not None}
            shown = replace(self.last[1], **changed)
        game = _digest(shown.initiative, shown.chase, shown.vehicles, shown.characters)
        told = _texts(message.journal) if isinstance(message, Update) else None
        self.frames.append((message.seq, game, told))
        self.last = message.seq, shown


@dataclass
class History:
    sent: set = field(default_factory=set)  # ids
    acknowledged: dict = field(default_factory=lambda: defaultdict(set))  # id to seqs
    refused: set = field(default_factory=set)
    screens: list = field(default_factory=list)

    @property
    def unanswered(self):
        return self.sent - self.acknowledged.keys() - self.refused


def check(history, commits):
    """Every breach, as a sentence that begins with its kind."""
    seqs = [commit.seq for commit in commits]
    if seqs != list(range(1, len(commits) + 1)):
        return ["broken: the log's seqs have a gap or a repeat"]
    numbering = numbered(commits)
    return [*_check_commands(history, commits, numbering), *_check_screens(history, numbering)]


def numbered(commits):
    numbering = Numbering(Timeline())
    for commit in commits:
        numbering.timeline.append(commit)
    numbering.count()
    return numbering


def numbers_of(numbering, who):
    """`who` is a role or a seat."""
    return Numbers(numbering.timeline) if who == "gm" else OutsiderNumbers(numbering, who)


def _check_commands(history, commits, numbering):
    stored = defaultdict(list)
    for commit in commits[1:]:
        stored[commit.id].append(numbers_of(numbering, commit.by).number(commit.seq))
    for command, told in history.acknowledged.items():
        if command not in stored:
            yield f"lost: {command} was acknowledged at {told}"
        elif not told <= set(stored[command]):
            yield f"moved: {command} was acknowledged at {told}, and is at {stored[command]}"
    for command, seqs in stored.items():
        if len(seqs) > 1:
            yield f"repeated: {command} is at {seqs}"
        if command in history.refused:
            yield f"denied: {command} was refused, and is at {seqs}"
        if command not in history.sent:
            yield f"invented: nobody sent {command}, which is at {seqs}"


def _check_screens(history, numbering):
    timeline, head = numbering.timeline, numbering.timeline.head

    @cache
    def game_at(seq, role):
        game, viewer = timeline[numbers_of(numbering, role).seq(seq)].game, VIEWERS[role]
        others = panels.chase_panel, panels.vehicles_panel, panels.characters_panel
        return _digest(panels.initiative_panel(game), *(panel(game, viewer) for panel in others))

    @cache
    def told_at(seq, role):
        numbers = numbers_of(numbering, role)
        span = range(numbers.seq(seq - 1) + 1, numbers.seq(seq) + 1)
        read = [line for n in span for line in lines(timeline, timeline[n], VIEWERS[role])]
        return [(seq, line.text) for line in read]

    for screen in history.screens:
        role, before, last = screen.role, 0, numbers_of(numbering, screen.role).last
        for seq, game, told in screen.frames:
            if seq > last or game != game_at(seq, role):
                yield f"misled: a {role} was shown a game at {seq} that the log does not have"
            elif told is not None:
                due = [line for n in range(before + 1, seq + 1) for line in told_at(n, role)]
                if told != due:
                    yield f"misled: a {role} was told other lines from {before} to {seq}"
            if seq < before:
                yield f"misled: a {role} was taken back from {before} to {seq}"
            before = seq
        seq, shown = screen.last
        if (seq, _digest(shown)) != (last, _digest(panels_at(timeline, head, VIEWERS[role]))):
            yield f"diverged: a {role} ends at {seq}, not on the screen that {last} makes"


def _digest(*shown):
    """By way of JSON, to which a tuple is a list, and with 90.0 as 90."""
    return hash(re.sub(rb"\.0\b", b"", msgspec.json.encode(shown)))


def _texts(journal):
    return [(line.seq, line.text) for line in journal]
