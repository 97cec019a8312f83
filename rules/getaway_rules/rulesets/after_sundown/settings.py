"""The keys of `[scene]`, for each kind of scene."""

from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, Struct

from getaway_projections.game import Game
from getaway_rules.forms import as_form
from getaway_rules.scenario.speed import SpeedText

from .gear import Range
from .spans import SpanText
from .traits import Label

F = TypeVar("F", bound=Struct)

LONG_CHASE: Final = "long-chase"
SHORT_CHASE: Final = "short-chase"
CLOSE_QUARTERS: Final = "close-quarters"
HIDE_AND_SEEK: Final = "hide-and-seek"
DRIVE: Final = "drive"

# The GM may end any scene with any of these (AS-33).
OUTCOMES: Final = ("escaped", "caught", "found", "won", "arrived", "crashed", "stranded", "mixed")

Area = Literal["closet", "bedroom", "basement", "house", "library", "mall", "mountain", "woods"]
Lead = Literal["narrow", "wide"]


class Chase(Struct, frozen=True):
    lead: Annotated[Lead, Meta(description="At which a long chase begins.")] = "narrow"


class Ground(Struct, frozen=True):
    range: Annotated[Range, Meta(description="Between the sides, to begin with.")] = "adjacent"
    cover: Annotated[
        int, Meta(ge=0, le=2, description="What a dive gains: 0 where there is no cover.")
    ] = 1
    engine_running: Annotated[
        bool, Meta(description="Off: the quarry's vehicles have yet to be started.")
    ] = True


class Fight(Ground, frozen=True):
    lead: Annotated[
        Literal["caught", "narrow", "wide"],
        Meta(description="Pursuers who are not yet at caught close a step each round."),
    ] = "caught"


class Search(Chase, frozen=True):
    area: Annotated[Area, Meta(description="The one that the seeker searches.")] = "basement"
    base_time: Annotated[SpanText | None, Meta(description="In place of the area's.")] = None


class Place(Struct, frozen=True):
    name: Label
    safe_speed: Annotated[SpeedText | None, Meta(description="On the way here.")] = None


class Road(Ground, frozen=True):
    route: Annotated[
        tuple[Place, ...], Meta(min_length=2, max_length=20, description="The start comes first.")
    ] = (Place("Here"), Place("Safety"))
    safe_speed: Annotated[SpeedText, Meta(description="Where a place names none.")] = "50 km/h"
    conditions: Annotated[str, Meta(max_length=60, description="Such as fog or a storm.")] = ""
    slowdown: Annotated[
        SpeedText | None, Meta(description="What the conditions take off each safe speed.")
    ] = None
    jump_threshold: Annotated[
        int, Meta(ge=4, le=5, description="To jump on a vehicle as it passes.")
    ] = 4
    lead: Annotated[Lead, Meta(description="Over any vehicle that follows.")] = "narrow"


def settings(game: Game, form: type[F]) -> F:
    """Return the scene's settings as `form`, with defaults for keys that this scene lacks."""
    return as_form(game.scene.settings, form)
