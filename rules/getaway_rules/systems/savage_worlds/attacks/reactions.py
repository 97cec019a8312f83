"""Free attacks out of turn: First Strike, Counterattack, and those at somebody who withdraws."""

from contextlib import suppress
from typing import Final, NamedTuple

from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.marks import listed
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from .. import conditions
from ..abilities import rule, rule_amount
from ..checks import preview
from ..conditions import BERSERK
from ..engagement import can_engage, disengage, engage, engaged_with
from ..parties import BOUND
from .arms import arms
from .options import Attack
from .plans import plan_attack
from .resolution import resolve_attack


class Reaction(NamedTuple):
    """One cause of a free attack. `{name}` in its texts is the attacker, and `{foe}` the target."""

    action: str  # also the name of the rule that allows it, if it is `limited`
    label: str
    says: str
    cite: str
    limited: bool = True  # an Edge gives it so many times a round


COUNTERATTACK: Final = Reaction(
    "counterattack", "Counterattack {foe}", "{name} strikes back at {foe}", "Counterattack"
)
_FIRST_STRIKE: Final = Reaction(
    "first-strike", "First Strike at {foe}", "{name} strikes first at {foe}", "First Strike"
)
_PARTING: Final = Reaction(
    "free-attack", "Attack {foe} for free", "{name} has a free attack on {foe}", "SW-37", False
)


def _made(game: Game, name: str, reaction: Reaction) -> list[str]:
    """Return the round's number once for each time that somebody has reacted so in it."""
    now = str(game.initiative.round)
    return [each for each in listed(game, name, reaction.action) if each == now]


def _free_attack(game: Game, name: str, foe: str) -> Attack | None:
    """Return somebody's attack with their first melee weapon, if they are fit to make one."""
    if not (game.in_play(name) and game.in_play(foe)):
        return None
    if not conditions.can_act(game, name) or conditions.has(game, name, BOUND):
        return None
    for arm in arms(game, name).values():
        if not arm.weapon.is_ranged and arm.shots_left(game):
            wild = conditions.has(game, name, BERSERK)
            return Attack(name=name, arm=arm, targets=(foe,), wild=wild, free=True)
    return None


def _allowed(game: Game, name: str, foe: str, reaction: Reaction) -> Attack | None:
    is_spent = len(_made(game, name, reaction)) >= rule_amount(game, name, reaction.action)
    return None if reaction.limited and is_spent else _free_attack(game, name, foe)


def react(context: Context, name: str, foe: str, reaction: Reaction) -> Rule[None]:
    """Give somebody a free attack, if they may make it.

    Only a player, or somebody with a use to save, is asked first, so that most cost the GM no tap.
    """
    game, says = context.game, reaction.says.format(name=name, foe=foe)
    if not _allowed(game, name, foe, reaction):
        return
    if not (reaction.limited or game.characters[name].player):
        yield happen.narrate(game, says, name, foe)
    elif not (yield from _accepts(context, name, foe, reaction)):
        return
    game = context.game
    if attack := _allowed(game, name, foe, reaction):
        if reaction.limited:
            made = (*_made(game, name, reaction), str(game.initiative.round))
            yield from happen.mark(game, name, reaction.action, made)
        yield from resolve_attack(context, attack, plan_attack(game, attack))


def _accepts(context: Context, name: str, foe: str, reaction: Reaction) -> Rule[bool]:
    def options(game: Game) -> list[Offer]:
        decline = Offer("decline", "Do not strike", name, passes=True)
        if not (attack := _allowed(game, name, foe, reaction)):
            return [decline]
        strike = Offer(
            reaction.action,
            reaction.label.format(foe=foe),
            name,
            usual=True,
            cite=reaction.cite,
            says=reaction.says.format(name=name, foe=foe),
            preview=lambda knows, _: preview(game, knows, plan_attack(game, attack)),
        )
        return [strike, decline]

    private = not context.game.is_open(name)
    answer = yield from ask(Ask(name, reaction.action, "to strike or not", options, private))
    return answer.action == reaction.action


def close_with(context: Context, name: str, foe: str) -> Rule[None]:
    """Engage a foe who is in reach and not yet engaged, which may draw their First Strike."""
    game = context.game
    if can_engage(game, name, foe) and foe not in engaged_with(game, name):
        yield from engage(game, name, foe)
        if rule(game, foe, _FIRST_STRIKE.action):
            yield from react(context, foe, name, _FIRST_STRIKE)


def strikers(game: Game, name: str, spared: str = "") -> list[str]:
    """Return the foes who would have a free attack if somebody withdrew (SW-37).

    Extraction takes away that of the `spared` foe, and then those of the earliest engaged.
    """
    foes = [foe for foe in engaged_with(game, name) if _free_attack(game, foe, name)]
    foes.sort(key=lambda foe: foe != spared)
    return foes[rule_amount(game, name, "extraction") :]


def withdraw(context: Context, name: str, spared: str = "") -> Rule[bool]:
    """Take somebody out of any melee, and return whether they are then fit to move on."""
    if not (foes := engaged_with(context.game, name)):
        return True
    for foe in strikers(context.game, name, spared):
        with suppress(GoneError):  # the GM can take one foe away, and the others still strike
            yield from react(context, foe, name, _PARTING)
    yield from disengage(context.game, name, foes)
    return context.game.in_play(name) and conditions.can_move(context.game, name)
