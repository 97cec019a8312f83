"""Power Points (AS-46), which last from scene to scene."""

from typing import Final

from msgspec.structs import replace

from getaway_events.cast import Character
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.steps import Context, Rule

from ..abilities import names_on, read_names
from ..conditions import DEAD
from ..sheets import CharacterSheet

POWER_POINTS: Final = "Power Points"  # the name of the counter
MOST_POINTS: Final = 40


def _maximum(game: Game, who: Character) -> int:
    sheet = as_form(who.sheet, CharacterSheet)
    has_any = sheet.powers or (
        sheet.advantages and read_names(names_on(sheet), game.abilities).levels
    )
    return 10 + 3 * sheet.potency if has_any or sheet.potency else 0


def full(game: Game, name: str) -> int:
    return _maximum(game, game.character(name))


def left(game: Game, name: str) -> int:
    who, most = game.character(name), full(game, name)
    return min(most, who.counters.get(POWER_POINTS, 0 if DEAD in who.conditions else most))


def change(context: Context, name: str, by: int, why: str = "") -> Rule[None]:
    """Add to somebody's Power Points, or take from them, between none and their maximum."""
    game = context.game
    if most := full(game, name):
        now = max(0, min(left(game, name) + by, most))
        yield from happen.count(game, name, POWER_POINTS, now, why)


def outfit(game: Game, who: Character) -> Character:
    most = _maximum(game, who)
    return replace(who, counters=who.counters | {POWER_POINTS: most}) if most else who


def follow_sheets(context: Context) -> Rule[None]:
    """Bring each reserve in line with a sheet that has gained or lost powers or Potency."""
    for name, who in context.game.characters.items():
        if POWER_POINTS in who.counters or who.sheet.get("powers") or who.sheet.get("potency"):
            game = context.game
            now = left(game, name) if full(game, name) else None
            yield from happen.count(game, name, POWER_POINTS, now)
