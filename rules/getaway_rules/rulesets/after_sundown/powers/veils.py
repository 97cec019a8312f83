"""Powers whose hits others must equal: those of Veil (AS-54), and wards (AS-56)."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import Final

from getaway_events.effects import Effect
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.marks import wipe
from getaway_rules.steps import Context, Rule

from ..abilities import best, profile, rule
from ..catalogue.power import Power
from ..dice import roll, verdict
from ..pools import Test
from . import switches

UNFINDABLE: Final = ("presence", "identity")  # what a power must conceal to beat a search


def _mark(user: str, power: Power) -> str:
    """Return the key of an onlooker's mark: whether they equalled this power, once they tried."""
    return f"{switches.LASTING}equalled:{power.name}:{user}"


def _working(game: Game, user: str) -> Iterator[Power]:
    if user in game.characters and game.characters[user].effects:
        borne = [power for _, power in switches.borne_powers(game, user)]
        yield from () if not borne or profile(game, user).suppressed else borne


def fooling(game: Game, user: str, onlooker: str) -> list[Power]:
    """Return a user's Veil powers that an onlooker has not seen through."""
    return [
        p for p in _working(game, user) if p.conceals and not game.mark(onlooker, _mark(user, p))
    ]


def is_unnoticed(game: Game, user: str, onlooker: str) -> bool:
    return any(power.conceals == "presence" for power in fooling(game, user, onlooker))


def hits_to_find(game: Game, user: str) -> int:
    """Return the hits that a seeker needs to find somebody at all."""
    veils = (power for power in _working(game, user) if power.conceals in UNFINDABLE)
    return max((switches.stored_hits(game, user, power.name) for power in veils), default=0)


def start_anew(context: Context, user: str, power: Power) -> Rule[None]:
    yield from wipe(context, [_mark(user, power)])


def give_away(context: Context, user: str, what: Collection[str] = UNFINDABLE) -> Rule[None]:
    """End the powers that an obvious act belies."""
    for power in [power for power in _working(context.game, user) if power.conceals in what]:
        yield from switches.switch_off(context, user, power.name, "an obvious act")


def search_test(game: Game, onlooker: str, user: str, power: Power) -> Test:
    hits, traits = switches.stored_hits(game, user, power.name), ("intuition", "perception")
    return Test(onlooker, "search", traits, threshold=hits, secrets_of=(user,), is_action=False)


def look(context: Context, onlookers: Iterable[str], user: str, power: Power) -> Rule[None]:
    """Have each onlooker try to see through a power."""
    for onlooker in onlookers:
        with suppress(GoneError):
            test = search_test(context.game, onlooker, user, power)
            sees = (yield from roll(context, test)) >= test.needed
            yield from happen.mark(context.game, onlooker, _mark(user, power), sees)
            result = f"sees through {user}" if sees else f"fooled by {user}"
            yield verdict(context.game, test, result, sees)


def watch(context: Context, fighters: Callable[[Game], list[str]]) -> Rule[bool]:
    """Give one test to a foe whose senses need no search, and return whether any was due."""
    game = context.game
    present = fighters(game) if any(who.effects for who in game.characters.values()) else []
    for user, power in ((n, p) for n in present for p in _working(game, n) if p.conceals):
        for foe in (n for n in present if game.character(n).side != game.character(user).side):
            if game.mark(foe, _mark(user, power)) is None and rule(game, foe, "sees-through-veil"):
                yield from look(context, [foe], user, power)
                return True
    return False


def stun(context: Context, name: str, cause: str, rounds: int) -> Rule[None]:
    """Take somebody's actions for some rounds, counting from their next turn."""
    game = context.game
    slot = game.initiative.slots.get(name)
    first = game.initiative.round + (slot is not None and slot.status == "done")
    last = first + rounds - 1
    stunned = Effect(
        name=cause,
        kind="rule",
        of=("loses-actions",),
        ends="round",
        through=last,
        text=f"no actions until round {last} is over",
    )
    yield lifetime.give(game, name, stunned)


def dares(context: Context, name: str, target: str) -> Rule[bool]:
    """Return whether somebody can act against a target. One who fails a ward loses the round."""
    for power in [power for power in _working(context.game, target) if power.wards]:
        game = context.game
        if game.mark(name, _mark(target, power)):
            continue
        traits = "willpower", best(game, name, "survival", "intimidation")
        hits = switches.stored_hits(game, target, power.name)
        test = Test(name, "nerve", traits, threshold=hits, secrets_of=(target,), is_action=False)
        brave = (yield from roll(context, test)) >= hits
        yield verdict(context.game, test, "holds" if brave else f"fails before {target}", brave)
        if not brave:
            yield from stun(context, name, power.name, 1)
            return False
        yield from happen.mark(context.game, name, _mark(target, power), True)
    return True
