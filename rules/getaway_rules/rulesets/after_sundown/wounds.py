"""The ten-box track, for people and vehicles alike (AS-13), and dying (AS-57)."""

from typing import Final

from getaway_events.cast import CharacterWounded, VehicleWounded
from getaway_projections.game import INCAPACITATED
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.steps import Context, Rule

from .abilities import number, rating, rule
from .conditions import DEAD, DYING, STANCES, TERMINAL, has, lift
from .gear import Harm
from .pools import BOXES_BEFORE, TRACK
from .powers import switches
from .powers.healing import healed

_BOXES: Final = {1: 1, 2: 3, 3: 6}  # by unsoaked damage; any more fills the track
_TERMINAL_FROM: Final = 5
DEAD_FROM: Final = 8
_MARKS: Final[dict[Harm, str]] = {"aggravated": "A", "lethal": "L", "normal": "N"}
_WHILE_DYING: Final = "Wounds while dying"  # a counter


def boxes_for(unsoaked: int) -> int:
    return _BOXES.get(unsoaked, TRACK) if unsoaked > 0 else 0


def wound(
    context: Context, name: str, unsoaked: int, harm: Harm, *, kills: bool = True
) -> Rule[None]:
    if not unsoaked:
        yield happen.resolved(context.game, name, "soak", "no harm done", True)
        return
    was, more = context.game.actor(name), boxes_for(unsoaked)
    # A Normal wound on a track full of Normal marks is Lethal.
    worsens = kills and harm == "normal" and was.boxes == _MARKS["normal"] * TRACK
    marks = _MARKS["lethal" if worsens else harm] * more
    yield from fill(context, name, "".join(sorted(was.boxes + marks))[:TRACK])
    if name not in context.game.characters or DEAD in was.conditions or not kills:
        return
    if unsoaked >= DEAD_FROM or (
        DYING in was.conditions and (yield from _fade(context, name, more))
    ):
        yield from lift(context, name, [TERMINAL])
        yield from _die(context, name)
    elif unsoaked >= _TERMINAL_FROM:
        yield from happen.condition(context.game, name, TERMINAL, on=True)


def _fade(context: Context, name: str, boxes: int) -> Rule[bool]:
    """Count a further wound of somebody dying, and return whether it reaches the threshold."""
    game = context.game
    now = game.character(name).counters.get(_WHILE_DYING, 0) + 1 + (boxes == TRACK)
    yield from happen.count(game, name, _WHILE_DYING, now)
    return now >= rating(game, name, "willpower") + number(game, name, "death-threshold")


def _die(context: Context, name: str, why: str = "") -> Rule[None]:
    yield from happen.condition(context.game, name, DEAD, on=True, why=why)
    yield from _stop_dying(context, name)
    yield from put_down(context, name)
    if name in context.game.characters:
        yield from switches.end_all(context, name)


def _stop_dying(context: Context, name: str) -> Rule[None]:
    yield from lift(context, name, [DYING])
    yield from happen.count(context.game, name, _WHILE_DYING, None)


def fill(context: Context, name: str, boxes: str, why: str = "") -> Rule[None]:
    game, full = context.game, len(boxes) == TRACK
    if name in game.vehicles:
        yield VehicleWounded(name, len(boxes), full, boxes, audience=game.seeing(name), why=why)
        return
    yield CharacterWounded(name, len(boxes), boxes, audience=game.seeing(name), why=why)
    if full and not rule(game, name, "stays-conscious"):
        yield from put_down(context, name)
    if full and _MARKS["normal"] not in boxes and not has(game, name, DEAD):
        yield from happen.condition(context.game, name, DYING, on=True)
    elif not full and game.character(name).wounds == TRACK:
        yield from lift(context, name, (INCAPACITATED, TERMINAL, DEAD))
        yield from _stop_dying(context, name)


def put_down(context: Context, name: str) -> Rule[None]:
    yield from happen.condition(context.game, name, INCAPACITATED, on=True)
    yield from lift(context, name, STANCES)


def heal(context: Context, name: str, points: int, why: str) -> Rule[None]:
    boxes = context.game.character(name).boxes
    if healed(boxes, points) != boxes and not has(context.game, name, DEAD):
        yield from happen.mark(context.game, name, BOXES_BEFORE, None)
        cause = why if context.game.is_open(name) else ""
        yield from fill(context, name, healed(boxes, points), cause)


def set_wounds(context: Context, name: str, wounds: int) -> Rule[None]:
    """Set how many boxes are filled.

    The lesser marks are removed first, and new ones are Lethal.
    """
    boxes = context.game.actor(name).boxes[:wounds].ljust(wounds, _MARKS["lethal"])
    yield from happen.mark(context.game, name, BOXES_BEFORE, None)
    yield from fill(context, name, "".join(sorted(boxes)), RULING)


def set_condition(context: Context, name: str, which: str, on: bool) -> Rule[None]:
    yield from happen.condition(context.game, name, which, on=on, why=RULING)
    if on and which in (INCAPACITATED, TERMINAL, DEAD):
        yield from happen.mark(context.game, name, BOXES_BEFORE, None)
        if which == DEAD:
            yield from _die(context, name)
        elif which == INCAPACITATED or not rule(context.game, name, "stays-conscious"):
            yield from put_down(context, name)
    elif which == INCAPACITATED:
        yield from lift(context, name, (TERMINAL, DEAD))
    if not on and which in (INCAPACITATED, DYING):
        yield from _stop_dying(context, name)
