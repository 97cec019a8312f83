"""A turn's actions: how many there are, what a Multi-Action costs, and offers that use one."""

from __future__ import annotations  # or those of the inner functions are built for every offer

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.marks import counted, listed
from getaway_rules.steps import Knows, Offer, Rule, Table, all_knowing

from . import checks
from .checks import Plan, when
from .parties import able, are_foes, is_race, rivals, running
from .ranges import CLOSE, EXTREME, gap, quarry_of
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


class Turn:
    """Makes the offers of somebody who is acting. Each counts as done before it is rolled."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name, self.party = game, name, game.party_of(name)
        self.done = done(game, name)
        self._taken = sum(action not in _FREE for action in self.done)
        self.has_action = self._taken < (counted(game, name, DECLARED) or 1)

    @cached_property
    def gaps(self) -> dict[str, int]:
        """The range to each party in the scene, its own too, nearest first."""
        gaps = ((party, gap(self.game, self.party, party)) for party in running(self.game))
        return dict(sorted(gaps, key=itemgetter(1)))

    @cached_property
    def rivals(self) -> list[str]:
        return rivals(self.game, self.party)

    @cached_property
    def has_caught_up(self) -> bool:
        """It is a pursuer, and at close range to the quarry that it is after."""
        game, party = self.game, self.party
        if is_race(game) or game.actor(party).side == "quarry":
            return False
        return self.gaps[quarry_of(game, party) or party] == CLOSE

    @cached_property
    def within_reach(self) -> dict[str, int]:
        """The other people and vehicles that can be acted on, with their ranges, nearest first."""
        return {
            other: bands
            for party, bands in self.gaps.items()
            for other in (party, *able(self.game, party))
            if bands <= EXTREME and other != self.name
        }

    @cached_property
    def foes(self) -> list[str]:
        return [other for other in self.within_reach if are_foes(self.game, self.name, other)]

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
        if action not in _FREE and not self._taken:
            fields = (*fields, _HOW_MANY)

        def rule(table: Table, values: Values) -> Rule[None]:
            yield from happen.mark(game, name, TURN, (*self.done, action))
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
        made: dict[object, Plan] = {}

        def plan(knows: Knows, values: Values) -> Plan:
            declared = counted(game, name, DECLARED) or values.get("actions", 1)
            plain = planner(game, knows, name, values)
            penalty = when(declared > 1, "Multi-Action", 2 - 2 * declared)
            return replace(plain, check=plain.check.plus(penalty))

        def preview(knows: Knows, values: Values) -> Preview:
            return checks.preview(game, knows, plan(knows, values))

        def rolled(table: Table, name: str, values: Values) -> Rule[None]:
            if (key := tuple(values.items())) not in made:  # the action runs again for each answer
                made[key] = plan(all_knowing, values)
            return deed(table, name, values, made[key])

        weighed = ("target",) if fields and fields[0].name == "target" else ()
        offer = self.offer(action, label, cite, rolled, *fields, says=says)
        return replace(offer, preview=preview, weighed=weighed)
