"""Which powers somebody can activate now, and what one activation would be (AS-48, AS-49)."""

from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.marks import counted, listed

from ..abilities import own_power, profile, rule
from ..catalogue.power import ACTION_COSTS, Power
from ..chase.leads import WIDE, pursuers, quarry_of
from ..conditions import DEAD, has, unhidden
from ..paces import pace_penalty
from ..pools import Test, dice_in
from ..round import budget
from ..round.attacks import described
from ..round.fray import can_act, fighters, foes
from ..round.plans import Attack
from ..settings import HIDE_AND_SEEK, LONG_CHASE, SHORT_CHASE
from . import points, switches
from .healing import points_to_heal
from .veils import is_unnoticed

CHANGED_FOR: Final = "changed-for"  # a mark: the actions that this turn's Protean powers took


class Use(NamedTuple):
    """One activation, as it is offered and as it is played."""

    name: str
    power: Power
    targets: tuple[str, ...]
    times: int
    extra: int  # Power Points, for starting a Veil power under observation
    actions: int
    test: Test | None

    def cost(self, game: Game) -> int:
        return switches.price(game, self.name, self.power) * self.times + self.extra


def has_turns(game: Game) -> bool:
    return bool(game.initiative.slots)


def is_chase(game: Game) -> bool:
    return game.scene.kind in (SHORT_CHASE, LONG_CHASE)


def rivals(game: Game, name: str) -> list[str]:
    """Return the foes who are at hand: in the fight, or else in somebody's own chase."""
    if game.scene.kind == HIDE_AND_SEEK:
        return []
    if has_turns(game) and not is_chase(game):
        return foes(game, name)
    party = game.party_of(name)
    parties = filter(game.in_play, [*pursuers(game, party), quarry_of(game, party) or ""])
    return [each for other in parties for each in game.members(other) if game.in_play(each)]


def onlookers(game: Game, name: str) -> list[str]:
    return [each for each in rivals(game, name) if can_act(game, each)]


def _is_observed(game: Game, name: str) -> bool:
    """Return whether a foe has somebody in sight. At a wide lead, neither side has."""
    party, leads = game.party_of(name), game.scene.leads
    return any(
        not is_unnoticed(game, name, each)
        and WIDE
        not in (leads.get((party, other := game.party_of(each))), leads.get((other, party)))
        for each in onlookers(game, name)
    )


def reachable(game: Game, name: str, power: Power) -> list[str]:
    """Return those whom a power can be aimed at, the likeliest first."""
    if power.is_hostile:
        return [each for each in rivals(game, name) if not is_unnoticed(game, each, name)]
    side = game.character(name).side
    people = [name] if power.target == "self" else unhidden(game)
    able = [n for n in people if game.character(n).side == side and not has(game, n, DEAD)]
    if power.heals:
        hurt = [each for each in able if points_to_heal(game, each)]
        return sorted(hurt, key=lambda each: -game.character(each).wounds)
    return [each for each in able if each != name] if power.gives_points else able


def _actions(game: Game, name: str, power: Power) -> int:
    if not has_turns(game):
        return 0
    cost = (
        budget.SIMPLE if switches.is_free(game, name, power) else ACTION_COSTS.get(power.action, 0)
    )
    return max(0, cost - counted(game, name, CHANGED_FOR)) if power.protean else cost


def is_limited(power: Power) -> bool:
    """Return whether a power counts as the one that a round without turns has room for."""
    return bool(power.pools) or power.is_hostile


def _is_its_moment(game: Game, name: str, power: Power) -> bool:
    if power.action == "none":
        return True
    used = listed(game, name, switches.USED)
    if not can_act(game, name) or rule(game, name, "loses-actions"):
        return False
    if not has_turns(game):
        is_early = power.action != "reactive" or "initiative" in power.answers
        return is_early and not (used and is_limited(power))
    if power.action == "reactive" or (power.once_a_round and power.name in used):
        return False
    on_turn = is_chase(game) or name in game.initiative.having("acting")
    return on_turn and _actions(game, name, power) <= max(0, budget.left(game, name))


def usable(game: Game, name: str) -> dict[str, Power]:
    """Return the powers that somebody can activate at this moment, unasked."""

    def is_usable(power: Power) -> bool:
        if not _is_its_moment(game, name, power) or not switches.most_times(game, name, power):
            return False
        if switches.switch_of(game, name, power) and not power.repeats:
            return False
        if power.conceals and _is_observed(game, name):
            can_pay = points.left(game, name) > switches.price(game, name, power)
            return can_pay and bool(rule(game, name, "in-plain-sight"))
        return bool(reachable(game, name, power))

    return {p.name: p for p in profile(game, name).own.powers.values() if p.action and is_usable(p)}


def _test(game: Game, name: str, power: Power) -> Test | None:
    """Return the larger of a power's pools."""
    needed = power.needs or None
    pace = (pace_penalty(game, name),)
    tests = [Test(name, power.name, traits, pace, needed) for traits in power.pools]
    return max(tests, key=partial(dice_in, game), default=None)


def use_of(game: Game, name: str, values: Values) -> Use:
    """Return the activation that an offer's values describe, cut to what the rules allow."""
    power = own_power(game, name, values["power"])
    able = reachable(game, name, power)
    first = values["target"] if values.get("target") in able else able[0]
    targets = [first]
    if power.target in ("foes", "everybody"):
        others = fighters(game) if power.target == "everybody" and not is_chase(game) else []
        targets += [n for n in (*able, *others) if n != name and game.in_play(n)]
    times = min(values.get("points", 1), switches.most_times(game, name, power))
    times = min(times, points_to_heal(game, first)) if power.heals else times
    extra = int(bool(power.conceals) and _is_observed(game, name))
    test = _test(game, name, power)
    chosen = test.chosen(values) if test else None
    return Use(
        name, power, (*dict.fromkeys(targets),), times, extra, _actions(game, name, power), chosen
    )


def attacks_of(game: Game, use: Use, values: Values) -> list[Attack]:
    """Return the attacks that a use makes, if its power is one that must hit."""
    if (strike := use.power.attack) is None or use.test is None:
        return []
    attribute, skill = use.test.traits
    aimed = (described(game, use.name, values | {"target": each}, strike) for each in use.targets)
    return [replace(attack, traits=(attribute, skill)) for attack in aimed]
