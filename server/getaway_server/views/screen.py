"""Builds the panels of one viewer, and finds which of them have changed since the last moment."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import astuple

from getaway_events.wire.panels import InitiativePanel, Panels, TimelinePanel
from getaway_projections import panels
from getaway_projections.game import Game
from getaway_projections.journal.telling import caption
from getaway_projections.memo import Memo
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import SPECTATOR, Viewer
from getaway_rules.engine.offers import OfferIndex

P = TypeVar("P")


class SharedPanels:
    """Does once what the screens of one game have in common: the panels and their cache keys."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._built: dict[object, Any] = {}
        scene, slots = game.scene, game.initiative.slots
        self.characters, self.vehicles = [*game.characters.values()], [*game.vehicles.values()]
        self.initiative = game.initiative, [*slots]
        self.scene = scene, [*scene.leads, *scene.facts]
        # All that decides who sees whom and what their sheets say. Ordinary play leaves it alone.
        self.lineup: list[object] = []
        for a in self.characters:
            self.lineup += a.name, a.side, a.secrecy, a.sheet, a.notes, a.top_speed, a.player
        for v in self.vehicles:
            self.lineup += v.name, v.side, v.secrecy, v.sheet, v.notes, v.top_speed, v.driver
            self.lineup.append(v.passengers)

    def panel(self, build: Callable[[Game, Viewer], P], viewer: Viewer) -> P:
        if (key := (build, viewer)) not in self._built:
            self._built[key] = build(self._game, viewer)
        built: P = self._built[key]
        return built


class Screen:
    """Holds one viewer's panels. Each is built again only when its own inputs change."""

    def __init__(self, timeline: Timeline, viewer: Viewer) -> None:
        self.viewer = viewer
        self.panels = Panels()
        self._timeline = timeline
        self._memos = defaultdict[str, Memo[Any]](Memo)

    def show(
        self, moment: Moment, offers: OfferIndex, shared: SharedPanels | None = None
    ) -> Panels | None:
        """Move to a moment, and return the panels that differ, or None if none does."""
        was = self.panels
        self.panels = self._build(moment, offers, shared or SharedPanels(moment.game))
        return changes(was, self.panels)

    def _build(self, moment: Moment, offers: OfferIndex, shared: SharedPanels) -> Panels:
        viewer, game, roster, memo = self.viewer, moment.game, moment.roster, self._memos
        # While the lineup stays equal this is the same object, so later keys compare at once.
        lineup = memo["lineup"].get((shared.lineup,), tuple, shared.lineup)
        alike = memo["alike"].get((lineup, game.scene.facts), viewer.alike, game)
        draw, rules = shared.panel, (game.title, game.ruleset, game.options, game.gm_points)
        return Panels(
            initiative=memo["initiative"].get(shared.initiative, draw, _initiative, SPECTATOR),
            chase=memo["chase"].get((lineup, shared.scene), draw, panels.chase_panel, alike),
            vehicles=memo["vehicles"].get(
                (lineup, shared.vehicles), draw, panels.vehicles_panel, alike
            ),
            characters=memo["characters"].get(
                (lineup, shared.characters), draw, panels.characters_panel, alike
            ),
            sheets=memo["sheets"].get((lineup,), draw, panels.sheets_panel, alike),
            encounter=memo["encounter"].get(rules, panels.encounter_panel, game, viewer),
            offers=memo["offers"].get((offers,), offers.rows, viewer),
            waiting=offers.waiting(viewer),
            table=memo["table"].get((lineup, roster), panels.table_panel, roster, game, viewer),
            you=memo["you"].get((lineup,), panels.you_panel, game, viewer),
            timeline=_timeline_panel(self._timeline, moment) if viewer.role == "gm" else None,
        )


def changes(was: Panels, now: Panels) -> Panels | None:
    """Return the panels of `now` that differ from those of `was`, or None if none does."""
    pairs = zip(Panels.__struct_fields__, astuple(was), astuple(now), strict=True)
    changed = {name: new for name, old, new in pairs if new is not old and new != old}
    return Panels(**changed) if changed else None


def panels_at(
    timeline: Timeline, moment: Moment, viewer: Viewer, offers: OfferIndex | None = None
) -> Panels:
    """Return all of a viewer's panels at one moment."""
    screen = Screen(timeline, viewer)
    screen.show(moment, offers or OfferIndex(moment))
    return screen.panels


def _initiative(game: Game, viewer: Viewer) -> InitiativePanel:
    return panels.initiative_panel(game)


def _timeline_panel(timeline: Timeline, moment: Moment) -> TimelinePanel:
    can_undo = timeline.before_action(timeline[moment.tip].opened)
    return TimelinePanel(
        undo=_action_caption(timeline, moment.tip) if can_undo else None,
        redo=_action_caption(timeline, moment.redo[0]) if moment.redo else None,
    )


def _action_caption(timeline: Timeline, tip: int) -> str:
    if timeline.fix_ending_at(tip):
        return "The correction of the past"
    declared = timeline.declaration(tip)
    return caption(declared) if declared else "The last action"
