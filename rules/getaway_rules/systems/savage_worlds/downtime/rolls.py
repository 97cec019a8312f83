"""What the rolls between scenes have in common."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules.campaign.recovery import RECOVERY
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import advanced, choice, number
from getaway_rules.steps import Context, Offer, Rule

from .. import stats
from ..checks import Plan, joker, preview, trait_check
from ..conditions import has
from ..rolls import Result

_MODIFIER: Final = advanced(number("modifier", "Modifier", 0, -20, 20))


def slow_plan(
    game: Game, name: str, trait: str, values: Values, *terms: Term, purpose: tuple[str, ...] = ()
) -> Plan:
    """Return a roll that takes minutes or days, so that no Joker or distraction bears on it."""
    check = trait_check(game, name, trait, *purpose)
    lasting = (t for t in check.terms if t != joker(game, name) and t.sort != "distracted")
    check = replace(check, terms=tuple(lasting), facts=check.facts - {"joker", "low-card"})
    return Plan(check.plus(*terms, Term("the GM's modifier", values["modifier"])))


def wounds_mended(result: Result) -> int:
    return min(result.degrees, 2)


def helper_field(game: Game, name: str, label: str, skill: str) -> Field | None:
    """Return a choice of all who can make a roll, the players' most skilled character first."""
    able = [n for n in game.characters if not game.hidden(n) and not has(game, n, INCAPACITATED)]

    def rank(who: str) -> tuple[bool, int]:
        die = stats.die(game, who, skill)
        return not game.characters[who].player, -die.sides - 2 * die.bonus

    return choice(name, label, sorted(able, key=rank)) if able else None


def roll_tool(
    game: Game,
    action: str,
    label: str,
    cite: str,
    *fields: Field,
    plan: Callable[[Game, Values], Plan],
    rule: Callable[[Context, Values], Rule[None]],
    says: Callable[[Values], str],
) -> Offer:
    return Offer(
        action,
        label,
        None,
        rule,
        fields=(*fields, _MODIFIER),
        cite=cite,
        says=says,
        preview=lambda knows, values: preview(game, knows, plan(game, values)),
        edits=RECOVERY,
    )
