"""The house rules of a Steel Horizons encounter."""

from typing import Annotated, Literal

from msgspec import Meta

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.systems.savage_worlds import setting


class Switches(setting.Switches, frozen=True):
    wound_cap: setting.WoundCap = True
    escape: Annotated[
        Literal["at-once", "after-pursuers"],
        Meta(description="Whether pursuers get one more turn once a quarry is at extreme range."),
    ] = "at-once"
    race_tokens: Annotated[
        Literal["per-band", "total"],
        Meta(description="Whether a race's tokens are for each of its four bands, or for all."),
    ] = "per-band"


def switches(game: Game) -> Switches:
    return as_form(game.options, Switches)
