"""What happens between scenes in any ruleset: a new session, and time passing."""

from collections.abc import Collection
from typing import Final

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.scene import Narrated, SessionBegan
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Context, Rule

NO_TIME: Final = "none"
# Each span of time that the GM can let pass, with its label and its hours.
SPANS: Final = {
    "minutes": ("A few minutes", 0),
    "hour": ("An hour", 1),
    "two-hours": ("Two hours", 2),
    "night": ("A night", 8),
    "day": ("A day or more", 24),
}
_NEW_SESSION: Final = "a new session"
_TIME: Final = "time has passed"


def new_session(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    yield SessionBegan(audience=EVERYONE)
    yield from refresh_points(ruleset, context)


def refresh_points(ruleset: Ruleset, context: Context) -> Rule[None]:
    """Give everybody their starting points, whether they had more or fewer."""
    game = context.game
    if not ruleset.downtime.refreshes_points(game):
        return
    gains: dict[str | None, int] = {
        name: ruleset.fresh(game, who).points - who.points for name, who in game.characters.items()
    }
    players = sum(who.player for who in game.characters.values())
    gains[None] = (ruleset.gm_points_per_player or 0) * players - game.gm_points
    for name, gain in gains.items():
        if gain:
            yield happen.gain_points(game, name, ruleset.currency, gain, _NEW_SESSION)


def pass_time(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    everybody = {*context.game.characters, *context.game.vehicles}
    return let_time_pass(ruleset, context, values["time"], everybody)


def let_time_pass(
    ruleset: Ruleset, context: Context, span: str, resting: Collection[str]
) -> Rule[None]:
    """End whatever is short-lived on those who are `resting`, and give them the span's rest."""
    label, hours = SPANS[span]
    yield Narrated(f"Time passes: {label.lower()}", audience=EVERYONE)
    for name in (*context.game.characters, *context.game.vehicles):
        if name not in resting:
            continue
        yield from ruleset.downtime.rest(context, name, hours)
        yield from lifetime.remove(context.game, name, lambda each: each.ends != "never", _TIME)
        for condition in ruleset.downtime.passing:
            yield from happen.condition(context.game, name, condition, on=False, why=_TIME)
