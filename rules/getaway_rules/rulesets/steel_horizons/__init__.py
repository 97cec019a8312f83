"""Steel Horizons: chases and races for Savage Worlds. Its manual is in docs/rules."""

from getaway_rules.ruleset import Ruleset
from getaway_rules.systems.savage_worlds.notation import read_shorthand
from getaway_rules.systems.savage_worlds.readers import read_sheets
from getaway_rules.systems.savage_worlds.sheets import CharacterSheet, Switches, VehicleSheet

from . import bennies
from .autopilot import advise
from .chase import CHASE
from .conditions import CONDITIONS
from .damage import WOUNDS_BORNE
from .race import RACE
from .tools import set_condition, set_wounds, tools

RULESET = Ruleset(
    id="steel-horizons",
    title="Steel Horizons",
    credit=(
        "The chase rules are those of the Steel Horizons setting. Savage Worlds belongs to "
        "Pinnacle Entertainment Group. This is an unofficial tool."
    ),
    package=__name__,
    scenes={"chase": CHASE, "race": RACE},
    character_sheet=CharacterSheet,
    vehicle_sheet=VehicleSheet,
    switches=Switches,
    currency=bennies.BENNIES,
    starting_points=bennies.starting,
    gm_points_per_player=1,
    wound_track=WOUNDS_BORNE,
    most_wounds=WOUNDS_BORNE + 1,
    conditions=CONDITIONS,
    set_wounds=set_wounds,
    set_condition=set_condition,
    tools=tools,
    tools_read=lambda game: game.initiative.order,
    notation=read_shorthand,
    notation_hint="s8+2, e6-1, 2d6!",
    read_sheets=read_sheets,
    advise=advise,
)
