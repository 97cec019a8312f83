"""Damage rolls, and what stands between the damage and its target (SH-11, SW-25)."""

from collections.abc import Sequence
from functools import partial
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Die, Modifier, Roll
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.effects.lifetime import use_up
from getaway_rules.effects.matching import Situation
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import DAMAGE
from getaway_rules.steps import Context, Knows, Offer, Rule, all_knowing

from .. import bennies, stats
from ..checks import Worked, facts_about, joker, work_out
from ..dice import acing, shown
from ..odds import RAISE
from ..rolls import BENNY_REROLL
from ..secrecy import show_roll
from ..setting import switches

_RAISE_DIE: Final = 6
_WOUND_CAP: Final = 4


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
    # The names of further d6s, earned by comparing with the target's sheet, and so its secret.
    compared: tuple[str, ...] = ()
    ap: int = 0
    heavy: bool = False
    shielding: int = 0  # Armor that is not the target's own, such as a car's around a passenger
    shielded_by: str | None = None  # the vehicle whose Armor that is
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


def defense(game: Game, blow: Blow, name: str) -> int:
    """Return what somebody's own effects add to damage that was rolled against something else."""
    passed_on = replace(blow, target=name, dealer=None, vehicle=None, terms=())
    return _work_out(game, passed_on, name.__eq__).total


def wounds_for(game: Game, name: str, over: int) -> int:
    """Return the Wounds that so much damage over Toughness deals (SH-12, SH-30, SW-32)."""
    is_capped = name in game.characters and switches(game).wound_cap
    return min(over // RAISE, _WOUND_CAP) if is_capped else over // RAISE


def _titled(what: str, notes: Sequence[str]) -> str:
    return f"{what} ({', '.join(notes)})" if notes else what


def _as_known(
    game: Game, blow: Blow, notes: list[str], dice: tuple[Die, ...], again: bool, knows: Knows
) -> Roll:
    worked, target = _work_out(game, blow, knows), blow.target
    is_known = all(map(knows, filter(None, (target, blow.shielded_by))))
    if blow.compared and not is_known:
        notes, dice = notes[: -len(blow.compared)], dice[: -len(blow.compared)]
    modifiers, total = worked.modifiers, sum(map(shown, dice)) + worked.total
    for doubling in worked.having("double")[:1]:
        modifiers, total = (*modifiers, Modifier(doubling.name, total)), 2 * total
    return Roll(
        what=_titled(blow.what, notes),
        dice=dice,
        modifiers=modifiers,
        total=total,
        target=protection(game, blow, target, knows) if target and is_known else None,
        reroll=again,
        caveat="; ".join(worked.caveats),
    )


def roll_damage(context: Context, blow: Blow) -> Rule[int]:
    """Roll the damage. The dice ace, the dealer can reroll for a Benny, and the best stands."""
    worked = _work_out(context.game, blow, all_knowing)
    raise_die = max(worked.having("raise-die"), key=lambda effect: effect.amount, default=None)
    sides, notes = [*blow.sides], [*blow.notes]
    if blow.raised:
        sides.append(raise_die.amount if raise_die else _RAISE_DIE)
        notes.append(f"a raise with {raise_die.name}" if raise_die else "a raise")
    sides += [effect.amount for effect in worked.having("add-die")]
    notes += [effect.name for effect in worked.having("add-die")]
    sides += [6] * len(blow.compared)
    notes += blow.compared
    what = _titled(blow.what, notes)
    dice = yield from acing(blow.dealer, "damage", sides, what)
    game = context.game  # as in a trait roll, the modifiers are those of the first throw's moment
    yield from use_up(context, _work_out(game, blow, all_knowing).used)
    owners = tuple(filter(None, (blow.dealer, blow.vehicle)))
    best: tuple[int, int] | None = None  # the total, and the same as its dealer's player sees it
    while True:
        as_known = partial(_as_known, game, blow, notes, dice, best is not None)
        total = as_known(all_knowing).total
        roller, no_better = next(iter(owners), None), best is not None and total <= best[0]
        seen = yield from show_roll(
            context.game, roller, "damage", owners, as_known, discarded=no_better
        )
        thrown = total, seen.total
        best = max(best or thrown, thrown)
        if not (
            yield from bennies.reroll(context, blow.dealer, partial(_reroll_offers, blow, *best))
        ):
            return best[0]
        blow = replace(blow, facts=blow.facts | {BENNY_REROLL})
        dice = yield from acing(blow.dealer, "damage", sides, what)


def _reroll_offers(blow: Blow, total: int, seen: int, game: Game) -> tuple[Offer, Offer]:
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
    return (
        count(wounds_for(game, name, over), "Wound") if over >= RAISE else "a hit short of a Wound"
    )
