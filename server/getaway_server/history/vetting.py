"""Checks commits that come from outside, so that no log is stored that could not be played."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from getaway_events.action import Rewound
from getaway_events.commit import Commit
from getaway_events.event import GameEvent, TableEvent
from getaway_events.scene import EncounterOpened
from getaway_projections.game import Game
from getaway_projections.journal.telling import tell
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import GM
from getaway_rules import tidy
from getaway_rules.entries import Options
from getaway_rules.forms import keys_of
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import RefusedError
from getaway_server.screen import panels_at


def vet_and_append(timeline: Timeline, commit: Commit) -> None:
    _check_shape(commit)
    was = timeline.head.game
    with _or_refused("its events do not follow from the lines before it"):
        moment = timeline.append(commit)
        tell(timeline, moment)
        _ = moment.roster.real_dice
    _check_game(moment.game, was)


def vet_head(timeline: Timeline) -> None:
    with _or_refused("the log does not end in a game that can be played"):
        panels_at(timeline, timeline.head, GM)


def _check_shape(commit: Commit) -> None:
    if not commit.events:
        raise RefusedError("the commit has no events")
    first, *others = commit.events
    if isinstance(first, EncounterOpened) != (commit.seq == 1):
        raise RefusedError("the first commit, and no other, must open the encounter")
    if isinstance(first, Rewound) and not 1 <= first.to < commit.seq:
        raise RefusedError(f"it rewinds to {tidy.quote(first.to)}, which is no earlier commit")
    lane = TableEvent if isinstance(first, TableEvent) else GameEvent
    if not all(isinstance(e, lane) and not isinstance(e, EncounterOpened) for e in others):
        raise RefusedError("its events cannot be in one commit")


def _check_game(game: Game, was: Game) -> None:
    if game.ruleset not in rulesets():
        known = ", ".join(rulesets())
        raise RefusedError(f"this Getaway has no ruleset {tidy.quote(game.ruleset)}, only {known}")
    if game.scene.kind not in rulesets()[game.ruleset].scenes:
        raise RefusedError(f"its ruleset has no scene {tidy.quote(game.scene.kind)}")
    if game.options is not was.options:
        with _or_refused("its options are faulty"):
            msgspec.convert({key: game.options[key] for key in keys_of(Options)}, Options)


@contextmanager
def _or_refused(cause: str) -> Iterator[None]:
    """The folds and rules trust their log, so a faulty one can make them raise anything."""
    try:
        yield
    except Exception as error:
        raise RefusedError(f"{cause} ({type(error).__name__}: {tidy.quote(str(error))})") from None
