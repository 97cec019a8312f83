"""Trait rolls from the throw to the result that stands (SH-1 to SH-4, SW-2, SW-3)."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Roll
from getaway_events.effects import Effect
from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.effects.lifetime import use_up
from getaway_rules.steps import Ask, Context, Knows, Offer, Rule, all_knowing, ask

from . import bennies
from .checks import Check, Plan, Target, preview, work_out
from .dice import TraitDice, trait_dice
from .odds import RAISE, TARGET
from .powers.effort import buy_bonus
from .secrecy import show_roll
from .setting import setting_of

BENNY_REROLL: Final = "benny-reroll"  # a fact about the roll

# The words for missing and for reaching the target, where "a success" would mislead.
_Verdicts = tuple[str, str] | None


class Result(Struct, frozen=True):
    total: int
    target: int
    critical: bool
    void: bool  # an effect makes it fail, whatever the total
    face: int  # what its own trait die showed first
    as_known: Callable[[Knows], Roll]

    @property
    def success(self) -> bool:
        return self.total >= self.target and not (self.critical or self.void)

    @property
    def is_in_vain(self) -> bool:
        """Whether only an effect made it fail. A lower roll must not give that effect away."""
        return self.void and self.total >= self.target

    @property
    def raises(self) -> int:
        return (self.total - self.target) // RAISE if self.success else 0

    @property
    def degrees(self) -> int:
        """One for a success, and one for each raise."""
        return self.success + self.raises

    def __str__(self) -> str:
        if self.success:
            return "a success" + _with_raises(self.raises)
        return (
            "a Critical Failure"
            if self.critical
            else "no effect"
            if self.is_in_vain
            else "a failure"
        )


# Is given the results that would stand, and returns whether a new throw takes their place.
SecondChance = Callable[[Context, Sequence[Result]], Rule[bool]]


class Contest(Struct, frozen=True):
    won: bool
    raises: int = 0
    critical: bool = False
    defender_raises: int = 0


class _Throw(NamedTuple):
    fell: TraitDice
    results: list[Result]
    seen: list[int]  # the totals, as the roller's own player is shown them

    @property
    def worth(self) -> tuple[int, ...]:
        """Orders throws by which of them stands. A Critical Failure always does."""
        degrees, total = sum(r.degrees for r in self.results), sum(r.total for r in self.results)
        return self.results[0].critical, degrees, total, not self.fell.has_wild_one


def _with_raises(raises: int) -> str:
    return f" with {'a raise' if raises == 1 else count(raises, 'raise')}" if raises else ""


def results_of(game: Game, plan: Plan, fell: TraitDice, *, again: bool = False) -> list[Result]:
    """Return the result against each of the plan's targets."""

    def as_known(part: Plan, die: int, knows: Knows) -> Roll:
        worked = work_out(game, part.check, part.check.terms, knows)
        added = "".join(f" with {effect.name}" for effect in worked.having("add-die"))
        return Roll(
            what=fell.title(part.check.what + added),
            dice=fell.dice(die),
            modifiers=worked.modifiers,
            total=fell.total(die) + worked.total,
            target=part.target.known_as(knows),
            reroll=again,
            caveat="; ".join(dict.fromkeys(worked.caveats)),
        )

    results = []
    for n, part in enumerate(plan.parts):
        die = 0 if plan.one_die else n
        worked = work_out(game, part.check, part.check.terms, all_knowing)
        known, total = part.target.known_as(all_knowing), fell.total(die) + worked.total
        target, least = TARGET if known is None else known, plan.critical_below
        results.append(
            Result(
                total=total,
                target=target,
                critical=fell.critical or (least is not None and total < min(least, target)),
                void=bool(worked.having("fail")),
                face=fell.traits[die].faces[0],
                as_known=partial(as_known, part, die),
            )
        )
    return results


def throw_for(game: Game, plan: Plan) -> Rule[TraitDice]:
    check = plan.check
    dice = work_out(game, check, check.terms, all_knowing).dice(check)
    return trait_dice(check.name, dice, check.what, plan.trait_dice)


def _shown(
    context: Context, plan: Plan, fell: TraitDice, results: list[Result], best: _Throw | None = None
) -> Rule[_Throw]:
    """Tell of a throw, and return whichever stands of it and the `best` before it."""
    check, thrown = plan.check, _Throw(fell, results, [])
    stands = best if best and best.worth >= thrown.worth else thrown
    for result in results:
        roll = yield from show_roll(
            context.game, check.name, "test", check.shown, result.as_known, discarded=stands is best
        )
        thrown.seen.append(roll.total)
    return stands


def _reroll_offers(
    game: Game, plan: Plan, best: _Throw, verdicts: _Verdicts, label: str
) -> tuple[Offer, Offer]:
    name, good = plan.check.name, any(result.success for result in best.results)
    if len(best.results) > 1:
        verdict = count(sum(result.success for result in best.results), "success", "successes")
    else:
        verdict = verdicts[good] if verdicts else str(best.results[0])
    keep = f"Keep {', '.join(map(str, best.seen))}: {verdict}"
    odds = partial(preview, game, plan=plan)
    return (
        Offer("reroll", label, name, usual=not good, cite="SH-3", preview=lambda k, _: odds(k)),
        Offer("keep", keep, name, passes=True, usual=good),
    )


def _rerolls(context: Context, offers: tuple[Offer, Offer], free: Effect | None) -> Rule[bool]:
    """Ask whether to reroll, for the Edge that makes it `free` or else for a Benny."""
    name = str(offers[0].actor)
    if free is None:
        return (yield from bennies.reroll(context, name, lambda _: offers))
    private = not context.game.is_open(name)
    question = Ask(name, "free-reroll", "to keep the roll or reroll", lambda _: offers, private)
    if taken := (yield from ask(question)).action == "reroll":
        yield happen.confide(context.game, f"{name} has a free reroll for {free.name}", name)
    return taken


