"""The chase of the Savage Worlds rulebook, on a row of Chase Cards. Its manual is in docs/rules."""

from getaway_rules.systems.savage_worlds.conditions import STANCES
from getaway_rules.systems.savage_worlds.fight.scene import FIGHT
from getaway_rules.systems.savage_worlds.rulesets import savage_worlds_ruleset
from getaway_rules.systems.savage_worlds.setting import Setting
from getaway_rules.systems.savage_worlds.stats import scale_of

from .autopilot import advise
from .bumps import BUMPED_BY, BUMPED_IN, forget_bumps
from .row import inches
from .scenes import CHASE, RACE
from .settings import Switches
from .tools import tools
from .trouble import STUMBLING, hurt_crew, keep_control, note_roll

_SETTING = Setting(
    switches=Switches,
    inches=inches,
    maneuvering_skills={  # CH-3
        "car": "driving",
        "truck": "driving",
        "motorcycle": "driving",
        "bicycle": "athletics",
        "mount": "riding",
        "wagon": "riding",
        "boat": "boating",
        "plane": "piloting",
    },
    vehicle_wounds=lambda size: 3 + max(scale_of(size), 0) // 2,  # CH-20
    stances=STANCES,
    runners_run=True,  # CH-4
    after_vehicle_damage=keep_control,
    after_wreck=hurt_crew,
    after_roll=note_roll,
    after_turn=forget_bumps,
    party_conditions=(STUMBLING,),
)

RULESET = savage_worlds_ruleset(
    _SETTING,
    id="swade",
    title="Savage Worlds",
    credit=(
        "The chase rules are those of Savage Worlds Adventure Edition. Savage Worlds belongs to "
        "Pinnacle Entertainment Group. This is an unofficial tool."
    ),
    package=__name__,
    scenes={"chase": CHASE, "race": RACE, "fight": FIGHT},
    tools=tools,
    advise=advise,
    naming_marks=(BUMPED_BY, BUMPED_IN),
)
