"""The autopilot's view of what any Savage Worlds character can do: how much each is worth."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.ruleset import Move, take_the_usual
from getaway_rules.steps import Knows, Offer

from . import stats
from .attacks.arms import Arm, arms, can_hit, has_aimed
from .attacks.options import most_dice
from .checks import UNOPPOSED
from .engagement import melee_of
from .parties import are_foes, beside, driver, drives
from .powers import advice as casting
from .setting import inches
from .sheets import BUILDS, machine
from .traits import damage_dice

_GUESS: Final = 0.4  # the chance that is assumed where the odds are not known
_USUAL_TOUGHNESS: Final = 6  # of a person whose sheet is not known
_WORTH_A_BENNY: Final = 0.35  # the least chance at which a failure is rerolled
_WORTH_AIMING: Final = 0.16  # a turn goes on Aiming if no action is worth more than this
# Taken at once whenever they are offered, in this order.
_FIRST: Final = ("unshake", "stand", "take-wheel", "resume", "break-free")

# Values for an offer, with the worth of a success and the further worth of a raise.
Worth = tuple[Values, float, float]
# Gives the worths of one of a ruleset's own offers.
OwnWorths = Callable[[Game, str, Offer], Iterator[Worth]]


def advise(own: OwnWorths, game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    """Pick the action whose exact odds times its worth are the highest."""
    by_action = {offer.action: offer for offer in offers}
    if reroll := by_action.get("reroll"):
        is_free = not reroll.label.endswith("Benny")
        wanted = reroll.usual and (is_free or _chances(reroll, knows, {})[0] >= _WORTH_A_BENNY)
        return (reroll if wanted else by_action["keep"]), {}
    name = offers[0].actor
    if name is None or "end-turn" not in by_action:
        return take_the_usual(game, knows, offers)
    if first := urgent(offers):
        return first, {}
    rated = [
        (offer, *worth)
        for offer in offers
        for worth in chain(own(game, name, offer), _worths(game, knows, name, offer))
    ]
    # The odds cost the most, so the likeliest winners go first. A tie goes to the earlier offer.
    move: Move = by_action["end-turn"], {}
    best = 0.0, 0
    for at in sorted(range(len(rated)), key=lambda at: -sum(rated[at][2:])):
        offer, values, success, raised = rated[at]
        if (success + raised, -at) <= best:  # not even if it were certain
            continue
        chance, raise_chance = _chances(offer, knows, values) if offer.preview else (1, 0)
        if (worth := (chance * success + raise_chance * raised, -at)) > best:
            best, move = worth, (offer, values)
    return move


def urgent(offers: Sequence[Offer]) -> Offer | None:
    """Return the offer that is taken before any other is weighed, if there is one."""
    found = [offer for offer in offers if offer.action in _FIRST]
    return min(found, key=lambda offer: _FIRST.index(offer.action), default=None)


def _chances(offer: Offer, knows: Knows, values: Values) -> tuple[float, float]:
    preview = offer.preview(knows, offer.defaults | values) if offer.preview else None
    if preview is None or preview.odds is None:
        return _GUESS, 0
    # The odds are then those of reaching 4, and the defender has yet to roll.
    share = 0.55 if preview.caveat.endswith(UNOPPOSED) else 1
    return preview.odds.success * share, (preview.odds.raised or 0) * share


def targets_of(offer: Offer) -> list[str]:
    return [str(choice.value) for choice in offer.fields[0].choices]


def _nearest_driver(game: Game, offer: Offer) -> str | None:
    return next((t for t in targets_of(offer) if t in game.characters and drives(game, t)), None)


def _worths(game: Game, knows: Knows, name: str, offer: Offer) -> Iterator[Worth]:
    match offer.action:
        case "attack" | "off-hand-attack":
            yield from _attacks(game, knows, name, offer)
        case "sweep" if all(are_foes(game, name, other) for other in melee_of(game, name)):
            yield {}, 0.4 * len(melee_of(game, name)), 0.2
        case "stabilize" if offer.usual:
            yield {}, 3, 0
        case "cast":
            yield from casting.worths(game, name, offer.defaults)
        case "aim":
            target = _nearest_driver(game, offer) or offer.defaults["target"]
            can_harm = any(
                _harm(game, knows, name, a, target, {}) for a in arms(game, name).values()
            )
            if can_harm and not has_aimed(game, name, target):
                yield {"target": target}, _WORTH_AIMING, 0
        case "reload" if not arms(game, name)[offer.defaults["weapon"]].shots_left(game):
            yield {}, 0.3, 0
        case "support" if (ally := driver(game, game.party_of(name))) in targets_of(offer):
            yield {"target": ally}, 0.15, 0.1
        case "test" if foe := _nearest_driver(game, offer):
            yield {"target": foe}, 0.25, 0.3


def _attacks(game: Game, knows: Knows, name: str, offer: Offer) -> Iterator[Worth]:
    """Weigh the nearest driver, the nearest target, and whoever has been Aimed at."""
    targets = targets_of(offer)
    aimed = (target for target in targets if has_aimed(game, name, target))
    offered = [choice.value for choice in offer.fields[1].choices]
    for target in dict.fromkeys(filter(None, (*aimed, _nearest_driver(game, offer), targets[0]))):
        prize = 0.6 if target in game.vehicles else 1.2 if drives(game, target) else 0.7
        for key, arm in arms(game, name).items():
            if key in offered and can_hit(game, name, arm, target, inches(game, name, target)):
                for options, gain in _options(game, name, arm, target, offer):
                    worth = prize * gain * _harm(game, knows, name, arm, target, options)
                    yield {"target": target, "weapon": key, **options}, worth, worth / 2


def _options(
    game: Game, name: str, arm: Arm, target: str, offer: Offer
) -> Iterator[tuple[Values, float]]:
    """Yield each set of options that is worth a look, with how many hits a success stands for."""
    weapon = arm.weapon
    if weapon.template:
        caught = beside(game, target)
        if all(are_foes(game, name, other) and other != name for other in caught):
            yield {}, 1 + len(caught) / 2
        return
    yield {}, 1
    if (dice := most_dice(game, name, arm)) > 1:
        yield {"rof": dice}, 1 + (dice - 1) / 4
    if not weapon.is_ranged and not drives(game, name):  # a Vulnerable driver endangers the crew
        yield {"wild_attack": True}, 0.9
    if has_aimed(game, name, target) and target in game.characters:
        yield {"called_shot": "head"}, 1


def _harm(game: Game, knows: Knows, name: str, arm: Arm, target: str, options: Values) -> float:
    """Return a rough chance that a hit does harm, from the mean damage and the Toughness."""
    weapon, dice = arm.weapon, damage_dice(arm.weapon.damage)
    is_known = knows(target)
    is_plain = is_known or target in game.vehicles  # anybody can tell a tank when they see one
    if is_plain and not weapon.heavy and stats.has_heavy_armor(game, target):
        return 0
    sides = (*dice.sides, *[stats.die(game, name, "strength").sides] * dice.strength)
    mean = sum(each / 2 + 1 for each in sides) + dice.bonus
    mean += 4 * (options.get("called_shot") == "head") + 2 * ("wild_attack" in options)
    if is_known:
        toughness = stats.toughness(game, target, knows) - min(weapon.ap, stats.armor(game, target))
    elif target in game.vehicles:
        toughness = BUILDS[machine(game, target).kind].toughness - min(weapon.ap, 2)
    else:
        toughness = _USUAL_TOUGHNESS
    return min(1, max(0.05, 0.5 + (mean - toughness) / 9))
