"""Tells of a roll so that nobody learns more from it than its odds would have told them."""

from collections.abc import Callable

from msgspec.structs import replace

from getaway_events.dice import Purpose, Roll, Rolled
from getaway_events.event import GM_ONLY
from getaway_projections.game import Game
from getaway_rules.steps import Knows, Rule, all_knowing


def show_roll(
    game: Game,
    name: str | None,
    purpose: Purpose,
    shown: tuple[str, ...],
    as_known: Callable[[Knows], Roll],
    *,
    discarded: bool = False,
) -> Rule[Roll]:
    """Tell of a roll, and return it as the roller's own player sees it.

    `shown` are the actors whose numbers appear even in the outline. `as_known` gives the roll as it
    is for somebody who knows certain sheets. If it asks about a masked one, then only those who
    know that sheet get the whole roll, and the others an outline.
    """
    secrets: list[str] = []

    def known_to_roller(other: str) -> bool:
        if other not in shown and not (game.has(other) and game.is_open(other)):
            secrets.append(other)
        return other not in secrets

    outline, readers = as_known(known_to_roller), game.knowing(*shown)
    insiders = game.knowing(*shown, *secrets) if all(map(game.has, secrets)) else GM_ONLY
    if not secrets:
        told = Rolled(name, purpose, outline, audience=readers)
    elif insiders == readers:
        told = Rolled(name, purpose, as_known(all_knowing), audience=readers)
    else:
        told = Rolled(name, purpose, as_known(all_knowing), outline, readers, audience=insiders)
    yield replace(told, discarded=True) if discarded else told
    return outline
