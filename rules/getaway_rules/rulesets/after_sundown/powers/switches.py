"""Paying for a power, keeping it active and ending it (AS-48, AS-49)."""

from collections.abc import Iterator
from typing import Final

from getaway_events.effects import Effect, End
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.marks import counted, listed
from getaway_rules.steps import Context, Rule

from ..abilities import AFFLICTION, SWITCH, potency, power_named, profile
from ..catalogue.power import Power
from ..conditions import DEAD, has
from ..dice import EDGE
from . import points

# Marks that begin with this last for as long as powers do, through the scenes of one chase.
LASTING: Final = "power:"
LOST: Final = f"{LASTING}lost"  # a mark: the sorceries that were cancelled (AS-50)
USED: Final = "powers-used"  # a mark: the powers that were rolled or aimed in this round
_ENDS: Final[dict[str, End]] = {"until-ended": "never", "potency-rounds": "round"}


def hits_mark(power: str) -> str:
    """Return the key of the mark that holds a power's hits, which a card must not show."""
    return f"{LASTING}hits:{power}"


def stored_hits(game: Game, bearer: str, power: str) -> int:
    return counted(game, bearer, hits_mark(power))


def outlasts_the_chase(effect: Effect) -> bool:
    return effect.kind in (SWITCH, AFFLICTION) and effect.ends == "scene"


def switch_of(game: Game, name: str, power: Power) -> Effect | None:
    borne = game.character(name).effects
    return next((e for e in borne if e.kind == SWITCH and e.name == power.name), None)


def borne_powers(game: Game, name: str, kind: str = SWITCH) -> Iterator[tuple[Effect, Power]]:
    """Yield the powers that are on somebody, as their user or with `AFFLICTION` as their victim."""
    for effect in game.character(name).effects:
        if effect.kind == kind and (power := power_named(game, effect.name)):
            yield effect, power


def price(game: Game, name: str, power: Power) -> int:
    return 0 if is_free(game, name, power) else power.cost


def is_free(game: Game, name: str, power: Power) -> bool:
    """Return whether its user is in the condition, or under a power that is one, that waives it."""
    if not (condition := power.free_when):
        return False
    causes = (each.causes for _, each in borne_powers(game, name, AFFLICTION))
    return has(game, name, condition) or condition in causes


def most_times(game: Game, name: str, power: Power) -> int:
    """Return how many times over somebody can pay for a power now."""
    if profile(game, name).suppressed or has(game, name, DEAD):
        return 0
    if power.edge > game.character(name).points or power.name in listed(game, name, LOST):
        return 0
    cost = price(game, name, power)
    times = points.left(game, name) // cost if cost else 1
    if power.limit is not None:
        paid = switch.amount if (switch := switch_of(game, name, power)) else 0
        times = min(times, power.limit + potency(game, name) - paid)
    return max(0, times if power.repeats else min(times, 1))


def pay(context: Context, name: str, power: Power, times: int = 1, extra: int = 0) -> Rule[None]:
    if cost := price(context.game, name, power) * times + extra:
        yield from points.change(context, name, -cost, power.name)
    if power.edge:
        yield happen.gain_points(context.game, name, EDGE, -power.edge, power.name)


def switch_on(
    context: Context, name: str, power: Power, times: int = 1, when: tuple[str, ...] = ()
) -> Rule[None]:
    """Make a power active, or stronger if it is. Its effects then also need the facts in `when`."""
    game = context.game
    times += was.amount if power.repeats and (was := switch_of(game, name, power)) else 0
    ends = _ENDS.get(power.lasts, "scene")
    rounds = max(1, potency(game, name))
    details = [f"{times} paid"] * power.repeats + list(when)
    switch = Effect(
        name=power.name,
        kind=SWITCH,
        amount=times,
        when=when,
        ends=ends,
        through=game.initiative.round + rounds - 1 if ends == "round" else 0,
        text=(power.text.removesuffix(".") or "active") + "".join(f" ({d})" for d in details),
    )
    for each in (power.name, *power.excludes):
        yield from switch_off(context, name, each)
    yield lifetime.give(context.game, name, switch)


def switch_off(context: Context, name: str, power: str, why: str = "") -> Rule[None]:
    def is_it(effect: Effect) -> bool:
        return effect.kind == SWITCH and effect.name == power

    yield from lifetime.remove(context.game, name, is_it, why)


def spell_affliction(power: Power, hits: int) -> str:
    return power.text.removesuffix(".") + f" ({count(hits, 'hit')})" * power.scales


def end_all(context: Context, name: str) -> Rule[None]:
    """End the powers of somebody who has died, and empty their reserve."""
    yield from lifetime.remove(context.game, name, lambda effect: effect.kind == SWITCH)
    yield from points.change(context, name, -points.MOST_POINTS)
