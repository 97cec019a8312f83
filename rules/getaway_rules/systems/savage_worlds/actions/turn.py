"""A turn's actions: how many there are, what a Multi-Action costs, and offers that use one."""

from __future__ import annotations  # or those of the inner functions are built for every offer

from collections.abc import Callable
from math import inf
from operator import itemgetter
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import ACTION
from getaway_rules.fields import advanced, choice, flag, number, text
from getaway_rules.marks import counted, listed
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Knows, Offer, Rule

from .. import checks
from ..checks import Plan
from ..parties import able, are_foes, rivals, running
from ..setting import inches, is_fight
from ..turns import DECLARED, TURN, USED, use

LIMITED: Final = "limited"  # a turn allows one limited action (SW-3)
STAND: Final = "stand"
MOVE: Final = "move"
RUN: Final = "run"  # listed among what is used, by somebody who runs in this turn of a fight
# These use up none of a turn's actions.
_FREE: Final = ("let-go", "cross", STAND, MOVE, "calm-down", "off-hand-attack")
AS_ACTION: Final = "as_action"  # the field that makes an action of what would be free
_FOR_FREE: Final = "for-free"  # listed among what is used, for each such thing that stayed free
_MOST_PLANS: Final = 256  # that one offer keeps, however many previews are asked of it
_HOW_MANY: Final = choice(
    "actions", "Actions this turn", {1: "One", 2: "Two, at -2 each", 3: "Three, at -4 each"}
)
_RUNNING: Final = advanced(flag("running", "Running afterwards: -2 this turn"))
OWN_MODIFIER: Final = (
    advanced(number("modifier", "A modifier of your own", 0, -20, 20)),
    advanced(text("reason", "The reason for it")),
)

Planner = Callable[[Game, str, Values], Plan]
Deed = Callable[[Context, str, Values], Rule[None]]
RolledDeed = Callable[[Context, str, Values, Plan], Rule[None]]


def done(game: Game, name: str) -> tuple[str, ...]:
    """Return the actions that somebody has taken in this turn."""
    return listed(game, name, TURN)


def used(game: Game, name: str) -> tuple[str, ...]:
    """Return the limited things that somebody has used in this turn."""
    return listed(game, name, USED)


def is_moving(game: Game, name: str) -> bool:
    """Return whether somebody is a runner in a chase, or has moved in this turn (SW-12)."""
    if name not in game.rides and not is_fight(game):
        return True
    return not {STAND, MOVE}.isdisjoint(done(game, name)) or RUN in used(game, name)


def _own_modifier(values: Values) -> Term:
    return Term(values["reason"] or "own modifier", values["modifier"])


@per_cast
def _distances(game: Game, party: str) -> dict[str, float]:
    found = [(other, inches(game, party, other)) for other in running(game)]
    return dict(sorted(found, key=itemgetter(1)))


@per_cast
def _within_reach(game: Game, name: str) -> dict[str, float]:
    return {
        other: distance
        for party, distance in _distances(game, game.party_of(name)).items()
        for other in (party, *able(game, party))
        if distance < inf and other != name
    }


@per_cast
def _foes(game: Game, name: str) -> list[str]:
    return [other for other in _within_reach(game, name) if are_foes(game, name, other)]


class Turn:
    """Makes the offers of somebody who is acting. Each counts as done before it is rolled."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name, self.party = game, name, game.party_of(name)
        self.done, self.used = done(game, name), used(game, name)
        self.taken = sum(action not in _FREE for action in self.done) - self.used.count(_FOR_FREE)
        self.has_action = self.taken < (counted(game, name, DECLARED) or 1)

    @property
    def distances(self) -> dict[str, float]:
        """The inches to each party in the scene, its own too, nearest first."""
        return _distances(self.game, self.party)

    @property
    def rivals(self) -> list[str]:
        return rivals(self.game, self.party)

    @property
    def within_reach(self) -> dict[str, float]:
        """The other people and vehicles that can be acted on, with their inches, nearest first."""
        return _within_reach(self.game, self.name)

    @property
    def foes(self) -> list[str]:
        return _foes(self.game, self.name)

    def offer(
        self,
        action: str,
        label: str,
        cite: str,
        deed: Deed,
        *fields: Field,
        says: str | Callable[[Values], str] = "",
        whole_turn: bool = False,
        free: bool = False,
        key: str = "",
    ) -> Offer:
        """Return an offer. One that is `free` takes an action only if its `AS_ACTION` is set."""
        game, name = self.game, self.name
        can_cost = any(f.name == AS_ACTION for f in fields) if free else action not in _FREE
        if can_cost and not (self.taken or whole_turn):
            fields = (*fields, advanced(_HOW_MANY) if free else _HOW_MANY)
            fields += (_RUNNING,) if is_fight(game) and MOVE not in self.done else ()

        def rule(context: Context, values: Values) -> Rule[None]:
            yield from happen.mark(game, name, TURN, (*self.done, action))
            if free and not values.get(AS_ACTION):
                yield from use(context, name, _FOR_FREE)
            elif (declared := values.get("actions", 1)) > 1:
                yield from happen.mark(game, name, DECLARED, declared)
                yield happen.narrate(game, f"It is the first of {declared} actions this turn", name)
            yield from use(context, name, *[RUN] * bool(values.get("running")))
            yield from deed(context, name, values)

        return Offer(action, label, name, rule, key, fields, cite=cite, says=says)

    def roll(
        self,
        action: str,
        label: str,
        cite: str,
        planner: Planner,
        deed: RolledDeed,
        *fields: Field,
        says: str | Callable[[Values], str],
        free: bool = False,
    ) -> Offer:
        """Return the offer of a roll. One plan gives the odds that are shown and the roll."""
        game, name = self.game, self.name
        made: dict[object, Plan] = {}  # for other viewers, and for each time the action runs again
        facts = ("own-turn",) if self.taken else ("own-turn", "first-action")

        def plan(values: Values) -> Plan:
            if len(made) > _MOST_PLANS:
                made.clear()
            if (key := tuple(values.items())) not in made:
                declared = counted(game, name, DECLARED) or values.get("actions", 1)
                declared = 1 if free and not values.get(AS_ACTION) else declared
                runs = RUN in self.used or bool(values.get("running"))
                terms = (
                    Term("Multi-Action", 2 - 2 * declared, "multi-action"),
                    Term("running", -2 * runs, "running"),
                    _own_modifier(values),
                )
                true = (*facts, *["moving"] * runs)
                made[key] = planner(game, name, values).plus(*terms, rolls=[ACTION], facts=true)
            return made[key]

        def preview(knows: Knows, values: Values) -> Preview:
            return checks.preview(game, knows, plan(values))

        def rolled(context: Context, name: str, values: Values) -> Rule[None]:
            return deed(context, name, values, plan(values))

        def announced(values: Values) -> str:
            """Return the journal's sentence, with a player's own modifier for all to see."""
            sentence, own = says if isinstance(says, str) else says(values), _own_modifier(values)
            if own.value and game.character(name).player:
                return f"{sentence}, at {own.value:+} ({own.name})"
            return sentence

        weighed = ("target",) if fields and fields[0].name == "target" else ()
        offer = self.offer(action, label, cite, rolled, *fields, says=announced, free=free)
        fields = (*offer.fields, *OWN_MODIFIER)
        return replace(offer, fields=fields, preview=preview, weighed=weighed)
