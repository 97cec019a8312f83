"""Makes a whole ruleset out of the core and what is particular to one kind of chase."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from getaway_events.cast import Character
from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.ruleset import Move, Ruleset, SceneKind
from getaway_rules.steps import Knows, Offer

from . import bennies, conditions
from . import tools as core
from .catalogue import catalogue
from .explain import explain
from .harm.tools import harm_tools, set_wounds
from .harm.wounds import MOST_WOUNDS
from .notation import read_shorthand
from .readers import read_sheets
from .setting import SETTINGS, Setting
from .sheets import CharacterSheet, VehicleSheet
from .stats import WILD_CARD_WOUNDS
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
    """Return the ruleset, and tell the core its setting. The keywords are those of `Ruleset`."""
    SETTINGS[id] = setting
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
        most_wounds=MOST_WOUNDS,
        conditions=(*conditions.CONDITIONS, *setting.stances, *setting.party_conditions),
        set_wounds=set_wounds,
        set_condition=core.set_condition,
        tools=lambda game: (*tools(game), *core.tools(game), *harm_tools(game)),
        vocabulary=VOCABULARY,
        catalogue=catalogue,
        explain=explain,
        notation=read_shorthand,
        notation_hint="s8+2, e6-1, 2d6!",
        read_sheets=read_sheets,
        advise=advise,
        naming_marks=naming_marks,
    )


def _outfit(game: Game, who: Character) -> Character:
    fatigue = conditions.of_fatigue(as_form(who.sheet, CharacterSheet).fatigue)
    return replace(who, points=bennies.starting(who, game.abilities), conditions=fatigue)
