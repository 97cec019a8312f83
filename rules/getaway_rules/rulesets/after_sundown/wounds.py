"""Damage, soak and the ten-box track, for people and vehicles alike (AS-13)."""

from typing import Final

from msgspec import Struct

from getaway_events.cast import CharacterWounded, VehicleWounded
from getaway_events.dice import Modifier
from getaway_projections.game import INCAPACITATED
from getaway_projections.journal.rolls import spell_modifiers
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.steps import Context, Rule, throw

from .conditions import DEAD, STANCES, TERMINAL, has, lift
from .dice import pool_roll, roll
from .pools import BOXES_BEFORE, Test, size
from .sheets import Harm, VehicleSheet, sheet

TRACK: Final = 10
_BOXES: Final = {1: 1, 2: 3, 3: 6}  # by unsoaked damage; any more fills the track
_TERMINAL_FROM: Final = 5
_DEAD_FROM: Final = 8
_MARKS: Final[dict[Harm, str]] = {"aggravated": "A", "lethal": "L", "normal": "N"}


class Damage(Struct, frozen=True):
    parts: tuple[Modifier, ...]
    secrets_of: tuple[str, ...] = ()  # the actors whose secret numbers are among the parts


def soak(context: Context, name: str, damage: Damage) -> Rule[int]:
    """Roll an actor's soak, and return the damage that is left."""
    game, amount = context.game, size(damage.parts)
    text = f"{name} must soak {amount} damage: {spell_modifiers(damage.parts)}"
    yield happen.confide(game, text, name, *damage.secrets_of)
    if name in game.characters:
        armour = (Modifier("armour", sheet(game, name).armour),)
        traits = "strength", "edge"
        test = Test(
            name, "soak", traits, armour, amount, secrets_of=damage.secrets_of, is_action=False
        )
        return max(0, amount - (yield from roll(context, test)))
    dice = as_form(game.vehicle(name).sheet, VehicleSheet).soak
    faces = yield from throw(game.driver(name), "test", [6] * dice, f"for {name}'s soak")
    soaked = pool_roll("for the soak", faces)
    yield happen.rolled(context.game, name, "test", soaked)
    return max(0, amount - soaked.total)


def wound(context: Context, name: str, unsoaked: int, harm: Harm) -> Rule[None]:
    if not unsoaked:
        yield happen.resolved(context.game, name, "soak", "no harm done", True)
        return
    boxes = _marked(context.game.actor(name).boxes, _BOXES.get(unsoaked, TRACK), _MARKS[harm])
    yield from _fill(context, name, boxes)
    if name not in context.game.characters or has(context.game, name, DEAD):
        return
    if unsoaked >= _DEAD_FROM:
        yield from lift(context, name, [TERMINAL])
        yield from happen.condition(context.game, name, DEAD, on=True)
    elif unsoaked >= _TERMINAL_FROM:
        yield from happen.condition(context.game, name, TERMINAL, on=True)


def _marked(boxes: str, more: int, mark: str) -> str:
    """Return the track with `more` boxes filled.

    Worse marks push lesser ones off the end. A Normal wound on a track full of Normal marks is
    Lethal.
    """
    if mark == _MARKS["normal"] and boxes == mark * TRACK:
        mark = _MARKS["lethal"]
    return "".join(sorted(boxes + mark * more))[:TRACK]


def _fill(context: Context, name: str, boxes: str, why: str = "") -> Rule[None]:
    game, full = context.game, len(boxes) == TRACK
    if name in game.vehicles:
        yield VehicleWounded(name, len(boxes), full, boxes, audience=game.seeing(name), why=why)
        return
    yield CharacterWounded(name, len(boxes), boxes, audience=game.seeing(name), why=why)
    if full:
        yield from _put_down(context, name)
    elif game.character(name).wounds == TRACK:
        yield from lift(context, name, (INCAPACITATED, TERMINAL, DEAD))


def _put_down(context: Context, name: str) -> Rule[None]:
    yield from happen.condition(context.game, name, INCAPACITATED, on=True)
    yield from lift(context, name, STANCES)


def set_wounds(context: Context, name: str, wounds: int) -> Rule[None]:
    """Set how many boxes are filled.

    The lesser marks are removed first, and new ones are Lethal.
    """
    boxes = context.game.actor(name).boxes[:wounds].ljust(wounds, _MARKS["lethal"])
    yield from happen.mark(context.game, name, BOXES_BEFORE, None)
    yield from _fill(context, name, "".join(sorted(boxes)), RULING)


def set_condition(context: Context, name: str, which: str, on: bool) -> Rule[None]:
    yield from happen.condition(context.game, name, which, on=on, why=RULING)
    if on and which in (INCAPACITATED, TERMINAL, DEAD):
        yield from happen.mark(context.game, name, BOXES_BEFORE, None)
        yield from _put_down(context, name)
    elif which == INCAPACITATED:
        yield from lift(context, name, (TERMINAL, DEAD))
