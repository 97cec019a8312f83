"""Chi: once in a scene, an attack is rolled again, or a bare-handed hit deals a d6 more."""

from collections.abc import Sequence
from typing import Final

from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from ..abilities import rule
from ..rolls import Result

CHI: Final = "chi"  # the rule, and the mark of somebody who has spent it
DAMAGE_DIE: Final = 6


def unspent(game: Game, name: str) -> Effect | None:
    """Return the Edge of somebody who can still use it."""
    edge = rule(game, name, CHI)
    return edge if edge and not game.mark(name, CHI) and game.in_play(name) else None


def spend(context: Context, name: str) -> Rule[None]:
    if edge := unspent(context.game, name):
        yield from happen.mark(context.game, name, CHI, True)
        yield happen.confide(context.game, f"{name} spends {edge.name}", name)


def second_chance(
    attacker: str, targets: Sequence[str], context: Context, results: Sequence[Result]
) -> Rule[bool]:
    """Ask the attacker about a miss, and each target about a hit. Return whether one rerolls."""
    hit = [target for target, result in zip(targets, results, strict=True) if result.success]
    for name in dict.fromkeys(hit or [attacker]):
        label = f"Make {attacker} reroll" if hit else "Reroll the attack"
        if (yield from _spent_on(context, name, label)):
            return True
    return False


def _spent_on(context: Context, name: str, label: str) -> Rule[bool]:
    if not (edge := unspent(context.game, name)):
        return False
    offers = (
        Offer(CHI, f"{label}, for {edge.name}", name, cite="Chi"),
        Offer("decline", f"Save {edge.name}", name, passes=True, usual=True),
    )
    private = not context.game.is_open(name)
    answer = yield from ask(Ask(name, CHI, "to let the roll stand", lambda _: offers, private))
    if answer.action == CHI:
        yield from spend(context, name)
    return answer.action == CHI
