"""The autopilot's use of powers. It goes by what their data says, and knows none by name."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.ruleset import Move
from getaway_rules.steps import Offer

from ..abilities import profile
from ..catalogue.power import Power
from ..odds import chance, spread
from ..pools import dice_in, wound_penalty
from ..powers import switches
from ..powers.activation import afflict, resistance
from ..powers.offers import matters
from ..powers.reactions import Reaction, times_for
from ..powers.uses import Use, attacks_of, use_of
from ..round import budget
from ..round.attacks import usual_range
from .estimates import best_attack, harm, shot_of, shot_with
from .fights import Outlook, Weighed

_WORTH_HEALING: Final = 3  # boxes
_A_POINT: Final = 0.002  # the worth of keeping a Power Point
_A_HOLD: Final = 0.3
_USUAL_HITS: Final = 2  # of a power that takes hold


def _offered(game: Game, offer: Offer) -> Iterator[Power]:
    known = profile(game, str(offer.actor)).own.powers
    return (known[str(choice.value)] for choice in offer.fields[0].choices)


def _values(offer: Offer, values: Values) -> Values:
    """Return those of the values that the offer has a field for."""
    return {key: value for key, value in values.items() if key in offer.defaults}


def prepare(game: Game, offer: Offer, *, in_a_fight: bool) -> Move | None:
    """Choose a power that needs no weighing: a reaction, a cure, or a way to run or to hide."""
    name = str(offer.actor)
    if isinstance(offer, Reaction):
        return (offer, {}) if offer.usual else None
    is_hurt = wound_penalty(game, name) or game.character(name).wounds >= _WORTH_HEALING
    for power in _offered(game, offer):
        cures = power.heals and power.target == "self"
        if is_hurt if cures else not in_a_fight and matters(game, name, power):
            return offer, _values(
                offer, {"power": power.name, "points": times_for(game, name, power)}
            )
        if power.departs and power.target == "self" and game.character(name).side == "quarry":
            return offer, {"power": power.name}
    return None


def weigh_powers(outlook: Outlook, offer: Offer) -> Iterator[Weighed]:
    """Yield what each power would be worth, with the attacks that the turn then has room for."""
    game, name = outlook.game, outlook.name
    left = max(0, budget.left(game, name))
    aimable = [choice.value for choice in offer.fields[1].choices]
    for power in (power for power in _offered(game, offer) if power.is_automated):
        for target in [n for n in outlook.foes if n in aimable] if power.is_hostile else [name]:
            values: Values = {"power": power.name, "target": target}
            values["points"] = max(1, times_for(game, name, power))
            if power.attack and power.attack.ranged:
                values["range"] = usual_range(game, name, target, power.attack)
            use = use_of(game, name, values)
            worth = (
                _against(outlook, use, values) if power.is_hostile else _for_oneself(outlook, use)
            )
            if worth > (price := _A_POINT * use.cost(game)):
                rest = outlook.offence(left - use.actions)
                yield worth - price + rest, offer, _values(offer, values)


def _for_oneself(outlook: Outlook, use: Use) -> float:
    game, name, power = outlook.game, use.name, use.power
    if power.wards:
        return outlook.danger()
    if power.lasts == "instant" or not (power.effects or power.weapon):
        return 0
    switch = partial(switches.switch_on, name=name, power=power, times=use.times)
    return Outlook(run_quietly(game, switch)[1], name).balance - outlook.balance


def _against(outlook: Outlook, use: Use, values: Values) -> float:
    game, power = outlook.game, use.power
    if any(each not in outlook.foes for each in use.targets):
        return 0  # it would hit a friend
    if (attacks := attacks_of(game, use, values)) and not power.holds:
        return outlook.gain(sum(harm(shot_of(game, attack)) for attack in attacks))
    return sum(_on(outlook, use, target) for target in use.targets)


def _on(outlook: Outlook, use: Use, target: str) -> float:
    """Return the worth of a power that needs no attack roll, on one target."""
    game, name, power = outlook.game, use.name, use.power
    dice = dice_in(game, use.test) if use.test else 0
    resisting = spread(dice_in(game, resistance(game, target, power)) if power.against else 0)
    takes = sum(share * chance(dice, hits + bool(dice)) for hits, share in enumerate(resisting))
    if power.blast:
        harms = (
            share * harm(shot_with(game, name, target, power.blast, dice, hits))
            for hits, share in enumerate(resisting)
        )
        return outlook.gain(sum(harms))
    worth = outlook.gain(power.departs + _A_HOLD * power.holds)
    if power.stuns and budget.left(game, target) > -budget.TURN:
        worth += (
            harm(best_attack(game, target, [name])[0]) * budget.TURN / (1 + len(outlook.friends))
        )
    if power.inflicts:
        curse = partial(afflict, name=name, target=target, power=power, hits=_USUAL_HITS)
        worth += Outlook(run_quietly(game, curse)[1], name).balance - outlook.balance
    return takes * worth
