"""Healing rolls, natural healing, and whether a fallen Extra lives (SW-40)."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.marks import counted
from getaway_rules.steps import Context, Offer, RefusedError, Rule

from ..abilities import rule
from ..checks import Plan, when
from ..conditions import DEAD, has
from ..harm.dying import die, go_down
from ..harm.wounds import set_wounds
from ..rolls import Result, attempt
from ..sheets import is_wild_card
from ..stats import wounds_borne
from .rolls import helper_field, roll_tool, slow_plan, wounds_mended

_SURVIVED: Final = "survived"  # a mark on a fallen Extra who has made their Vigor roll
_KIT: Final = flag("kit", "With a medical kit", default=True)
_AGAIN: Final = advanced(flag("again", "Allow a second try"))


def healing_tools(game: Game) -> Iterator[Offer]:
    hurt = [
        name
        for name, who in game.characters.items()
        if who.wounds and DEAD not in who.conditions and not game.hidden(name)
    ]
    hurt.sort(key=lambda name: not game.characters[name].player)
    treatable = [name for name in hurt if not rule(game, name, "healed-by-magic")]
    if treatable and (healer := helper_field(game, "healer", "Healer", "healing")):
        yield roll_tool(
            game,
            "heal",
            "Roll Healing",
            "SW-40",
            *(choice("target", "Patient", treatable), healer, _KIT, _AGAIN),
            plan=_treatment,
            rule=_treat,
            says=lambda values: f"{values['healer']} tends to {values['target']}",
        )
    if living := [name for name in treatable if not rule(game, name, "healed-by-repair")]:
        yield roll_tool(
            game,
            "natural-healing",
            "Roll for natural healing",
            "SW-40",
            choice("target", "Who", living),
            plan=_natural_healing,
            rule=_heal_naturally,
            says=lambda values: f"{values['target']} rests for some days",
        )
    if fallen := [name for name in hurt if _is_in_doubt(game, name)]:
        yield roll_tool(
            game,
            "survive",
            "Roll for a fallen Extra",
            "SW-40",
            choice("target", "Who", fallen),
            plan=_survival,
            rule=_survive,
            says=lambda values: f"{values['target']} may yet live",
        )


def _is_in_doubt(game: Game, name: str) -> bool:
    is_down = has(game, name, INCAPACITATED) and not is_wild_card(game, name)
    return is_down and not game.mark(name, _SURVIVED)


def _treatment(game: Game, values: Values) -> Plan:
    skill = "repair" if rule(game, values["target"], "healed-by-repair") else "healing"
    return slow_plan(game, values["healer"], skill, values, when(not values["kit"], "no kit", -1))


def _natural_healing(game: Game, values: Values) -> Plan:
    return slow_plan(game, values["target"], "vigor", values, purpose=("natural-healing",))


def _survival(game: Game, values: Values) -> Plan:
    return slow_plan(game, values["target"], "vigor", values)


def _treat(context: Context, values: Values) -> Rule[None]:
    """Each healer has one try, and another only for Wounds that were taken since."""
    game, healer, patient = context.game, values["healer"], values["target"]
    tried = f"treated-by:{healer}"  # a mark: the Wounds that this healer left
    if game.character(patient).wounds <= counted(game, patient, tried) and not values["again"]:
        reason = f"{healer} has had their one try. Pick another healer, or allow a second try."
        raise RefusedError(reason, "healer")
    result = yield from attempt(context, _treatment(game, values), "treatment")
    yield from _apply(context, patient, result)
    yield from happen.mark(context.game, patient, tried, context.game.character(patient).wounds)


def _heal_naturally(context: Context, values: Values) -> Rule[None]:
    result = yield from attempt(context, _natural_healing(context.game, values), "roll to heal")
    yield from _apply(context, values["target"], result)


def _apply(context: Context, name: str, result: Result) -> Rule[None]:
    """Wounds past the one that felled somebody do not count, so healing any one gets them up."""
    game = context.game
    wounds, borne = game.character(name).wounds, wounds_borne(game, name)
    if result.critical:
        yield from set_wounds(context, name, wounds + 1)
        if wounds == borne and is_wild_card(game, name):
            yield from go_down(context, name)
    elif result.success:
        left = max(0, min(wounds, borne + 1) - wounds_mended(result))
        yield from set_wounds(context, name, left, "healed")


def _survive(context: Context, values: Values) -> Rule[None]:
    name = values["target"]
    if (yield from attempt(context, _survival(context.game, values), "roll to survive")).success:
        yield happen.narrate(context.game, f"{name} will live", name)
    else:
        yield from die(context, name)
    yield from happen.mark(context.game, name, _SURVIVED, True)
