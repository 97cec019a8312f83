"""Builds the panels of one viewer, and finds which of them have changed since the last moment."""

from collections import defaultdict
from itertools import compress
from operator import ne
from typing import Any

from msgspec.structs import astuple, replace

from getaway_events.wire.panels import Panels, TablePanel, TimelinePanel, VehicleRow, YouPanel
from getaway_projections import panels
from getaway_projections.game import Game
from getaway_projections.journal.telling import caption
from getaway_projections.memo import Memo
from getaway_projections.roster import Roster
from getaway_projections.take_backs import take_back_rows
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.rulesets import rulesets

# The viewer whose game panels this one shares, and this one's `table` and `you` panels. Ordinary
# play changes none of them.
_Own = tuple[Viewer, TablePanel, YouPanel]


class SharedPanels:
    """Holds what all the screens of one game have in common, so that it is worked out once."""

    def __init__(self, game: Game, before: "SharedPanels | None" = None) -> None:
        self.game = game
        # The panels that depend only on the game, for each `Viewer.alike`.
        self.game_panels: dict[Viewer, Panels] = {}
        self._memos: defaultdict[str, Memo[Any]] = before._memos if before else defaultdict(Memo)
        cast = game.characters, game.vehicles, [*game.characters, *game.vehicles]
        lineup = self._memos["cast"].get(cast, _lineup, game)
        # While the lineup stays equal it is the same object, so keys that hold it compare at once.
        self.lineup: tuple[object, ...] = self._memos["lineup"].get((lineup,), tuple, lineup)
        order = game.initiative, [*game.initiative.slots]
        self.initiative = self._memos["initiative"].get(order, panels.initiative_panel, game)


def _lineup(game: Game) -> list[object]:
    """Return all that decides who sees whom and what their sheets say."""
    lineup: list[object] = []
    for c in game.characters.values():
        lineup += c.name, c.side, c.secrecy, c.sheet, c.notes, c.top_speed, c.player
    for v in game.vehicles.values():
        lineup += v.name, v.side, v.secrecy, v.sheet, v.notes, v.top_speed, v.driver, v.passengers
    return lineup


class Screen:
    """Holds one viewer's panels. Each is built again only when its own inputs change."""

    def __init__(self, timeline: Timeline, viewer: Viewer, *, brief: bool = False) -> None:
        self.viewer = viewer
        self.panels = Panels()
        self._timeline = timeline
        self._brief = brief
        self._offers: OfferIndex | None = None  # those that `panels` shows
        self._own = Memo[_Own]()
        self._memos = defaultdict[str, Memo[Any]](Memo)

    def show(
        self, moment: Moment, offers: OfferIndex, shared: SharedPanels | None = None
    ) -> Panels | None:
        """Move to a moment, and return the panels that differ, or None if none does."""
        was = self.panels
        self.panels = self._build(moment, offers, shared or SharedPanels(moment.game))
        self._offers = offers
        return changes(was, self.panels)

    def _build(self, moment: Moment, offers: OfferIndex, shared: SharedPanels) -> Panels:
        viewer, game, roster = self.viewer, shared.game, moment.roster
        inputs = shared.lineup, game.scene.facts, roster
        alike, table, you = self._own.get(inputs, _own_panels, game, roster, viewer)
        if (common := shared.game_panels.get(alike)) is None:
            common = shared.game_panels[alike] = self._game_panels(shared, alike)
        if roster.title and common.encounter:
            common = replace(common, encounter=replace(common.encounter, title=roster.title))
        is_new = offers is not self._offers
        return replace(
            common,
            offers=offers.rows(viewer, brief=self._brief) if is_new else self.panels.offers,
            waiting=offers.waiting(viewer) if is_new else self.panels.waiting,
            table=table,
            you=you,
            timeline=_timeline_panel(self._timeline, moment) if viewer.role == "gm" else None,
        )

    def _game_panels(self, shared: SharedPanels, viewer: Viewer) -> Panels:
        """Return the panels that viewers who see alike can share. Each names its inputs here."""
        game, lineup = shared.game, shared.lineup
        memo, scene, seen = self._memos, game.scene, (game, viewer)
        chase = lineup, scene, [*scene.leads, *scene.facts], panels.down(game)
        characters, vehicles = (lineup, game.characters), (lineup, game.vehicles)
        encounter = game.title, game.ruleset, game.options, game.gm_points, game.session
        return Panels(
            initiative=shared.initiative,
            chase=memo["chase"].get(chase, panels.chase_panel, *seen),
            vehicles=memo["vehicles"].get(vehicles, _vehicles_panel, *seen),
            characters=memo["characters"].get(characters, panels.characters_panel, *seen),
            sheets=memo["sheets"].get((lineup,), panels.sheets_panel, *seen),
            encounter=memo["encounter"].get(encounter, panels.encounter_panel, *seen),
        )


def _own_panels(game: Game, roster: Roster, viewer: Viewer) -> _Own:
    table = panels.table_panel(roster, game, viewer)
    return viewer.alike(game), table, panels.you_panel(game, viewer)


def _vehicles_panel(game: Game, viewer: Viewer) -> tuple[VehicleRow, ...]:
    """Return the vehicles, with the wound track of each one that has its own."""
    rows, ruleset = panels.vehicles_panel(game, viewer), rulesets().get(game.ruleset)
    if ruleset is None or ruleset.vehicle_wound_track is None:
        return rows
    tracks = ((row, ruleset.vehicle_wound_track(game, row.name)) for row in rows)
    return tuple(
        row if track == ruleset.wound_track else replace(row, wound_track=track)
        for row, track in tracks
    )


def changes(was: Panels, now: Panels) -> Panels | None:
    """Return the panels of `now` that differ from those of `was`, or None if none does."""
    if was == now:
        return None
    named = zip(Panels.__struct_fields__, new := astuple(now), strict=True)
    return Panels(**dict(compress(named, map(ne, astuple(was), new))))


def panels_at(
    timeline: Timeline, moment: Moment, viewer: Viewer, offers: OfferIndex | None = None
) -> Panels:
    """Return all of a viewer's panels at one moment."""
    screen = Screen(timeline, viewer)
    screen.show(moment, offers or OfferIndex(moment))
    return screen.panels


def _timeline_panel(timeline: Timeline, moment: Moment) -> TimelinePanel:
    can_undo = timeline.before_action(timeline[moment.tip].opened)
    return TimelinePanel(
        undo=_action_caption(timeline, moment.tip) if can_undo else None,
        redo=_action_caption(timeline, moment.redo[0]) if moment.redo else None,
        take_backs=tuple(take_back_rows(timeline, moment)),
    )


def _action_caption(timeline: Timeline, tip: int) -> str:
    if timeline.fix_ending_at(tip):
        return "The correction of the past"
    declared = timeline.declaration(tip)
    return caption(declared) if declared else "The last action"
