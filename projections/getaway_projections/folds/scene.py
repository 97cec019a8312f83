"""Folds of the encounter and its scene: leads, places, fates and the outcome."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from getaway_events import scene
from getaway_projections.game import Fact, Game, Initiative, Scene
from getaway_projections.stored_form import StoredForm

K = TypeVar("K")
V = TypeVar("V")


def _put(entries: dict[K, V], key: K, value: V | None) -> dict[K, V]:
    """Return a copy of a dict with a key set, or removed if the value is None."""
    entries = entries.copy()
    if value is None:
        entries.pop(key, None)
    else:
        entries[key] = value
    return entries


def _change(game: Game, **changes: Any) -> Game:
    return replace(game, scene=replace(game.scene, **changes))


def _scene_set(game: Game, event: scene.SceneSet) -> Game:
    number, settings = game.scene.number + 1, StoredForm(event.settings)
    following = Scene(number=number, kind=event.kind, settings=settings, title=event.title)
    return replace(game, scene=following, initiative=Initiative(0, {}), marks={})


def _track_laid(game: Game, event: scene.TrackLaid) -> Game:
    places = {name: place + event.shift for name, place in game.scene.places.items()}
    return _change(game, track=event.track, places=places)


def _fact_noted(game: Game, event: scene.FactNoted) -> Game:
    fact = Fact(event.text, event.value, event.audience) if event.text else None
    return _change(game, facts=_put(game.scene.facts, event.label, fact))


def _engagement_changed(game: Game, event: scene.EngagementChanged) -> Game:
    pair = event.name, event.other
    others = tuple(each for each in game.scene.engaged if set(each) != set(pair))
    return _change(game, engaged=(*others, pair) if event.engaged else others)


FOLDS: dict[type, Callable[[Game, Any], Game]] = {
    scene.EncounterOpened: lambda _, e: Game(
        title=e.title, ruleset=e.ruleset, options=StoredForm(e.options)
    ),
    scene.OptionsChanged: lambda game, e: replace(game, options=StoredForm(e.options)),
    scene.SceneSet: _scene_set,
    scene.SessionBegan: lambda game, _: replace(game, session=game.session + 1),
    scene.SceneStarted: lambda game, _: _change(game, started=True),
    scene.SceneDecided: lambda game, e: _change(game, outcome=e.outcome),
    scene.TrackLaid: _track_laid,
    scene.FactNoted: _fact_noted,
    scene.LeadChanged: lambda game, e: _change(
        game, leads=_put(game.scene.leads, (e.quarry, e.pursuer), e.lead)
    ),
    scene.Moved: lambda game, e: _change(game, places=_put(game.scene.places, e.name, e.place)),
    scene.EngagementChanged: _engagement_changed,
    scene.FateMet: lambda game, e: _change(game, fates=_put(game.scene.fates, e.name, e.fate)),
    scene.Marked: lambda game, e: replace(game, marks=_put(game.marks, (e.name, e.key), e.value)),
}
