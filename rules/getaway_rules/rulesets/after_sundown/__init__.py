"""After Sundown: rounds, escapes, chases, hide and seek, and driving."""

from getaway_rules.forms import as_form
from getaway_rules.ruleset import Ruleset

from . import close_quarters, hiding, settings, wounds
from .autopilot import advise
from .chase import long, short
from .conditions import CONDITIONS
from .dice import EDGE
from .drive import scene as drive
from .effects import VOCABULARY
from .notation import read_pool
from .round.turns import NAMING_MARKS
from .sheets import CharacterSheet, Switches, VehicleSheet
from .tools import tools

RULESET = Ruleset(
    id="after-sundown",
    title="After Sundown",
    credit="After Sundown is by Frank Trollman, who released it under CC0.",
    package=__name__,
    scenes={
        settings.LONG_CHASE: long.SCENE,
        settings.SHORT_CHASE: short.SCENE,
        settings.HIDE_AND_SEEK: hiding.SCENE,
        settings.DRIVE: drive.SCENE,
        settings.CLOSE_QUARTERS: close_quarters.SCENE,
    },
    character_sheet=CharacterSheet,
    vehicle_sheet=VehicleSheet,
    switches=Switches,
    currency=EDGE,
    starting_points=lambda character: as_form(character.sheet, CharacterSheet).traits.edge,
    wound_track=wounds.TRACK,
    most_wounds=wounds.TRACK,
    conditions=CONDITIONS,
    set_wounds=wounds.set_wounds,
    set_condition=wounds.set_condition,
    tools=tools,
    naming_marks=NAMING_MARKS,
    vocabulary=VOCABULARY,
    advise=advise,
    notation=read_pool,
    notation_hint="p7",
)
