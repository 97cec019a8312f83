"""Powers that throw people about: the hurling of havoc, and a barrier in the way of a chase."""

from typing import Final

from getaway_rules import happen
from getaway_rules.steps import Ask, Context, Offer, Rule, ask, throw

from .. import conditions
from ..checks import Plan, maneuvering
from ..conditions import PRONE
from ..engagement import disengage, engaged_with
from ..harm.crashes import collide
from ..harm.wounds import hurt_by_chance
from ..parties import driver
from ..rolls import attempt

_HARD_LANDING: Final = (4, 4)


def hurl(context: Context, name: str) -> Rule[None]:
    """Throw somebody Prone and out of melee. The GM says whether they hit something hard."""
    far = sum((yield from throw(name, "other", [6, 6], "the inches hurled")))
    yield happen.narrate(context.game, f'{name} is hurled {far}"', name)
    yield from disengage(context.game, name, engaged_with(context.game, name))
    yield from conditions.gain(context, name, PRONE)
    offers = (
        Offer("decline", f"{name} lands in the open", None, passes=True, usual=True),
        Offer("hard-landing", f"{name} hits something hard: 2d4", None),
    )
    question = Ask(None, "landing", "to rule on a landing", lambda _: offers, private=True)
    if (yield from ask(question)).action == "hard-landing":
        yield from hurt_by_chance(context, [name], _HARD_LANDING, "a hard landing")


def run_into_barrier(context: Context, name: str) -> Rule[None]:
    """Have somebody's party maneuver round a wall, or suffer a Minor Collision (SH-33)."""
    party = context.game.party_of(name)
    if steering := driver(context.game, party):
        plan = Plan(maneuvering(context.game, steering))
        if (yield from attempt(context, plan, "swerve round the barrier")).success:
            return
    yield happen.narrate(context.game, f"{party} runs into the barrier", party)
    yield from collide(context, party, major=False)