def _roll(
    context: Context,
    plan: Plan,
    verdicts: _Verdicts = None,
    second_chance: SecondChance | None = None,
) -> Rule[list[Result]]:
    """Throw and reroll. The best throw stands, unless a Critical Failure ends it."""
    fell = yield from throw_for(context.game, plan)
    # The modifiers are read only now, so that the GM can still add one while real dice are in the
    # hand. Rerolls read them from this same moment, before any was used up.
    game, name = context.game, plan.check.name
    worked = [work_out(game, part.check, part.check.terms, all_knowing) for part in plan.parts]
    yield from use_up(context, dict.fromkeys(source for each in worked for source in each.used))
    best = yield from _shown(context, plan, fell, results_of(game, plan, fell))
    free = next(iter(worked[0].having("reroll")), None)
    best = yield from _rerolled(context, game, plan, best, verdicts, free)
    while second_chance and (yield from second_chance(context, best.results)):
        fell = yield from throw_for(game, plan)
        anew = yield from _shown(context, plan, fell, results_of(game, plan, fell, again=True))
        best = yield from _rerolled(context, game, plan, anew, verdicts, None)
    yield from setting_of(game).after_roll(context, name, plan.check.rolls, best.fell)
    return (yield from _with_effort(context, plan.check, best))


def _with_effort(context: Context, check: Check, best: _Throw) -> Rule[list[Result]]:
    """Return the results that stand, with any bonus that Power Points then buy for them."""
    if best.results[0].critical:
        return best.results
    if not (bought := (yield from buy_bonus(context, check.name, check.rolls, best.seen[0]))):
        return best.results

    def as_known(result: Result, knows: Knows) -> Roll:
        roll = result.as_known(knows)
        return replace(roll, modifiers=(*roll.modifiers, bought), total=roll.total + bought.value)

    return [
        replace(each, total=each.total + bought.value, as_known=partial(as_known, each))
        for each in best.results
    ]


def _rerolled(
    context: Context, game: Game, plan: Plan, best: _Throw, verdicts: _Verdicts, free: Effect | None
) -> Rule[_Throw]:
    """Offer rerolls until the roller is done, and return the throw that stands."""
    while not best.results[0].critical and not all(each.is_in_vain for each in best.results):
        again = plan if free else plan.plus(facts=[BENNY_REROLL])
        label = f"Reroll for free ({free.name})" if free else "Reroll for a Benny"
        if not (
            yield from _rerolls(context, _reroll_offers(game, again, best, verdicts, label), free)
        ):
            break
        free = None
        fell = yield from throw_for(game, again)
        results = results_of(game, again, fell, again=True)
        best = yield from _shown(context, again, fell, results, best)
    return best


def attempt(context: Context, plan: Plan, what: str = "") -> Rule[Result]:
    """Roll against a number. `what` names the roll in the journal, if its trait does not."""
    (result,) = yield from attempt_each(context, plan, [what or plan.check.what])
    return result


def attempt_each(
    context: Context, plan: Plan, whats: Sequence[str], second_chance: SecondChance | None = None
) -> Rule[list[Result]]:
    """Roll against each of the plan's targets, which `whats` name in the journal."""
    results = yield from _roll(context, plan, second_chance=second_chance)
    for what, result in zip(whats, results, strict=True):
        yield happen.resolved(context.game, plan.check.name, what, str(result), result.success)
    return results


def contest(context: Context, plan: Plan, what: str) -> Rule[Contest]:
    """Make an opposed roll (SH-4). With no defender, or one who leaves, it needs only 4."""
    (result,) = yield from contest_each(context, plan, what)
    return result


def contest_each(context: Context, plan: Plan, what: str) -> Rule[list[Contest]]:
    """Roll once, and have each of the plan's defenders resist that roll in turn."""
    verdicts = ("too low", f"for {plan.defender.name} to match") if plan.defender else None
    parts = [Plan(part.check) for part in plan.parts]
    unopposed = Plan(plan.check, others=tuple(parts[1:]), one_die=True)
    contests = []
    for part, mine in zip(
        plan.parts, (yield from _roll(context, unopposed, verdicts)), strict=True
    ):
        contests.append((yield from resisted(context, part.check, mine, part.defender, what)))
    return contests


def resisted(
    context: Context, check: Check, mine: Result, defender: Check | None, what: str
) -> Rule[Contest]:
    """Have a defender roll against a result that stands, and tell who wins."""

    def total_known(knows: Knows) -> int | None:
        return mine.as_known(knows).total if all(map(knows, check.shown)) else None

    name, theirs = check.name, None
    if mine.success and defender and context.game.in_play(defender.name):
        with suppress(GoneError):
            plan = Plan(defender, Target(total_known))
            (theirs,) = yield from _roll(context, plan, (f"{name} wins", "it is enough"))
    if theirs is None or defender is None:
        yield happen.resolved(context.game, name, what, str(mine), mine.success)
        return Contest(mine.success, mine.raises, mine.critical)
    raises = 0 if theirs.success else max(0, mine.total - theirs.total) // RAISE
    told = f"{'beaten by' if theirs.success else 'a win over'} {defender.name}"
    yield happen.resolved(context.game, name, what, told + _with_raises(raises), not theirs.success)
    return Contest(not theirs.success, raises, defender_raises=theirs.raises)
