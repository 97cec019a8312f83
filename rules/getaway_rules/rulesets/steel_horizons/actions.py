"""A turn's actions: how many there are, what a Multi-Action costs, and offers that use one."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Knows, Offer, Rule, Table

from . import checks
from .checks import Plan, all_knowing, when
from .marks import counted, listed
from .turns import DECLARED, TURN

_FREE: Final = ("let-go", "cross")
_HOW_MANY: Final = choice(
    "actions", "Actions this turn", {1: "One", 2: "Two, at -2 each", 3: "Three, at -4 each"}
)

Planner = Callable[[Game, Knows, str, Values], Plan]
Deed = Callable[[Table, str, Values], Rule[None]]
RolledDeed = Callable[[Table, str, Values, Plan], Rule[None]]


def done(game: Game, name: str) -> tuple[str, ...]:
    return listed(game, name, TURN)


def _taken(game: Game, name: str) -> int:
    return sum(action not in _FREE for action in done(game, name))


def has_action(game: Game, name: str) -> bool:
    return _taken(game, name) < (counted(game, name, DECLARED) or 1)


class Turn(Struct, frozen=True):
    """Makes the offers of somebody who is acting. Each counts as done before it is rolled."""

    game: Game
    name: str

    @property
    def party(self) -> str:
        return self.game.party_of(self.name)

    def has_done(self, *actions: str) -> bool:
        return any(action in actions for action in done(self.game, self.name))

    def offer(
        self,
        action: str,
        label: str,
        cite: str,
        deed: Deed,
        *fields: Field,
        says: str | Callable[[Values], str] = "",
    ) -> Offer:
        game, name = self.game, self.name
        if action not in _FREE and not _taken(game, name):
            fields = (*fields, _HOW_MANY)

        def rule(table: Table, values: Values) -> Rule[None]:
            yield from happen.mark(game, name, TURN, (*done(game, name), action))
            if (declared := values.get("actions", 1)) > 1:
                yield from happen.mark(game, name, DECLARED, declared)
                yield happen.narrate(game, f"It is the first of {declared} actions this turn", name)
            yield from deed(table, name, values)

        return Offer(action, label, name, rule, fields=fields, cite=cite, says=says)

    def roll(
        self,
        action: str,
        label: str,
        cite: str,
        planner: Planner,
        deed: RolledDeed,
        *fields: Field,
        says: str | Callable[[Values], str],
    ) -> Offer:
        """The same plan gives the odds that are shown and the roll that is made."""
        game, name = self.game, self.name

        def plan(knows: Knows, values: Values) -> Plan:
            declared = counted(game, name, DECLARED) or values.get("actions", 1)
            plain = planner(game, knows, name, values)
            penalty = when(declared > 1, "Multi-Action", 2 - 2 * declared)
            return replace(plain, check=plain.check.plus(penalty))

        def preview(knows: Knows, values: Values) -> Preview:
            return checks.preview(game, knows, plan(knows, values))

        def rolled(table: Table, name: str, values: Values) -> Rule[None]:
            return deed(table, name, values, plan(all_knowing, values))

        weighed = tuple(f.name for f in fields if f.name == "target" and len(f.choices) > 1)
        offer = self.offer(action, label, cite, rolled, *fields, says=says)
        return replace(offer, preview=preview, weighed=weighed)
