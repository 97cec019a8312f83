"""The rolls that the notation can name. Each gives its own results, and the odds of them."""

from dataclasses import dataclass
from typing import Final

from getaway_events.dice import Die, Modifier, Roll
from getaway_events.table import FreeResult
from getaway_events.wire.offers import Odds
from getaway_projections.journal.rolls import count
from getaway_rules.steps import RefusedError, Rule

from ..dice import trait_dice
from ..odds import RAISE, TARGET, Dice, against_target, critical
from .sums import Term, roll_terms, total_weights

UNLIMITED: Final = 10**9  # beyond any total
_OUT_OF_REACH: Final = 200  # A trait die's chance of this much is too small for a float to add.


@dataclass(frozen=True, kw_only=True)
class Formula:
    """All that is typed beside a trait die: other dice, numbers, a target, limits on the total."""

    text: str
    terms: tuple[Term, ...]
    bonus: int
    target: int | None
    step: int | None  # the margin for each raise
    lowest: int
    highest: int

    @property
    def dice(self) -> int:
        return sum(term.number for term in self.terms)

    def record(self, what: str, dice: tuple[Die, ...], shown: int, target: int | None) -> Roll:
        """Return the roll whose dice come to `shown`. A limit that applied is listed by name."""
        unlimited = shown + self.bonus
        total = min(max(unlimited, self.lowest), self.highest)
        changes = (Modifier("modifier", self.bonus), Modifier("limit", total - unlimited))
        modifiers = tuple(change for change in changes if change.value)
        return Roll(what=what, dice=dice, modifiers=modifiers, total=total, target=target)

    def raises(self, total: int, target: int) -> int:
        """Return the number of raises, which is negative if the total misses the target."""
        return (total - target) // (self.step or RAISE)

    def needed(self, target: int) -> int:
        """Return what the dice must come to, for the total to reach the target."""
        if target > self.highest:
            return UNLIMITED
        return -UNLIMITED if target <= self.lowest else target - self.bonus

    def target_for_odds(self, asked: int | None) -> int | None:
        if asked is not None and self.target not in (None, asked):
            raise RefusedError(f"{self.text} already has a target of {self.target}.")
        return self.target if asked is None else asked


@dataclass(frozen=True)
class SumRoll:
    """Dice that add up. With a target or a raise step, they are damage against a Toughness."""

    formula: Formula
    results: int = 1

    @property
    def dice(self) -> int:
        return self.formula.dice

    def odds(self, target: int | None) -> Odds:
        formula = self.formula
        target = formula.target_for_odds(target)
        if target is None and (target := self._toughness()) is None:
            raise RefusedError(f"{formula.text} has no usual target, so name one.")
        weights = total_weights(formula.terms)

        def chance(goal: int) -> float:
            needed = formula.needed(goal)
            enough = sum(weight for total, weight in weights.items() if total >= needed)
            return enough / sum(weights.values())

        is_damage = self._toughness() is not None or any(term.aces for term in formula.terms)
        raised = chance(target + (formula.step or RAISE)) if is_damage else None
        return Odds(success=chance(target), raised=raised)

    def roll(self) -> Rule[list[FreeResult]]:
        formula, toughness = self.formula, self._toughness()
        dice, shown = yield from roll_terms(formula.terms, formula.text)
        roll = formula.record(formula.text, dice, shown, toughness)
        if toughness is None:
            return [FreeResult(roll)]
        if (wounds := formula.raises(roll.total, toughness)) < 0:
            return [FreeResult(roll, "no effect", success=False)]
        verdict = f"Shaken and {count(wounds, 'Wound')}" if wounds else "Shaken"
        return [FreeResult(roll, verdict, success=True)]

    def _toughness(self) -> int | None:
        formula = self.formula
        return TARGET if formula.target is None and formula.step else formula.target


@dataclass(frozen=True)
class TraitRoll:
    """Trait dice, one for each result, and any Wild Die. The formula adds to every result."""

    formula: Formula
    trait: Dice
    results: int

    @property
    def dice(self) -> int:
        return self.results + bool(self.trait.wild) + self.formula.dice

    def odds(self, target: int | None) -> Odds:
        target = self.formula.target_for_odds(target)
        target = TARGET if target is None else target
        weights = total_weights(self.formula.terms)
        whole = sum(weights.values())

        def chance(goal: int) -> float:
            needed = self.formula.needed(goal)
            cases = weights.items()
            reached = sum(self._any_shows(needed - added) * weight for added, weight in cases)
            return min(1.0, reached / whole)

        return Odds(
            success=chance(target),
            raised=chance(target + (self.formula.step or RAISE)),
            critical_failure=critical(self.trait, self.results),
        )

    def roll(self) -> Rule[list[FreeResult]]:
        formula = self.formula
        target = TARGET if formula.target is None else formula.target
        fell = yield from trait_dice(None, self.trait, formula.text, self.results)
        others, added = yield from roll_terms(formula.terms, formula.text)
        results = []
        for index in range(self.results):
            dice, shown = (*fell.dice(index), *others), fell.total(index) + added
            roll = formula.record(fell.title(formula.text), dice, shown, target)
            raises = formula.raises(roll.total, target)
            verdict = "a Critical Failure" if fell.critical else _degree(raises)
            results.append(FreeResult(roll, verdict, success=raises >= 0 and not fell.critical))
        return results

    def _any_shows(self, needed: int) -> float:
        """Return the chance that some result's die shows this much, with no Critical Failure."""
        if needed >= _OUT_OF_REACH:
            return 0.0
        return max(0.0, against_target(self.trait, *[max(needed, 1)] * self.results).success)


def _degree(raises: int) -> str:
    if raises <= 0:
        return "a failure" if raises else "a success"
    return "a success with " + ("a raise" if raises == 1 else f"{raises} raises")
