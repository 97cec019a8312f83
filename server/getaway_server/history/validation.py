"""Checks commits that come from outside, so that no log is stored that could not be played."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from getaway_events.action import Rewound
from getaway_events.commit import Commit
from getaway_events.event import GameEvent, TableEvent
from getaway_events.scene import EncounterOpened
from getaway_projections.game import Game
from getaway_projections.journal.telling import check_sentences
from getaway_projections.stored_form import form_key
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import GM
from getaway_rules.forms import keys_of, read_form
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.scenario.sections import MAX_ACTORS, Options
from getaway_rules.steps import RefusedError
from getaway_server.views.screen import panels_at


def validate_and_append(timeline: Timeline, commit: Commit) -> None:
    _check_shape(commit)
    was = timeline.head.game
    with _OrRefused("its events do not follow from the lines before it"):
        moment = timeline.append(commit)
        check_sentences(timeline, moment)
        _ = moment.roster.real_dice
    if (game := moment.game) is not was:
        _check_game(game, was)
        with _OrRefused("it has a faulty sheet, scene or option"):
            _check_forms(game, was)


def validate_head(timeline: Timeline) -> None:
    with _OrRefused("the log does not end in a game that can be played"):
        panels_at(timeline, timeline.head, GM)


def _check_shape(commit: Commit) -> None:
    if not commit.events:
        raise RefusedError("the commit has no events")
    first, *others = commit.events
    if isinstance(first, EncounterOpened) != (commit.seq == 1):
        raise RefusedError("the first commit, and no other, must open the encounter")
    if isinstance(first, Rewound) and not 1 <= first.to < commit.seq:
        raise RefusedError(f"it rewinds to {spelling.quote(first.to)}, which is no earlier commit")
    lane = TableEvent if isinstance(first, TableEvent) else GameEvent
    kinds = set(map(type, others))
    if EncounterOpened in kinds or not all(issubclass(kind, lane) for kind in kinds):
        raise RefusedError("its events cannot be in one commit")


def _check_game(game: Game, was: Game) -> None:
    if game.ruleset not in rulesets():
        known = ", ".join(rulesets())
        raise RefusedError(
            f"this Getaway has no ruleset {spelling.quote(game.ruleset)}, only {known}"
        )
    if game.scene.kind not in rulesets()[game.ruleset].scenes:
        raise RefusedError(f"its ruleset has no scene {spelling.quote(game.scene.kind)}")
    if len(game.characters) + len(game.vehicles) > MAX_ACTORS:
        raise RefusedError(f"an encounter holds at most {MAX_ACTORS} characters and vehicles")
    if game.options is not was.options:
        with _OrRefused("its options are faulty"):
            msgspec.convert({key: game.options[key] for key in keys_of(Options)}, Options)


def _check_forms(game: Game, was: Game) -> None:
    """Validate the sheets, options and settings that a commit changed.

    The rules read a sheet only when they need it, so a fault would otherwise show in mid-game.
    """
    ruleset = rulesets()[game.ruleset]
    if game.options is not was.options:
        msgspec.convert(game.options, ruleset.switches)
    if game.scene.settings is not was.scene.settings:
        _check_form(game.scene.settings, ruleset.scenes[game.scene.kind].settings)
    if game.characters is was.characters and game.vehicles is was.vehicles:
        return
    for name, who in game.characters.items():
        if name not in was.characters or who.sheet is not was.characters[name].sheet:
            _check_form(who.sheet, ruleset.character_sheet)
    for name, vehicle in game.vehicles.items():
        if name not in was.vehicles or vehicle.sheet is not was.vehicles[name].sheet:
            _check_form(vehicle.sheet, ruleset.vehicle_sheet)


def _check_form(stored: dict[str, Any], form: type[Struct]) -> None:
    _check_form_json(form_key(stored), form)


@lru_cache(maxsize=256)  # a campaign brings the same sheets into scene after scene
def _check_form_json(key: bytes, form: type[Struct]) -> None:
    stored = msgspec.json.decode(key)
    read, as_stored = read_form(stored, form, ""), msgspec.convert(stored, form)
    if read != as_stored and _letters(read) != _letters(as_stored):
        raise ValueError("it is not spelled as Getaway stores it")


def _letters(form: Struct) -> str:
    """Return a form's JSON without gaps or the invisible characters that an older Getaway kept."""
    return "".join(spelling.printable(msgspec.json.encode(form).decode()).split())


class _OrRefused(Struct):
    """Turns any exception into a refusal, since folds and rules trust their log to be sound."""

    cause: str

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception):
            detail = f"{type(error).__name__}: {spelling.quote(str(error))}"
            raise RefusedError(f"{self.cause} ({detail})") from None
