"""The powers that somebody can cast, and what each costs them."""

import re
from typing import Final, NamedTuple

from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules.effects.vocabulary import squash
from getaway_rules.memo import per_game

from ..sheets import MOST_COST, person
from .definitions import Power, PowerForm, all_powers

GADGET: Final = "gadget"  # the kind of the effect that lends its bearer one use of a power
USUAL_COST: Final = 1  # of a power that is neither listed nor priced by its sheet

_BARE_NAME: Final = re.compile(r"[^(\[:\u2014]*")
# A cost in brackets: "Bolt (2)", "Bolt (fire, 2 PP)", "Bolt (cost: 2)".
_COST: Final = re.compile(
    r"[(\[] *([0-9]{1,3}) *[)\]]"
    r"|(?<![\w+])([0-9]{1,3}) *(?:pp|ppe|isp|(?:power )?points?)\b"
    r"|\b(?:cost|pp|power points):? *([0-9]{1,3})\b",
    re.IGNORECASE,
)


class Known(NamedTuple):
    printed: str
    power: Power
    cost: int | None  # None if neither the sheet nor a definition gives one
    is_listed: bool = True


def bare_name(printed: str) -> str:
    """Return a power's name without the trapping or the cost that follows it."""
    return (match[0].strip() if (match := _BARE_NAME.match(printed)) else "") or printed


def _printed_cost(printed: str) -> int | None:
    match = _COST.search(printed)
    return min(int(match[match.lastindex or 0]), MOST_COST) if match else None


def meant_by(game: Game, printed: str) -> list[Power]:
    """Return the powers that a name on a sheet stands for. "Sloth/Speed" is two."""
    powers = all_powers(game)
    for name in (squash(printed), squash(bare_name(printed))):
        if found := [p for key, p in powers.items() if name in (key, *map(squash, p.form.also))]:
            return found
    return []


def is_gadget(effect: Effect) -> bool:
    return effect.kind == GADGET


@per_game
def known_powers(game: Game, name: str) -> dict[str, Known]:
    """Return somebody's powers by the names that are offered. Those that are listed come first."""
    sheet = person(game, name)
    costs = {squash(power): cost for power, cost in sheet.power_costs.items()}
    gadgets = (effect.of[0] for effect in game.characters[name].effects if is_gadget(effect))
    found: dict[str, Known] = {}
    for printed in (*sheet.powers, *gadgets):
        bare, meant = bare_name(printed), meant_by(game, printed)
        own = costs.get(squash(printed), costs.get(squash(bare), _printed_cost(printed)))
        for power in meant:
            cost = costs.get(squash(power.name), power.form.cost) if own is None else own
            found.setdefault(squash(power.name), Known(printed, power, cost))
        if not meant:
            unlisted = Power(PowerForm(name=bare[:1].upper() + bare[1:], cost=0))
            found.setdefault(squash(bare), Known(printed, unlisted, own, is_listed=False))
    ordered = sorted(found.values(), key=lambda known: not known.is_listed)
    return {known.power.name: known for known in ordered}


def is_caster(game: Game, name: str) -> bool:
    effects = game.characters[name].effects
    return bool(person(game, name).powers or (effects and any(map(is_gadget, effects))))
