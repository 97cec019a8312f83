"""Makes a whole ruleset out of the core and what is particular to one kind of chase."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from getaway_events.cast import Character
from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.ruleset import Move, Ruleset, SceneKind, take_the_usual
from getaway_rules.steps import Context, Knows, Offer, Rule

from . import bennies, conditions
from . import tools as core
from .catalogue import catalogue
from .downtime.rest import downtime, downtime_tools
from .engagement import part_the_separated
from .explain import explain
from .fight import autopilot as fight_autopilot
from .fight.handover import handover_tools
from .fight.places import LAST_RIDE
from .fight.tools import melee_tools, placing_tools
from .groups.scenes import ACT_ALONE, with_groups
from .harm.tools import harm_tools, set_wounds
from .harm.wounds import MOST_WOUNDS
from .notation import read_shorthand
from .powers import points
from .powers.definitions import read_power
from .powers.ongoing import end_orphans
from .powers.tools import power_tools
from .readers import read_sheets
from .setting import SETTINGS, Setting, is_fight
from .sheets import CharacterSheet, VehicleSheet
from .stats import WILD_CARD_WOUNDS, wounds_borne
from .vocabulary import VOCABULARY


def savage_worlds_ruleset(
    setting: Setting,
    *,
    id: str,
    title: str,
    credit: str,
    package: str,
    scenes: dict[str, SceneKind],
    tools: Callable[[Game], Iterable[Offer]],
    advise: Callable[[Game, Knows, Sequence[Offer]], Move],
    naming_marks: tuple[str, ...] = (),
) -> Ruleset:
    """Return the ruleset, and tell the core its setting. The keywords are those of `Ruleset`.

    `tools` and `advise` are for the ruleset's own scenes. A fight has the core's.
    """
    SETTINGS[id] = setting
    scenes = {name: with_groups(_with_upkeep(kind)) for name, kind in scenes.items()}

    all_conditions = (*conditions.CONDITIONS, *setting.stances, *setting.party_conditions)

    def all_tools(game: Game) -> Iterator[Offer]:
        yield from (placing_tools if is_fight(game) else tools)(game)
        yield from handover_tools(scenes, game)
        yield from core.tools(game)
        yield from harm_tools(game)
        yield from melee_tools(game)
        yield from power_tools(game)
        yield from downtime_tools(game)

    def advice(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
        if any(offer.action == ACT_ALONE for offer in offers):  # a group does what is usual
            return take_the_usual(game, knows, offers)
        return (fight_autopilot.advise if is_fight(game) else advise)(game, knows, offers)

    return Ruleset(
        id=id,
        title=title,
        credit=credit,
        package=package,
        system=__package__,
        scenes=scenes,
        character_sheet=CharacterSheet,
        vehicle_sheet=VehicleSheet,
        switches=setting.switches,
        currency=bennies.BENNIES,
        starting_points=bennies.starting,
        outfit=_outfit,
        gm_points_per_player=1,
        wound_track=WILD_CARD_WOUNDS,
        vehicle_wound_track=wounds_borne,
        most_wounds=MOST_WOUNDS,
        conditions=all_conditions,
        set_wounds=set_wounds,
        set_condition=core.set_condition,
        tools=all_tools,
        downtime=downtime(all_conditions),
        vocabulary=VOCABULARY,
        catalogue=catalogue,
        read_power=read_power,
        explain=explain,
        notation=read_shorthand,
        notation_hint="s8+2, e6-1, 2d6!",
        read_sheets=read_sheets,
        advise=advice,
        naming_marks=(*naming_marks, LAST_RIDE),
    )


def _with_upkeep(kind: SceneKind) -> SceneKind:
    """Return a kind of scene that also keeps track of who is engaged, and whose powers last."""

    def judge(context: Context) -> Rule[None]:
        yield from end_orphans(context)
        yield from kind.judge(context)
        yield from part_the_separated(context)

    return dataclasses.replace(kind, judge=judge)


def _outfit(game: Game, who: Character) -> Character:
    sheet = as_form(who.sheet, CharacterSheet)
    power_points = points.starting(sheet, game.abilities)
    return replace(
        who,
        points=bennies.starting(who, game.abilities),
        conditions=conditions.of_fatigue(sheet.fatigue),
        counters={points.POWER_POINTS: power_points} if power_points else {},
    )
