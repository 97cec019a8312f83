"""The start and the end of a Berserk rage. Its bonuses are in the catalogue."""

from typing import Final

from getaway_rules import happen
from getaway_rules.marks import counted
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from .. import conditions
from ..abilities import rule
from ..checks import Plan, preview, trait_check
from ..conditions import BERSERK
from ..rolls import attempt

RAGE_TURNS: Final = "turns-berserk"  # a mark: how many of their turns have ended in this rage
_TIRING: Final = 5  # each so many turns cost a level of Fatigue
_LONGEST: Final = 10


def risk_rage(context: Context, name: str) -> Rule[None]:
    """After damage has Shaken or Wounded somebody with the Edge, see if they go Berserk."""
    if not rule(context.game, name, "berserk") or conditions.has(context.game, name, BERSERK):
        return
    plan = Plan(trait_check(context.game, name, "smarts"))
    offers = (
        Offer(
            "decline",
            "Roll Smarts to keep calm",
            name,
            passes=True,
            usual=True,
            cite="Berserk",
            preview=lambda knows, _: preview(context.game, knows, plan),
        ),
        Offer("rage", "Go Berserk", name, cite="Berserk"),
    )
    private = not context.game.is_open(name)
    answer = yield from ask(Ask(name, "rage", "to keep calm or not", lambda _: offers, private))
    if answer.action == "rage" or not (yield from attempt(context, plan)).success:
        yield from conditions.gain(context, name, BERSERK)


def count_turn(context: Context, name: str) -> Rule[None]:
    """Count a turn of rage as it ends. Every fifth costs Fatigue, and the tenth ends the rage."""
    raging = conditions.has(context.game, name, BERSERK)
    turns = counted(context.game, name, RAGE_TURNS) + 1 if raging else 0
    yield from happen.mark(context.game, name, RAGE_TURNS, turns % _LONGEST or None)
    if raging and turns % _TIRING == 0:
        yield from conditions.tire(context, name, f"{turns} rounds of rage")
    if turns == _LONGEST:
        yield from conditions.lose(context, name, BERSERK)
