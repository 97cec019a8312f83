"""Damage rolls, and what stands between the damage and its target (SH-11, SW-25)."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Die, Modifier, Roll
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.effects.lifetime import use_up
from getaway_rules.effects.matching import Situation
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import DAMAGE
from getaway_rules.steps import Knows, Offer, Rule, Table, all_knowing

from .. import bennies, stats
from ..checks import Worked, facts_about, joker, work_out
from ..dice import acing, shown
from ..odds import RAISE
from ..rolls import BENNY_REROLL
from ..secrecy import show_roll

_RAISE_DIE = 6


class Blow(Struct, frozen=True, kw_only=True):
    """Damage that is about to be rolled."""

    what: str
    sides: tuple[int, ...]
    target: str | None  # None is an obstacle
    dealer: str | None = None  # the GM rolls for a fall, and for what has nobody in control
    vehicle: str | None = None  # whose numbers show in the dice
    notes: tuple[str, ...] = ()  # for the journal: the weapon, its AP
    terms: tuple[Term, ...] = ()
    facts: frozenset[str] = frozenset()
    raised: bool = False  # it gains the raise die
    ap: int = 0
    heavy: bool = False
    shielding: int = 0  # Armor that is not the target's own, such as a car's around a passenger
    bypasses_armor: bool = False
    # What a Crew result on the Critical Hit table does: it hits one occupant with this damage, it
    # Shakes them all, or it counts as Chassis.
    crew: Literal["hit", "shaken", "spared"] = "hit"


def _work_out(game: Game, blow: Blow, knows: Knows) -> Worked:
    dealer = blow.dealer if blow.dealer and game.has(blow.dealer) else None
    facts = blow.facts | facts_about(game, dealer) if dealer else blow.facts
    roll = Situation(
        name=dealer,
        rolls=frozenset([DAMAGE]),
        facts=facts,
        vehicle=blow.vehicle,
        against=blow.target,
    )
    return work_out(game, roll, (*blow.terms, joker(game, dealer)) if dealer else blow.terms, knows)


def protection(game: Game, blow: Blow, name: str, knows: Knows = all_knowing) -> int:
    """Return the Toughness that the blow meets, once its AP has cancelled what Armor it can."""
    armor = stats.armor(game, name) + blow.shielding
    pierced = armor if blow.bypasses_armor else min(blow.ap, armor)
    return stats.toughness(game, name, knows) + blow.shielding - pierced


def immunity(game: Game, blow: Blow, name: str) -> str:
    """Return the name of what keeps the blow from doing any harm, or an empty text."""
    if stats.has_heavy_armor(game, name) and not blow.heavy:
        return "Heavy Armor"
    failing = _work_out(game, replace(blow, target=name), all_knowing).having("fail")
    return failing[0].name if failing else ""


def _as_known(
    game: Game, blow: Blow, what: str, dice: tuple[Die, ...], again: bool, knows: Knows
) -> Roll:
    worked, target = _work_out(game, blow, knows), blow.target
    modifiers, total = worked.modifiers, sum(map(shown, dice)) + worked.total
    for doubling in worked.having("double")[:1]:
        modifiers, total = (*modifiers, Modifier(doubling.name, total)), 2 * total
    return Roll(
        what=what,
        dice=dice,
        modifiers=modifiers,
        total=total,
        target=protection(game, blow, target, knows) if target and knows(target) else None,
        reroll=again,
        caveat="; ".join(worked.caveats),
    )


def roll_damage(table: Table, blow: Blow) -> Rule[int]:
    """Roll the damage. The dice ace, the dealer can reroll for a Benny, and the best stands."""
    worked = _work_out(table.game, blow, all_knowing)
    raise_die = max(worked.having("raise-die"), key=lambda effect: effect.amount, default=None)
    sides, notes = [*blow.sides], [*blow.notes]
    if blow.raised:
        sides.append(raise_die.amount if raise_die else _RAISE_DIE)
        notes.append(f"a raise with {raise_die.name}" if raise_die else "a raise")
    sides += [effect.amount for effect in worked.having("add-die")]
    notes += [effect.name for effect in worked.having("add-die")]
    what = f"{blow.what} ({', '.join(notes)})" if notes else blow.what
    dice = yield from acing(blow.dealer, "damage", sides, what)
    game = table.game  # as in a trait roll, the modifiers are those of the first throw's moment
    yield from use_up(table, _work_out(game, blow, all_knowing).used)
    owners = tuple(filter(None, (blow.dealer, blow.vehicle)))
    best: tuple[int, int] | None = None  # the total, and the same as its dealer's player sees it
    while True:
        as_known = partial(_as_known, game, blow, what, dice, best is not None)
        seen = yield from show_roll(
            table.game, next(iter(owners), None), "damage", owners, as_known
        )
        thrown = as_known(all_knowing).total, seen.total
        best = max(best or thrown, thrown)
        if not (yield from bennies.reroll(table, _reroll_offers(table.game, blow, *best))):
            return best[0]
        blow = replace(blow, facts=blow.facts | {BENNY_REROLL})
        dice = yield from acing(blow.dealer, "damage", sides, what)


def _reroll_offers(game: Game, blow: Blow, total: int, seen: int) -> tuple[Offer, Offer]:
    keep = (
        f"Keep {seen}: {_harm(game, blow, blow.target, total)}" if blow.target else f"Keep {seen}"
    )
    return (
        Offer("reroll", "Reroll the damage for a Benny", blow.dealer, cite="SH-3"),
        Offer("keep", keep, blow.dealer, passes=True, usual=True),
    )


def _harm(game: Game, blow: Blow, name: str, total: int) -> str:
    """Say what comes of the damage, in words that give no number away."""
    over = total - protection(game, blow, name)
    if over < 0 or immunity(game, blow, name):
        return "no harm"
    return count(over // RAISE, "Wound") if over >= RAISE else "a hit short of a Wound"
