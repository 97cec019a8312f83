"""Writes the recap: the story in Markdown, with only what a spectator may read."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from getaway_events.dice import Roll
from getaway_events.invisible import visible
from getaway_events.wire.journal import Line
from getaway_events.wire.panels import CharacterRow, VehicleRow
from getaway_projections.chapters import Chapter
from getaway_projections.identities import ActorId
from getaway_projections.journal.pages import lines
from getaway_projections.journal.rolls import count
from getaway_projections.markdown import COMMON, escape_markdown
from getaway_projections.panels import characters_panel, vehicles_panel
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer

_FEWEST_DICE: Final = 10  # with fewer, the normal approximation of their sum is poor
_GAPS: Final = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class _DiceStats:
    """Totals of one character's dice, to say how lucky they were. Each ace counts as a new die."""

    def __init__(self) -> None:
        self.rolls = self.dice = self.pips = 0
        self.expected = self.variance = 0.0
        self._hits = 0

    def add(self, roll: Roll) -> None:
        self.rolls += 1
        # A pool's reroll keeps its hits. They are listed first, and were already counted.
        kept = self._hits if roll.pool and roll.reroll else 0
        self._hits = roll.total
        for die in roll.dice[kept:]:
            self.dice += len(die.faces)
            self.pips += sum(die.faces)
            self.expected += len(die.faces) * (die.sides + 1) / 2
            self.variance += len(die.faces) * (die.sides**2 - 1) / 12

    @property
    def verdict(self) -> str:
        if self.dice < _FEWEST_DICE or not self.variance:
            return "Too few dice to tell"
        beaten = (1 + math.erf((self.pips - self.expected) / math.sqrt(2 * self.variance))) / 2
        share = min(max(beaten, 1 - beaten), 0.99)
        return f"{'Luckier' if beaten >= 0.5 else 'Unluckier'} than {share:.0%} of fair runs"


def recap(
    timeline: Timeline, head: Moment, *, released: bool, chapters: Sequence[Chapter] = ()
) -> Iterator[str]:
    """Yield the recap in pieces, one for each live commit, so that the caller can pause at any.

    With `chapters`, which follow one another, it tells only of those.
    """
    reader = Viewer("spectator", released=released)
    dice_stats = defaultdict[ActorId, _DiceStats](_DiceStats)
    yield f"# {escape(head.roster.title or head.game.title)}\n"
    first, last = (chapters[0].first, chapters[-1].last) if chapters else (timeline[1], head)
    nested = listing = False
    for moment in reversed([*takewhile(lambda m: m.seq >= first.seq, timeline.live(last.tip))]):
        piece, named = "", timeline.named_in(moment)
        for line in lines(timeline, moment, reader):
            if line.roll and line.actor in named:
                dice_stats[named[line.actor]].add(line.roll)
            if line.kind == "scene":
                piece += f"\n## {escape(line.text.removesuffix('.'))}\n"
                nested = listing = False
            elif line.kind != "rewind" and not line.detail:
                indent = "  " if nested and line.kind != "action" else ""
                piece += ("" if listing else "\n") + f"{indent}- {_told(line)}\n"
                nested, listing = nested or line.kind == "action", True
        yield piece
    yield from _standing(last, reader)
    yield from _dice(last, dice_stats)


def escape(text: str) -> str:
    """Return text as one line of Markdown, escaped so that it shows as it was typed."""
    return escape_markdown(" ".join(visible(_GAPS.sub(" ", text)).split()), COMMON)


def _told(line: Line) -> str:
    return escape(line.text) + (f" *“{escape(line.words)}”*" if line.words else "")


def _standing(head: Moment, reader: Viewer) -> Iterator[str]:
    game = head.game
    yield "\n## Where things stand\n\n| Who | Side | Wounds | State |\n|---|---|---|---|\n"
    vehicles = vehicles_panel(game, reader)
    wrecks = {row.name: "wrecked" for row in vehicles if row.wrecked}
    rows: list[VehicleRow | CharacterRow] = [*vehicles, *characters_panel(game, reader)]
    for row in rows:
        states = (game.scene.fates.get(row.name), wrecks.get(row.name), *row.conditions)
        state = ", ".join(dict.fromkeys(filter(None, states))).replace("-", " ")
        yield f"| {escape(row.name)} | {row.side} | {row.wounds} | {escape(state)} |\n"


def _dice(head: Moment, by_actor: dict[ActorId, _DiceStats]) -> Iterator[str]:
    roster = head.roster
    dice_stats = {name: by_actor[who] for name, who in roster.named.items() if who in by_actor}
    players = [
        name
        for name, who in head.game.characters.items()
        if (who.player or name in roster.holders) and name in dice_stats and dice_stats[name].dice
    ]
    if players:
        yield "\n## The players' dice\n\n| Who | Rolled | Average face | By chance | Luck |\n"
        yield "|---|---|---|---|---|\n"
    for name in players:
        stats, seat = dice_stats[name], roster.holders.get(name)
        who = escape(f"{name} ({roster.seats[seat].name})" if seat else name)
        rolled = f"{count(stats.dice, 'die', 'dice')} in {count(stats.rolls, 'roll')}"
        means = f"{stats.pips / stats.dice:.2f} | {stats.expected / stats.dice:.2f}"
        yield f"| {who} | {rolled} | {means} | {stats.verdict} |\n"
