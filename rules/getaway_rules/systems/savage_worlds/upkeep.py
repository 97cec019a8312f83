"""What happens by itself as a person's turn starts (SH-9, SW-28, SW-33, SW-34)."""

from typing import Final

from msgspec.structs import replace

from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.steps import Context, Offer, Rule

from . import bennies, conditions
from .abilities import rule
from .checks import Plan, trait_check
from .conditions import SHAKEN, VULNERABLE
from .harm.wounds import set_wounds
from .parties import STUNNED
from .rolls import attempt

CONVICTION: Final = "Conviction"  # the name of its counter, and of its effect


def is_conviction(effect: Effect) -> bool:
    return effect.kind == "add-die" and effect.name == CONVICTION


def extend_conviction(context: Context, name: str) -> Rule[None]:
    """Offer to keep Conviction going for another round, if it is about to end."""
    game = context.game
    ending = [
        e
        for e in game.actor(name).effects
        if is_conviction(e) and lifetime.is_due(game, e, "turn-start")
    ]
    if not ending:
        return
    offers = (
        Offer("extend-conviction", "Keep Conviction for a Benny", name, cite="SW-33"),
        Offer("decline", "Let Conviction end", name, passes=True, usual=True),
    )
    prompt = "to keep Conviction or not"
    if (yield from bennies.spent_on(context, name, lambda _: offers, prompt, CONVICTION)):
        yield from lifetime.remove(context.game, name, is_conviction)
        yield lifetime.give(
            context.game, name, replace(ending[0], through=game.initiative.round + 1)
        )


def _regenerates(game: Game, name: str) -> bool:
    return bool(game.character(name).wounds and rule(game, name, "regeneration"))


def has_rolls(game: Game, name: str) -> bool:
    return conditions.has(game, name, SHAKEN, STUNNED) or _regenerates(game, name)


def make_rolls(context: Context, name: str) -> Rule[None]:
    if _regenerates(context.game, name):
        healed = yield from attempt(context, Plan(trait_check(context.game, name, "vigor")))
        if healed.success:
            left = max(0, context.game.character(name).wounds - min(healed.degrees, 2))
            yield from set_wounds(context, name, left)
    if conditions.has(context.game, name, STUNNED):
        yield from _recover_from_stunned(context, name)
    if conditions.has(context.game, name, SHAKEN):
        spirit = Plan(trait_check(context.game, name, "spirit", "recovery"))
        if (yield from attempt(context, spirit, "roll to recover")).success:
            yield from conditions.lose(context, name, SHAKEN)


def _recover_from_stunned(context: Context, name: str) -> Rule[None]:
    """Roll to end Stunned. Vulnerable then lasts through the next turn, or on a raise this one."""
    vigor = Plan(trait_check(context.game, name, "vigor", "recovery"))
    result = yield from attempt(context, vigor, "roll to come round")
    if result.success:
        yield from conditions.lose(context, name, STUNNED)
        gained = None if result.raises else context.game.initiative.round
        yield from happen.mark(context.game, name, VULNERABLE, gained)
