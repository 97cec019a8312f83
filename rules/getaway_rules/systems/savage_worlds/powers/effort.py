"""The Edges that buy a bonus with Power Points once the dice have fallen."""

from typing import Final

from getaway_events.dice import Modifier
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from ..abilities import rule
from . import points

# By the kind of roll: the rule that an Edge gives, and the price of each bonus.
_PRICES: Final = {
    "focus": ("extra-effort", {1: 1, 2: 3}),
    "soak": ("points-to-soak", {1: 1, 2: 2, 3: 3, 4: 4}),
}


def buy_bonus(
    context: Context, name: str, rolls: frozenset[str], total: int
) -> Rule[Modifier | None]:
    """Offer the bonus for a roll that stands at `total`, and return it if it was bought."""
    for kind, (which, prices) in _PRICES.items():
        if kind in rolls and (edge := rule(context.game, name, which)):
            return (yield from _offer(context, name, edge.name, prices, total))
    return None


def _offer(
    context: Context, name: str, edge: str, prices: dict[int, int], total: int
) -> Rule[Modifier | None]:
    def options(game: Game) -> list[Offer]:
        labels = {
            bonus: f"{total + bonus}, for {count(price, 'Power Point')}"
            for bonus, price in prices.items()
            if price <= points.left(game, name)
        }
        offers = [Offer("decline", f"Leave it at {total}", name, passes=True, usual=True)]
        if labels:
            field = choice("bonus", "Raise it to", labels)
            offers.append(Offer("spend-points", f"Use {edge}", name, fields=(field,)))
        return offers

    if len(options(context.game)) == 1:
        return None
    private = not context.game.is_open(name)
    answer = yield from ask(Ask(name, "effort", "to spend Power Points or not", options, private))
    if answer.action == "decline":
        return None
    bonus = answer.values["bonus"]
    yield from points.change(context, name, -prices[bonus], edge)
    yield happen.confide(context.game, f"{name} adds {bonus}, for {total + bonus} in all", name)
    return Modifier(edge, bonus)
