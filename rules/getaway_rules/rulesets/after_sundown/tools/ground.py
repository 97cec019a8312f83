"""The GM's tools for setting a range, cover or the state of the road, and for letting time pass."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_projections.panels import spell_speed
from getaway_rules import happen
from getaway_rules.fields import choice, number, text
from getaway_rules.marks import wipe
from getaway_rules.scenario.speed import read_speed
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Offer, Rule

from ..drive import roads
from ..gear import RANGES
from ..round.escapes import STUCK_UNTIL
from ..round.plans import range_title
from ..round.reactions import COVER_HERE, cover_to_hand
from ..round.strikes import RANGE_RULED
from ..settings import CLOSE_QUARTERS, DRIVE

_RANGE: Final = choice(RANGE_RULED, "Range", {which: range_title(which) for which in RANGES})


def ground_tools(game: Game) -> Iterator[Offer]:
    if game.scene.kind in (CLOSE_QUARTERS, DRIVE):
        yield Offer(
            "set-range",
            "Correct the range of this attack, or the next",
            None,
            _note,
            fields=(_RANGE,),
            cite="AS-8",
            says=lambda values: f"The GM rules that the range is {range_title(values['range'])}",
        )
        yield Offer(
            "set-cover",
            "Say what a dive gains",
            None,
            _note,
            fields=(number(COVER_HERE, "Cover", cover_to_hand(game), 0, 2),),
            cite="AS-19",
            says=lambda values: f"The GM rules that the cover here is worth +{values['cover']}",
        )
    if any(key == STUCK_UNTIL for _, key in game.marks):
        label, says = "Let time pass for a new try at untangling", "Time passes"
        yield Offer("pass-time", label, None, _pass_time, cite="AS-20", says=says)
    if game.scene.kind == DRIVE:
        what, slowdown = roads.conditions(game)
        fields = (
            text(roads.CONDITIONS, "Conditions", what),
            text(roads.SLOWDOWN, "Off each safe speed", slowdown),
            number(roads.JUMP_THRESHOLD, "Threshold to jump on", roads.jump_threshold(game), 4, 5),
        )
        label, says = "Change the road's conditions", "The conditions on the road change"
        yield Offer(
            "set-road",
            label,
            None,
            _set_road,
            fields=fields,
            cite="AS-39",
            says=says,
            present=_road,
        )


def _road(game: Game, _: Values) -> Values:
    what, slowdown = roads.conditions(game)
    threshold = roads.jump_threshold(game)
    return {roads.CONDITIONS: what, roads.SLOWDOWN: slowdown, roads.JUMP_THRESHOLD: threshold}


def _note(context: Context, values: Values) -> Rule[None]:
    """Store each value in the scene's mark that has its field's name."""
    for key, value in values.items():
        yield from happen.mark(context.game, "", key, value)


def _pass_time(context: Context, values: Values) -> Rule[None]:
    yield from wipe(context, [STUCK_UNTIL])


def _set_road(context: Context, values: Values) -> Rule[None]:
    try:
        slowdown = spell_speed(read_speed(values[roads.SLOWDOWN] or "0 km/h"))
    except ValueError as error:
        raise FaultError(roads.SLOWDOWN, str(error)) from None
    yield from _note(context, values | {roads.SLOWDOWN: slowdown})
