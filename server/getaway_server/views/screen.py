"""What one viewer has in front of them, and the least that must be sent to keep it current."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import astuple

from getaway_events.wire.panels import InitiativePanel, Panels, TimelinePanel
from getaway_projections import panels
from getaway_projections.game import Game
from getaway_projections.journal.telling import caption
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.offers import OfferIndex

P = TypeVar("P")


class SharedPanels:
    """Builds the panels of one game once for all the viewers who see it alike."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._built: dict[object, Any] = {}

    @cached_property
    def initiative(self) -> InitiativePanel:
        return panels.initiative_panel(self._game)

    def panel(self, build: Callable[[Game, Viewer], P], viewer: Viewer) -> P:
        if (key := (build, viewer)) not in self._built:
            self._built[key] = build(self._game, viewer)
        built: P = self._built[key]
        return built


class Screen:
    """Builds again only the panels whose part of the game has changed."""

    def __init__(self, timeline: Timeline, viewer: Viewer) -> None:
        self.viewer = viewer
        self.panels = Panels()
        self._timeline = timeline
        self._moment = timeline[0]
        self._menu: OfferIndex | None = None
        self._alike = viewer

    def show(
        self, moment: Moment, offers: OfferIndex, shared: SharedPanels | None = None
    ) -> Panels | None:
        """Move to a moment, and give the panels that differ, if any."""
        was, self.panels = (
            self.panels,
            self._build(moment, offers, shared or SharedPanels(moment.game)),
        )
        self._moment, self._menu = moment, offers
        return changes(was, self.panels)

    def _build(self, moment: Moment, offers: OfferIndex, shared: SharedPanels) -> Panels:
        viewer, was, game, old = self.viewer, self.panels, moment.game, self._moment.game
        same_lineup = game.same_lineup(old)
        if not same_lineup or game.scene.facts is not old.scene.facts:
            self._alike = viewer.alike(game)
        same_order, same_menu = game.initiative is old.initiative, offers is self._menu
        same_scene = same_lineup and game.scene is old.scene
        same_cars = same_lineup and game.vehicles is old.vehicles
        same_people = same_lineup and game.characters is old.characters
        same_seats = same_lineup and moment.roster is self._moment.roster
        same_rules = game.options is old.options and game.gm_points == old.gm_points
        alike, draw = self._alike, shared.panel
        return Panels(
            initiative=was.initiative if same_order else shared.initiative,
            chase=was.chase if same_scene else draw(panels.chase_panel, alike),
            vehicles=was.vehicles if same_cars else draw(panels.vehicles_panel, alike),
            characters=was.characters if same_people else draw(panels.characters_panel, alike),
            sheets=was.sheets if same_lineup else draw(panels.sheets_panel, alike),
            encounter=was.encounter if same_rules else panels.encounter_panel(game, viewer),
            offers=was.offers if same_menu else offers.rows(viewer),
            waiting=was.waiting if same_menu else offers.waiting(viewer),
            table=was.table if same_seats else panels.table_panel(moment.roster, game, viewer),
            you=was.you if same_lineup else panels.you_panel(game, viewer),
            timeline=_timeline_panel(self._timeline, moment) if viewer.role == "gm" else None,
        )


def changes(was: Panels, now: Panels) -> Panels | None:
    pairs = zip(Panels.__struct_fields__, astuple(was), astuple(now), strict=True)
    changed = {name: new for name, old, new in pairs if new is not old and new != old}
    return Panels(**changed) if changed else None


def panels_at(
    timeline: Timeline, moment: Moment, viewer: Viewer, offers: OfferIndex | None = None
) -> Panels:
    screen = Screen(timeline, viewer)
    screen.show(moment, offers or OfferIndex(moment))
    return screen.panels


def _timeline_panel(timeline: Timeline, moment: Moment) -> TimelinePanel:
    can_undo = timeline.before_action(timeline[moment.tip].opened)
    return TimelinePanel(
        undo=_action(timeline, moment.tip) if can_undo else None,
        redo=_action(timeline, moment.redo[0]) if moment.redo else None,
    )


def _action(timeline: Timeline, tip: int) -> str:
    if timeline.fix_ending_at(tip):
        return "The correction of the past"
    declared = timeline.declaration(tip)
    return caption(declared) if declared else "The last action"
