"""Steel Horizons: chases, races and fights for Savage Worlds. Its manual is in docs/rules."""

from getaway_rules.systems.savage_worlds.conditions import EVADING, STEADY
from getaway_rules.systems.savage_worlds.fight.scene import FIGHT
from getaway_rules.systems.savage_worlds.harm.crashes import out_of_control
from getaway_rules.systems.savage_worlds.rulesets import savage_worlds_ruleset
from getaway_rules.systems.savage_worlds.setting import Setting

from .autopilot import advise
from .chase import CHASE
from .complications import note_wild_one
from .driving import STOPPED
from .escapes import OWED, count_turn
from .race import RACE
from .ranges import PICKED, inches
from .switches import Switches
from .tools import tools

_SETTING = Setting(
    switches=Switches,
    inches=inches,
    maneuvering_skills={  # SH-17
        "car": "driving",
        "truck": "driving",
        "motorcycle": "driving",
        "bicycle": "athletics",
        "mount": "riding",
        "wagon": "riding",
        "boat": "piloting",
        "plane": "piloting",
    },
    vehicle_wounds=lambda size: 3,  # SH-31
    after_vehicle_damage=lambda context, vehicle, _: out_of_control(context, vehicle),  # SH-32
    after_roll=note_wild_one,
    after_turn=count_turn,
    stances=(EVADING, STEADY),
    party_conditions=(STOPPED,),
)

RULESET = savage_worlds_ruleset(
    _SETTING,
    id="steel-horizons",
    title="Steel Horizons",
    credit=(
        "The chase rules are those of the Steel Horizons setting. Savage Worlds belongs to "
        "Pinnacle Entertainment Group. This is an unofficial tool."
    ),
    package=__name__,
    scenes={"chase": CHASE, "race": RACE, "fight": FIGHT},
    tools=tools,
    advise=advise,
    naming_marks=(PICKED, OWED),
)
