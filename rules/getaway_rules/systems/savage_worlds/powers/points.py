"""Power Points, and the arcane skill that goes with them (SW-42, SW-43)."""

from typing import Final

from getaway_events.effects import Ability
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects.vocabulary import squash
from getaway_rules.steps import Context, Rule

from ..abilities import on_sheet, rule
from ..sheets import CharacterSheet, person

POWER_POINTS: Final = "Power Points"  # the name of the counter
RECHARGE: Final = 5  # what a Benny or an hour's rest restores

# Each arcane skill, with its Arcane Background and the Power Points that this starts with.
_BACKGROUNDS: Final = {
    "spellcasting": ("magic", 10),
    "faith": ("miracles", 10),
    "psionics": ("psionics", 10),
    "focus": ("gifted", 15),
    "weird-science": ("weirdscience", 15),
}


def arcane_skill(sheet: CharacterSheet) -> str:
    """Return the skill that a sheet casts with: its best arcane one, unless it names another."""
    if sheet.arcane_skill:
        return sheet.arcane_skill
    if skilled := [skill for skill in _BACKGROUNDS if skill in sheet.traits]:
        return max(skilled, key=sheet.die)
    edges = squash(" ".join(sheet.edges))
    return next((s for s, (name, _) in _BACKGROUNDS.items() if name in edges), "spellcasting")


def starting(sheet: CharacterSheet, defined: tuple[Ability, ...] = ()) -> int | None:
    """Return a sheet's full Power Points. One with powers and no number has the usual number."""
    if sheet.power_points is not None or not sheet.powers:
        return sheet.power_points
    _, usual = _BACKGROUNDS.get(arcane_skill(sheet), _BACKGROUNDS["spellcasting"])
    effects = on_sheet(sheet, defined).always
    return usual + sum(e.amount for e in effects if e.kind == "number" and "power-points" in e.of)


def full(game: Game, name: str) -> int:
    return max(starting(person(game, name), game.abilities) or 0, 0)


def left(game: Game, name: str) -> int:
    most = full(game, name)
    return min(most, game.character(name).counters.get(POWER_POINTS, most))


def change(context: Context, name: str, by: int, why: str = "") -> Rule[None]:
    """Add to somebody's Power Points, or take from them, between none and their full number."""
    game = context.game
    had = left(game, name)
    if (now := max(0, min(had + by, full(game, name)))) != had:
        yield from happen.count(game, name, POWER_POINTS, now, why)


def surge(context: Context, name: str) -> Rule[None]:
    """Restore the points of somebody with Power Surge, who has been dealt a Joker."""
    if edge := rule(context.game, name, "power-surge"):
        yield from change(context, name, RECHARGE * max(edge.amount, 1), edge.name)


def rest(context: Context, name: str, hours: int, why: str) -> Rule[None]:
    edge = rule(context.game, name, "rapid-recharge")
    return change(context, name, hours * RECHARGE * max(edge.amount if edge else 1, 1), why)
