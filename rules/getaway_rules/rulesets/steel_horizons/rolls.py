"""Trait rolls from the throw to the result that stands (SH-1 to SH-4)."""

from contextlib import suppress
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Purpose, Roll
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.steps import Knows, Offer, Rule, Table
from getaway_rules.systems.savage_worlds.dice import TraitDice, trait_dice
from getaway_rules.systems.savage_worlds.odds import RAISE, TARGET, against_target

from . import bennies
from .checks import Check, Plan, describe, total
from .parties import drives

PROVOKED: Final = "complication"  # a mark on a party, until the GM has been asked


class Result(Struct, frozen=True):
    total: int
    target: int
    critical: bool = False

    @property
    def success(self) -> bool:
        return not self.critical and self.total >= self.target

    @property
    def raises(self) -> int:
        return (self.total - self.target) // RAISE if self.success else 0

    @property
    def degrees(self) -> int:
        """One for a success, and one for each raise."""
        return self.success + self.raises

    def __str__(self) -> str:
        if not self.success:
            return "a Critical Failure" if self.critical else "a failure"
        return "a success" + _with_raises(self.raises)


class Contest(Struct, frozen=True):
    won: bool
    raises: int = 0
    critical: bool = False


class _Aim(Struct, frozen=True):
    target: int
    owners: tuple[str, ...]  # whose numbers the target gives away
    verdicts: tuple[str, str] | None = None  # for missing and reaching it, in an opposed roll


def _with_raises(raises: int) -> str:
    return f" with {'a raise' if raises == 1 else count(raises, 'raise')}" if raises else ""


def result_of(check: Check, fell: TraitDice, target: int) -> Result:
    return Result(fell.total() + total(check.modifiers), target, fell.critical)


def roll_of(check: Check, fell: TraitDice, target: int) -> Roll:
    total = result_of(check, fell, target).total
    what = fell.title(check.what)
    return Roll(what=what, dice=fell.dice(), modifiers=check.modifiers, total=total, target=target)


def show_roll(
    game: Game,
    name: str | None,
    purpose: Purpose,
    roll: Roll,
    shown: tuple[str, ...],
    owners: tuple[str, ...],
) -> Rule[None]:
    """A roll that gives away the numbers of `shown`, against one of those of `owners`.

    A player can read their own roll even when its target is a secret.
    """
    if game.knowing(*shown, *owners) == game.knowing(*shown):
        yield happen.rolled(game, name, purpose, roll, *shown)
        return
    yield happen.rolled(game, name, purpose, replace(roll, target=None), *shown)
    if not roll.reroll:
        text = f"{name} needs {roll.target} against {owners[0]}"
        if purpose == "damage":
            text = f"{owners[0]}'s Toughness against it is {roll.target}"
        yield happen.confide(game, text, *shown, *owners)


def _reroll_offers(check: Check, stands: Result, aim: _Aim) -> tuple[Offer, Offer]:
    def preview(knows: Knows, _: object) -> Preview:
        odds = against_target(check.dice, stands.target) if all(map(knows, aim.owners)) else None
        return Preview(roll=describe(check), modifiers=check.modifiers, odds=odds)

    name, good = check.name, stands.success
    verdict = aim.verdicts[good] if aim.verdicts else stands
    return (
        Offer("reroll", "Reroll for a Benny", name, usual=not good, cite="SH-3", preview=preview),
        Offer("keep", f"Keep {stands.total}: {verdict}", name, passes=True, usual=good),
    )


def _roll(table: Table, check: Check, aim: _Aim) -> Rule[Result]:
    """Throws and rerolls. The best total stands, unless a Critical Failure ends it."""
    name, target = check.name, aim.target
    best = fell = yield from trait_dice(name, check.dice, check.what)
    # Only now, so that the GM can still put a modifier on a roll while real dice are in the hand.
    check = check.boosted((yield from happen.spend_boosts(table, name)))
    again = False
    while True:
        roll = replace(roll_of(check, fell, target), reroll=again)
        yield from show_roll(table.game, name, "test", roll, check.shown, aim.owners)
        best = max(
            best, fell, key=lambda dice: (dice.critical, dice.total(), not dice.has_wild_one)
        )
        stands = result_of(check, best, target)
        offers = _reroll_offers(check, stands, aim)
        if best.critical or not (again := (yield from bennies.reroll(table, offers))):
            break
        fell = yield from trait_dice(name, check.dice, check.what)
    game = table.game
    if best.has_wild_one and game.scene.started and game.in_play(name) and drives(game, name):
        yield from happen.mark(game, game.party_of(name), PROVOKED, True)
    return stands


def attempt(table: Table, plan: Plan, what: str = "") -> Rule[Result]:
    """A roll against a number. `what` names it in the journal, if its trait does not."""
    check, owners = plan.check, (plan.owner,) if plan.owner else ()
    result = yield from _roll(table, check, _Aim(plan.target or TARGET, owners))
    yield happen.resolved(table.game, check.name, what or check.what, str(result), result.success)
    return result


def contest(table: Table, plan: Plan, what: str) -> Rule[Contest]:
    """An opposed roll (SH-4). With no defender, or one who leaves, it needs only 4."""
    name, defender = plan.check.name, plan.defender
    verdicts = ("too low", f"for {defender.name} to match") if defender else None
    mine = yield from _roll(table, plan.check, _Aim(TARGET, (), verdicts))
    theirs = None
    if mine.success and defender and table.game.in_play(defender.name):
        aim = _Aim(mine.total, plan.check.shown, (f"{name} wins", "it is enough"))
        with suppress(GoneError):
            theirs = yield from _roll(table, defender, aim)
    if theirs is None or defender is None:
        yield happen.resolved(table.game, name, what, str(mine), mine.success)
        return Contest(mine.success, mine.raises, mine.critical)
    raises = 0 if theirs.success else max(0, mine.total - theirs.total) // RAISE
    told = f"{'beaten by' if theirs.success else 'a win over'} {defender.name}"
    yield happen.resolved(table.game, name, what, told + _with_raises(raises), not theirs.success)
    return Contest(not theirs.success, raises)
