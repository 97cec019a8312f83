"""The Injury table (SW-30). An injury is one effect, which says how long it lasts."""

from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from getaway_events.dice import Die, Roll
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.steps import Context, Rule, throw

from .. import stats
from ..abilities import effects_of

Duration = Literal["permanent", "until healed", "for a day"]

INJURY: Final = "injury"  # a kind of effect


class _Injury(NamedTuple):
    text: str
    parts: tuple[Effect, ...] = ()  # these are given their name as the injury is suffered


def _step_down(trait: str) -> _Injury:
    step = Effect(name="", kind="step", amount=-1, rolls=(trait,))
    return _Injury(f"{trait.capitalize()} is a die step lower", (step,))


def _penalty(amount: int, rolls: str, *when: str) -> Effect:
    return Effect(name="", amount=amount, rolls=(rolls,), when=when)


def _less(number: str, amount: int) -> Effect:
    return Effect(name="", kind="number", amount=-amount, of=(number,))


_ARM: Final = _Injury("-4 with a two-handed weapon", (_penalty(-4, "attack", "two-handed"),))
_VIGOR: Final = _step_down("vigor")
_UGLY: Final = _Injury("Ugly: -2 to Persuasion", (_penalty(-2, "persuasion"),))
_ONE_EYE: Final = _Injury("One Eye: -2 to shoot and throw", (_penalty(-2, "ranged"),))
# By the points of Pace that somebody has already lost for good.
_LEGS: Final = (
    _Injury("Slow: -1 Pace", (_less("pace", 1),)),
    _Injury(
        "Slow (Major): -1 more Pace, and -2 to Athletics and to resist it",
        (
            _less("pace", 1),
            _penalty(-2, "athletics"),
            _penalty(-2, "resist", "vs-athletics", "not-athletics"),
        ),
    ),
    _Injury("no slower than before"),
)
# Each part by the highest total of 2d6 that hits it, with its injuries by the highest face of a d6.
_TABLE: Final = {
    2: ("Groin", {6: _Injury("no effect in play")}),
    4: ("Arm", {6: _ARM}),
    9: ("Guts", {2: _step_down("agility"), 4: _VIGOR, 6: _step_down("strength")}),
    11: ("Leg", {6: _LEGS[0]}),
    12: ("Head", {3: _UGLY, 5: _ONE_EYE, 6: _step_down("smarts")}),
}


def roll_d6(context: Context, name: str, dice: int, what: str) -> Rule[int]:
    """Roll d6s that do not ace for somebody, and return their sum."""
    faces = yield from throw(name, "other", [6] * dice, what)
    roll = Roll(what=what, dice=tuple(Die(6, (face,)) for face in faces), total=sum(faces))
    yield happen.rolled(context.game, name, "other", roll)
    return sum(faces)


def _as_suffered_by(game: Game, name: str, injury: _Injury) -> _Injury:
    """Return the injury as it falls on this person: the Slow get slower, and Toughness follows."""
    if injury is _LEGS[0]:
        slowing = (e for e in effects_of(game, name) if e.kind == "number" and "pace" in e.of)
        lost = -sum(min(effect.amount, 0) for effect in slowing)
        return _LEGS[min(lost, len(_LEGS) - 1)]
    vigor = stats.die(game, name, "vigor")
    if injury is _VIGOR and (softer := vigor.half - vigor.stepped(-1).half):
        parts = (*injury.parts, _less("toughness", softer))
        return _Injury(f"{injury.text}, and Toughness {softer} lower", parts)
    return injury


def injure(context: Context, name: str, duration: Duration) -> Rule[None]:
    total = yield from roll_d6(context, name, 2, "the Injury table")
    where, injuries = next(row for highest, row in _TABLE.items() if total <= highest)
    face = (yield from roll_d6(context, name, 1, f"the {where} injury")) if len(injuries) > 1 else 6
    rolled = next(each for highest, each in injuries.items() if face <= highest)
    yield happen.resolved(context.game, name, "injury", f"{where}, {duration}", None)
    text, parts = _as_suffered_by(context.game, name, rolled)
    label = f"{where} injury ({duration})"
    injury = Effect(
        name=label,
        kind=INJURY,
        of=(duration,),
        text=text,
        parts=tuple(replace(part, name=label) for part in parts),
    )
    yield lifetime.give(context.game, name, injury)


def heal(game: Game, name: str, *durations: Duration) -> Rule[None]:
    """End somebody's injuries that have any of these durations."""

    def heals(effect: Effect) -> bool:
        return effect.kind == INJURY and any(each in durations for each in effect.of)

    return lifetime.remove(game, name, heals, "healed")
