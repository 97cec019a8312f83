"""Says which of the names on a sheet Getaway applies, and which it leaves to the table."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from getaway_events.wire.http import AbilityRow, AbilityStatus
from getaway_projections.game import Game
from getaway_rules.scenario import spelling

from .abilities import names_on, power_of, read_names
from .catalogue import catalogue
from .catalogue.power import Power
from .effects import LEVELS
from .sheets import sheet

_MOST_SEARCHES: Final = 10  # for near misses on one sheet, since each takes a few milliseconds


def explain(game: Game, name: str) -> Iterator[AbilityRow]:
    printed = sheet(game, name)
    own = read_names(names_on(printed), game.abilities)
    known = [ability.name for ability in catalogue(game.abilities).abilities.values()]
    unknown = (each.printed for each in own.listed if each.ability is None)
    meant = {each: spelling.nearest(each, known) for each in islice(unknown, _MOST_SEARCHES)}
    for listed in own.listed:
        if (power := power_of(listed)) is None:
            # Any other advantage is only text (AS-60), but every power has a known name.
            status: AbilityStatus = "unknown" if listed.printed in printed.powers else "table"
            near = meant.get(listed.printed)
            doubt = f'Did you mean "{near}"?' if near else ""
            yield AbilityRow(
                printed=listed.printed, name=listed.printed, status=status, doubt=doubt
            )
        elif listed.replaced_by:
            text = f"{listed.replaced_by} includes it."
            yield AbilityRow(printed=listed.printed, name=power.name, status="printed", text=text)
        else:
            status = _status(power)
            yield AbilityRow(
                printed=listed.printed, name=power.name, status=status, text=power.text
            )
    for discipline, level in own.levels.items():
        power, title = own.powers[discipline], f"{LEVELS[level - 1].capitalize()} {discipline}"
        yield AbilityRow(printed=title, name=title, status=_status(power), text=power.text)


def _status(power: Power) -> AbilityStatus:
    if not power.is_automated:
        return "table"
    return "on-request" if power.action or power.part_of else "applied"
