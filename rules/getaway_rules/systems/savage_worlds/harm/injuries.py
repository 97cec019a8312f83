"""The Injury table (SW-30). An injury is an effect whose name says how long it lasts."""

from typing import Final, Literal

from msgspec.structs import replace

from getaway_events.dice import Die, Roll
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.steps import Context, Rule, throw

from ..abilities import effects_of

Duration = Literal["permanent", "until healed", "for a day"]
Injury = tuple[Effect, ...]  # these are given their name as they are suffered


def _step_down(trait: str) -> Injury:
    text = f"{trait.capitalize()} is a die step lower"
    return (Effect(name="", kind="step", amount=-1, rolls=(trait,), text=text),)


def _penalty(amount: int, rolls: str, text: str, *when: str) -> Effect:
    return Effect(name="", amount=amount, rolls=(rolls,), when=when, text=text)


_LIMP: Final = Effect(name="", kind="number", amount=-1, of=("pace",), text="Slow: -1 Pace")
_SLOW: Final = (_LIMP,)
_SLOWER: Final = (
    _LIMP,
    _penalty(-2, "athletics", "Slow (Major): -2 to Athletics"),
    _penalty(-2, "resist", "-2 to resist Athletics", "vs-athletics", "not-athletics"),
)
# Each part by the highest total of 2d6 that hits it, with its injuries by the highest face of a d6.
_TABLE: Final[dict[int, tuple[str, dict[int, Injury]]]] = {
    2: ("Groin", {6: (Effect(name="", text="no effect in play"),)}),
    4: ("Arm", {6: (_penalty(-4, "attack", "useless: -4 with two hands", "two-handed"),)}),
    9: ("Guts", {2: _step_down("agility"), 4: _step_down("vigor"), 6: _step_down("strength")}),
    11: ("Leg", {6: _SLOW}),
    12: (
        "Head",
        {
            3: (_penalty(-2, "persuasion", "Ugly: -2 to Persuasion"),),
            5: (_penalty(-2, "ranged", "One Eye: -2 to shoot and throw"),),
            6: _step_down("smarts"),
        },
    ),
}


def _roll(context: Context, name: str, dice: int, what: str) -> Rule[int]:
    faces = yield from throw(name, "other", [6] * dice, what)
    roll = Roll(what=what, dice=tuple(Die(6, (face,)) for face in faces), total=sum(faces))
    yield happen.rolled(context.game, name, "other", roll)
    return sum(faces)


def _with_a_limp(game: Game, name: str) -> Injury:
    """Return a leg injury, which is Major for somebody who is Slow already, and no worse after."""
    slowing = (e for e in effects_of(game, name) if "pace" in e.of and e.ends == "never")
    lost = -sum(min(effect.amount, 0) for effect in slowing if effect.kind == "number")
    return (_SLOW, _SLOWER, (Effect(name="", text="no slower than before"),))[min(lost, 2)]


def injure(context: Context, name: str, duration: Duration) -> Rule[None]:
    total = yield from _roll(context, name, 2, "the Injury table")
    part, injuries = next(row for highest, row in _TABLE.items() if total <= highest)
    face = (yield from _roll(context, name, 1, f"the {part} injury")) if len(injuries) > 1 else 6
    injury = next(each for highest, each in injuries.items() if face <= highest)
    yield happen.resolved(context.game, name, "injury", f"{part}, {duration}", None)
    for effect in _with_a_limp(context.game, name) if injury is _SLOW else injury:
        yield lifetime.give(context.game, name, replace(effect, name=f"{part} injury ({duration})"))


def heal(game: Game, name: str, *durations: Duration) -> Rule[None]:
    """End somebody's injuries that last for any of these durations."""
    endings = tuple(f" injury ({duration})" for duration in durations)
    return lifetime.remove(game, name, lambda effect: effect.name.endswith(endings), "healed")
