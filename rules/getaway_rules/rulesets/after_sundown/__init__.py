"""After Sundown: rounds, escapes, chases, hide and seek, and driving."""

from getaway_rules.forms import as_form
from getaway_rules.ruleset import Ruleset

from . import settings, wounds
from .chase import long
from .conditions import CONDITIONS
from .dice import EDGE
from .notation import read_pool
from .sheets import CharacterSheet, Switches, VehicleSheet

RULESET = Ruleset(
    id="after-sundown",
    title="After Sundown",
    credit="After Sundown is by Frank Trollman, who released it under CC0.",
    package=__name__,
    scenes={
        settings.LONG_CHASE: long.SCENE,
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
    notation=read_pool,
    notation_hint="p7",
)
