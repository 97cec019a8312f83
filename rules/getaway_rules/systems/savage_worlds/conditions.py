"""Conditions, what each brings with it, and when it ends (SH-9, SH-22, SW-27 to SW-31)."""

from typing import Final

from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.steps import Context, Rule

from .parties import BOUND, STUNNED, mover
from .setting import setting_of

SHAKEN: Final = "shaken"
DISTRACTED: Final = "distracted"
VULNERABLE: Final = "vulnerable"
PRONE: Final = "prone"
ENTANGLED: Final = "entangled"
FATIGUED: Final = "fatigued"
EXHAUSTED: Final = "exhausted"
BERSERK: Final = "berserk"
DEFENDING: Final = "defending"
BLEEDING: Final = "bleeding-out"
DEAD: Final = "dead"
EVADING: Final = "evading"
EVADING_HARD: Final = "evading-hard"
STEADY: Final = "holding-steady"

# These belong to a party, and end when its turn starts.
STANCES: Final = (EVADING, EVADING_HARD, STEADY)
FATIGUE: Final = (FATIGUED, EXHAUSTED)
RESTRAINTS: Final = (ENTANGLED, BOUND)
PERSONAL: Final = (
    SHAKEN,
    DISTRACTED,
    INCAPACITATED,
    STUNNED,
    PRONE,
    *RESTRAINTS,
    *FATIGUE,
    BERSERK,
    DEFENDING,
    BLEEDING,
    DEAD,
)
CONDITIONS: Final = (SHAKEN, DISTRACTED, VULNERABLE, *PERSONAL[2:])
# A mark on a scene that goes straight on from the last, while it is being set up (SW-38).
CARRIED_ON: Final = "carried-on"

_EXCLUSIVE: Final = (STANCES, FATIGUE, RESTRAINTS, (BLEEDING, DEAD))
_BRINGS: Final = {
    STUNNED: (PRONE, DISTRACTED, VULNERABLE),
    ENTANGLED: (VULNERABLE,),
    BOUND: (DISTRACTED, VULNERABLE),
    BLEEDING: (INCAPACITATED,),
    DEAD: (INCAPACITATED,),
}
# These end with a turn, unless one of the conditions beside them lasts.
_LAPSING: Final = {DISTRACTED: (BOUND,), VULNERABLE: (STUNNED, *RESTRAINTS)}


def has(game: Game, name: str, *conditions: str) -> bool:
    """Return whether the actor has any of the conditions."""
    own = game.actor(name).conditions
    return bool(own) and not set(own).isdisjoint(conditions)


def status(game: Game, name: str) -> str | None:
    slot = game.initiative.slots.get(name)
    return slot.status if slot else None


def can_act(game: Game, name: str) -> bool:
    return not has(game, name, SHAKEN, STUNNED)


def can_move(game: Game, name: str) -> bool:
    return not has(game, name, STUNNED, PRONE, *RESTRAINTS)


def _lapsing(game: Game) -> tuple[str, ...]:
    return (*_LAPSING, *setting_of(game).party_conditions)


def gain(context: Context, name: str, condition: str, why: str = "") -> Rule[None]:
    game = context.game
    for group in _EXCLUSIVE:
        if condition in group:
            yield from lose(context, name, *(other for other in group if other != condition))
    yield from happen.condition(game, name, condition, on=True, why=why)
    if condition in _lapsing(game) and status(game, mover(game, name)) == "acting":
        yield from happen.mark(game, name, condition, game.initiative.round)
    if condition in (SHAKEN, STUNNED, BLEEDING) and status(game, name) == "holding":
        yield happen.narrate(game, f"{name} is no longer on Hold", name)
        yield happen.turn(name, "done")
    for brought in _BRINGS.get(condition, ()):
        yield from gain(context, name, brought)


def lose(context: Context, name: str, *conditions: str, why: str = "") -> Rule[None]:
    for condition in conditions:
        yield from happen.condition(context.game, name, condition, on=False, why=why)
        if condition == INCAPACITATED:
            yield from lose(context, name, BLEEDING, DEAD)


def lapse(context: Context, name: str) -> Rule[None]:
    """End what lasts until a turn ends. What was gained during the turn lasts through the next."""
    game = context.game
    for condition in game.actor(name).conditions:
        is_due = condition in _lapsing(game) and game.mark(name, condition) != game.initiative.round
        if is_due and not has(game, name, *_LAPSING.get(condition, ())):
            yield from lose(context, name, condition)


def fatigue(game: Game, name: str) -> int:
    """Return the levels of Fatigue that count as a penalty (SW-27)."""
    own = game.actor(name).conditions
    return 2 if EXHAUSTED in own else int(FATIGUED in own)


def evasion(game: Game, party: str) -> int:
    """Return the penalty on attacks by an evading party, and on those at it."""
    own = game.actor(party).conditions
    return -4 if EVADING_HARD in own else -2 * (EVADING in own)


def of_fatigue(levels: int) -> tuple[str, ...]:
    """Return the conditions of somebody with so many levels of Fatigue."""
    return ((), (FATIGUED,), (EXHAUSTED,), (EXHAUSTED, INCAPACITATED))[levels]


def tire(context: Context, name: str, why: str) -> Rule[None]:
    """Add a level of Fatigue. The third Incapacitates."""
    for condition in of_fatigue(fatigue(context.game, name) + 1):
        yield from gain(context, name, condition, why)


def clear_for_new_scene(context: Context) -> Rule[None]:
    """End all stances, and what else passes in moments unless the scene goes straight on."""
    for name in (*context.game.characters, *context.game.vehicles):
        yield from lose(context, name, *STANCES, DEFENDING)
        if name in context.game.characters and context.game.mark("", CARRIED_ON):
            continue
        held = [c for c, causes in _LAPSING.items() if has(context.game, name, *causes)]
        passing = (condition for condition in _lapsing(context.game) if condition not in held)
        yield from lose(context, name, *passing, BERSERK)
