"""The GM's tools that deal damage, set Wounds and roll on the vehicle tables."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import advanced, choice, flag, number, text
from getaway_rules.steps import Context, Offer, RefusedError, Rule

from ..attacks.plans import deals_words
from ..parties import able, is_machine, kind, running
from ..tools import tool
from ..traits import DamageDice, damage_dice, spell_damage
from . import crashes, wounds
from .damage import Blow
from .hits import strike

_CHARTS: Final = (crashes.OUT_OF_CONTROL, crashes.CRITICAL_HIT)
_TABLE: Final = choice("table", "Table", {str(chart.purpose): chart.name for chart in _CHARTS})
_OBSTACLES: Final = {0: "Nothing", 2: "Glass: +2", 4: "A steel door: +4", 8: "Brick: +8"}  # SW-8
_DAMAGE: Final = (
    text("dice", "Dice, such as 3d6"),
    number("damage", "Fixed damage, or a bonus to the dice", 0, 0, 200),
    number("ap", "AP", 0, 0, 100),
    advanced(flag("heavy", "From a Heavy Weapon")),
    advanced(choice("obstacle", "Through an obstacle, as Armor", _OBSTACLES)),
    advanced(text("deals", "Its kind, such as fire")),
)


def harm_tools(game: Game) -> Iterator[Offer]:
    fates, parties = game.scene.fates, running(game)
    crews = {party: able(game, party) for party in game.sides}
    # Those who are in play, found from the crews since this runs after every command.
    fit = {name for party in parties for name in crews[party]}
    machines = [p for p in parties if p in game.vehicles and is_machine(game, p)]
    targets = [name for name in game.characters if name in fit]
    if targets := targets + [name for name in machines if not game.vehicles[name].wrecked]:
        yield _damage_tool(tuple(targets))
    if parties:
        yield _table_tool(tuple(parties))
    if manned := [party for party, crew in crews.items() if crew]:
        manned.sort(key=lambda party: fates.get(party) != crashes.WRECKED)
        yield _crew_tool(tuple(manned), tuple(game.vehicles))


@lru_cache(maxsize=1024)
def _damage_tool(targets: tuple[str, ...]) -> Offer:
    return tool(
        "deal-damage",
        "Deal damage",
        _deal_damage,
        *(choice("target", "To", targets), *_DAMAGE),
        says=lambda values: f"The GM deals damage to {values['target']}",
        edits=[Edit("damage")],
    )


@lru_cache(maxsize=1024)
def _table_tool(parties: tuple[str, ...]) -> Offer:
    return tool(
        "roll-table",
        "Roll on a table",
        _roll_table,
        *(choice("target", "For", parties), _TABLE),
        says=lambda values: f"The GM calls for a roll on a table for {values['target']}",
    )


@lru_cache(maxsize=1024)
def _crew_tool(parties: tuple[str, ...], vehicles: tuple[str, ...]) -> Offer:
    def says(values: Values) -> str:
        aboard = "everybody aboard " if values["target"] in vehicles else ""
        return f"The GM rules damage for {aboard}{values['target']}"

    fields = choice("target", "Of", parties), number("dice", "d6 for each", 3, 1, 10)
    return tool("crew-damage", "Damage a crew", _damage_crew, *fields, says=says)


def _typed_dice(typed: str) -> DamageDice:
    if not typed or (typed.isascii() and typed.isdigit() and len(typed) <= 3):
        return DamageDice((), int(typed or 0), strength=False)
    try:
        dice = damage_dice(spell_damage(typed))
    except ValueError as error:
        raise RefusedError(f"{error}.", "dice") from None
    if dice.strength:
        raise RefusedError("Give the Strength die by its sides, as in d8+d6.", "dice")
    return dice


def _deal_damage(context: Context, values: Values) -> Rule[None]:
    dice = _typed_dice(values["dice"])
    if not (dice.sides or dice.bonus or values["damage"]):
        raise RefusedError("Give dice, a fixed damage, or both.", "dice")
    notes = [f"AP {values['ap']}"] * (values["ap"] > 0) + ["Heavy"] * values["heavy"]
    blow = Blow(
        what=f"damage to {values['target']}",
        sides=dice.sides,
        target=values["target"],
        notes=(*filter(None, [values["deals"]]), *notes),
        terms=(Term("fixed", dice.bonus + values["damage"], "die"),),
        facts=frozenset(deals_words(values["deals"])),
        ap=values["ap"],
        heavy=values["heavy"],
        shielding=values["obstacle"],
    )
    yield from strike(context, blow)


def _roll_table(context: Context, values: Values) -> Rule[None]:
    party = values["target"]
    if values["table"] == crashes.OUT_OF_CONTROL.purpose:
        return crashes.out_of_control(context, party)
    if not is_machine(context.game, party):
        raise RefusedError(f"{party} is not a vehicle that can take a Critical Hit.")
    return crashes.critical_hit(context, party)


def _damage_crew(context: Context, values: Values) -> Rule[None]:
    crew = able(context.game, values["target"])
    return wounds.hurt_by_chance(context, crew, (6,) * values["dice"], "crash damage")


def set_wounds(context: Context, name: str, number: int) -> Rule[None]:
    if name in context.game.characters:
        return wounds.set_wounds(context, name, number, RULING)
    if number and kind(context.game, name) == "mount":
        raise RefusedError("Horses are never hurt. Stop it, or put it out of the scene.")
    return crashes.set_wounds(context, name, number, RULING)
