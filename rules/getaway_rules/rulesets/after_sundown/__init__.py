"""After Sundown: rounds, escapes, chases, hide and seek, and driving."""

from collections.abc import Iterator
from dataclasses import replace

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.ruleset import Ruleset, SceneKind
from getaway_rules.steps import Context, Offer, Rule

from . import close_quarters, hiding, settings, wounds
from .autopilot import advise
from .catalogue import catalogue
from .chase import long, short
from .conditions import CONDITIONS
from .dice import EDGE
from .downtime import DOWNTIME
from .drive import scene as drive
from .effects import VOCABULARY
from .explain import explain
from .notation import read_pool
from .pools import TRACK
from .powers import points
from .powers.offers import power_offers
from .readers import read_sheets
from .round.turns import NAMING_MARKS
from .sheets import CharacterSheet, Switches, VehicleSheet
from .tools import tools


def _with_powers(kind: SceneKind) -> SceneKind:
    """Return a kind of scene with what powers add to every kind."""

    def offers(game: Game) -> Iterator[Offer]:
        yield from power_offers(game)
        yield from kind.offers(game)

    def judge(context: Context) -> Rule[None]:
        yield from points.follow_sheets(context)
        yield from kind.judge(context)

    return replace(kind, offers=offers, judge=judge)


RULESET = Ruleset(
    id="after-sundown",
    title="After Sundown",
    credit="After Sundown is by Frank Trollman, who released it under CC0.",
    package=__name__,
    scenes={
        settings.LONG_CHASE: _with_powers(long.SCENE),
        settings.SHORT_CHASE: _with_powers(short.SCENE),
        settings.HIDE_AND_SEEK: _with_powers(hiding.SCENE),
        settings.DRIVE: _with_powers(drive.SCENE),
        settings.CLOSE_QUARTERS: _with_powers(close_quarters.SCENE),
    },
    character_sheet=CharacterSheet,
    vehicle_sheet=VehicleSheet,
    switches=Switches,
    currency=EDGE,
    starting_points=lambda character: as_form(character.sheet, CharacterSheet).traits.edge,
    outfit=points.outfit,
    wound_track=TRACK,
    most_wounds=TRACK,
    conditions=CONDITIONS,
    set_wounds=wounds.set_wounds,
    set_condition=wounds.set_condition,
    tools=tools,
    downtime=DOWNTIME,
    naming_marks=NAMING_MARKS,
    vocabulary=VOCABULARY,
    catalogue=catalogue,
    explain=explain,
    read_sheets=read_sheets,
    advise=advise,
    notation=read_pool,
    notation_hint="p7",
)
