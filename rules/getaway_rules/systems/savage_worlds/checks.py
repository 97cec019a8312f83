"""A trait roll before it is rolled: its dice, its modifiers by name, and what it must beat.

The odds that are shown and the roll that is made both come from `work_out`, so they cannot differ.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Modifier
from getaway_events.effects import Effect
from getaway_events.wire.offers import Odds, Preview
from getaway_projections.game import Game
from getaway_rules.effects.matching import Situation, Source, applying, candidates, defenders
from getaway_rules.effects.modifiers import Term, tally
from getaway_rules.effects.vocabulary import TRAIT, squash
from getaway_rules.memo import per_cast, per_game
from getaway_rules.steps import Knows

from . import odds, stats
from .abilities import PRINTED_MODIFIER, effects_of, lent, standing, standing_facts
from .cards import has_joker, has_low_card
from .conditions import DISTRACTED, VULNERABLE, fatigue, has
from .parties import driver, maneuvering_skill
from .sheets import is_wild_card, person
from .traits import ATTRIBUTES, linked_attribute, title, trait_die
from .vocabulary import STACKING, roll_word

WORST_HANDLING: Final = -4
UNOPPOSED: Final = "rolls against it"  # ends the caveat of odds that leave the defender out
SECRET_MODIFIERS: Final = "before any secret modifier"
GROUP_ROLL: Final = "group-roll"  # a mark on an Extra, while a roll for their group is planned
_JOKER: Final = 2  # its bonus
_WORST_WOUNDS: Final = -3
_OUT_OF_REACH: Final = 150  # a target number that stands for a roll which cannot succeed


class Check(Situation, frozen=True, kw_only=True):
    name: str
    what: str
    sides: int
    wild: int  # the sides of the Wild Die, or 0 for an Extra
    terms: tuple[Term, ...]

    @property
    def shown(self) -> tuple[str, ...]:
        """Those whose numbers anybody who sees the roll sees too."""
        return (self.name, self.vehicle) if self.vehicle else (self.name,)

    def plus(self, *terms: Term, rolls: Iterable[str] = (), facts: Iterable[str] = ()) -> "Check":
        """Return the check with more modifiers, more names for its kind, and more facts."""
        return replace(
            self,
            terms=self.terms + tuple([term for term in terms if term.value or term.owners]),
            rolls=self.rolls.union(rolls) if rolls else self.rolls,
            facts=self.facts.union(facts) if facts else self.facts,
        )

    def at(self, target: str) -> "Check":
        """Return the check as one that is made against somebody or something."""
        return replace(self, against=target, facts=self.facts | {"targeted", at_word(target)})


class Target(NamedTuple):
    """The number that a roll must reach, as far as somebody knows it."""

    known_as: Callable[[Knows], int | None]
    unknown: str = ""  # the caveat for those who do not know it


def plain_target(number: int) -> Target:
    return Target(lambda _: number)


class Plan(Struct, frozen=True):
    """A check and what it is up against."""

    check: Check
    target: Target = plain_target(odds.TARGET)
    defender: Check | None = None
    caveat: str = ""
    others: tuple["Plan", ...] = ()  # the action's further targets
    critical_below: int | None = None  # a total under this and its target is a Critical Failure
    one_die: bool = False  # one trait die stands for all the targets, not one for each (SW-2)

    @property
    def parts(self) -> tuple["Plan", ...]:
        return (self, *self.others)

    @property
    def trait_dice(self) -> int:
        return 1 if self.one_die else 1 + len(self.others)

    def plus(self, *terms: Term, rolls: Iterable[str] = (), facts: Iterable[str] = ()) -> "Plan":
        others = tuple([other.plus(*terms, rolls=rolls, facts=facts) for other in self.others])
        return replace(self, check=self.check.plus(*terms, rolls=rolls, facts=facts), others=others)


class Worked(Struct, frozen=True):
    """What bears on a roll, as far as somebody knows."""

    modifiers: tuple[Modifier, ...]
    total: int
    used: list[Source]  # the effects that take part in it
    caveats: list[str]

    def having(self, kind: str) -> list[Effect]:
        return [effect for effect, _ in self.used if effect.kind == kind] if self.used else []

    def dice(self, check: Check) -> odds.Dice:
        added = tuple([effect.amount for effect in self.having("add-die")])
        return odds.Dice(check.sides, check.wild, self.total, added)


@per_cast
def _candidates(
    game: Game, name: str | None, vehicle: str | None, against: str | None
) -> tuple[list[Source], tuple[str, ...]]:
    found = candidates(game, name, vehicle, against, effects_of)
    return found + lent(game, name) if name else found, defenders(game, name, against)


def work_out(game: Game, roll: Situation, terms: Sequence[Term], knows: Knows) -> Worked:
    """Apply the effects to a roll's terms, leaving out whatever comes from an unknown sheet.

    A masked target always gives a caveat, so that its absence cannot tell of a plain sheet.
    """
    among, defending = _candidates(game, roll.name, roll.vehicle, roll.against)
    if found := applying(game, roll, among) if among else []:
        found = [source for source in found if source.owner is None or knows(source.owner)]
    caveats = []
    if secret := [term for term in terms if term.owners and not all(map(knows, term.owners))]:
        terms, caveats = [t for t in terms if t not in secret], [term.caveat for term in secret]
    if defending and not all(map(knows, defending)):
        caveats.append(SECRET_MODIFIERS)
    summed = tally(terms, found, STACKING)
    if summed.idle:
        found = [each for each in found if each not in summed.idle or each.effect.uses == "once"]
    return Worked(summed.modifiers, summed.total, found, caveats)


def at_word(target: str) -> str:
    """Return the fact that a roll is made against this target."""
    return f"at-{squash(target)}"


def when(applies: object, name: str, value: int, sort: str = "") -> Term:
    return Term(name, value if applies else 0, sort)


def joker(game: Game, name: str) -> Term:
    return when(has_joker(game, name), "Joker", _JOKER)


def vulnerable(game: Game, *targets: str | None) -> Term:
    return when(any(n and has(game, n, VULNERABLE) for n in targets), "Vulnerable target", 2)


def facts_about(game: Game, name: str) -> frozenset[str]:
    """Return the facts that hold for all of somebody's rolls just now."""
    return frozenset((*standing_facts(game, name), *_card_facts(game, name)))


def _card_facts(game: Game, name: str) -> tuple[str, ...]:
    return ("joker",) if has_joker(game, name) else ("low-card",) * has_low_card(game, name)


def as_group_roll(check: Check) -> Check:
    """Return an Extra's check with the Wild Die that a roll for a whole group has (SW-5)."""
    return replace(check, wild=odds.WILD_DIE)


def _wild_die(game: Game, name: str, trait: str) -> int:
    if not is_wild_card(game, name):
        return 0
    given = person(game, name).wild_dice.get(trait)
    effects = [e for e in standing(game, name, "wild-die") if roll_word(trait) in e.rolls]
    sides = [effect.amount for effect in effects] + ([trait_die(given).sides] if given else [])
    return max(sides, default=odds.WILD_DIE)


def trait_check(game: Game, name: str, trait: str, *purposes: str) -> Check:
    """Return a plain roll of a trait. `purposes` are further words for its kind, like "soak"."""
    check = _trait_check(game, name, trait, purposes, _card_facts(game, name))
    return as_group_roll(check) if not check.wild and game.mark(name, GROUP_ROLL) else check


@per_cast
def _trait_check(
    game: Game, name: str, trait: str, purposes: tuple[str, ...], card: tuple[str, ...]
) -> Check:
    die, sheet = stats.die(game, name, trait), person(game, name)
    unskilled = sheet.is_unskilled(trait)
    linked = () if trait in ATTRIBUTES else (f"{linked_attribute(trait)}-skill",)
    printed = [PRINTED_MODIFIER] if sheet.die(trait).bonus and not unskilled else []
    terms = (
        Term("unskilled", die.bonus, "unskilled")
        if unskilled
        else Term(str(die), die.bonus, "die"),
        Term("Wounds", max(-game.characters[name].wounds, _WORST_WOUNDS), "wounds"),
        Term("Fatigue", -fatigue(game, name), "fatigue"),
        when(has(game, name, DISTRACTED), "Distracted", -2, "distracted"),
        Term("Joker", _JOKER * ("joker" in card)),
    )
    return Check(
        name=name,
        rolls=frozenset((TRAIT, roll_word(trait), *linked, *purposes)),
        facts=frozenset((*standing_facts(game, name), *card, *printed)),
        what=title(trait),
        sides=die.sides,
        wild=_wild_die(game, name, trait),
        terms=tuple([term for term in terms if term.value]),
    )


@per_game
def maneuvering(game: Game, name: str) -> Check:
    """Return a driver's or runner's maneuvering roll (SH-17).

    A vehicle's Wounds count only until, with its Handling, they reach the limit.
    """
    party = game.party_of(name)
    check = trait_check(game, name, maneuvering_skill(game, party), "maneuvering")
    if party == name:
        return check
    vehicle = game.vehicles[party]
    handling = max(vehicle.current_handling or 0, WORST_HANDLING)
    wounds = max(-vehicle.wounds, WORST_HANDLING - handling)
    terms = Term("Handling", handling, "handling"), Term("vehicle's Wounds", wounds, "handling")
    tired = Term("mount's Fatigue", -fatigue(game, party), "fatigue")
    return replace(check, vehicle=party).plus(*terms, tired)


def resistance(game: Game, party: str, *terms: Term) -> Check | None:
    """Return the roll with which a party opposes a maneuver. One with no driver has none."""
    name = driver(game, party)
    return maneuvering(game, name).plus(*terms, rolls=["resist"]) if name else None


def preview(game: Game, knows: Knows, plan: Plan) -> Preview:
    """Return the roll and its odds. With several targets they are those of at least one success."""
    check, defender, parts = plan.check, plan.defender, plan.parts
    worked = [work_out(game, part.check, part.check.terms, knows) for part in parts]
    dice, caveats = worked[0].dice(check), [c for each in worked for c in each.caveats]
    chances: Odds | None = None
    if defender and all(map(knows, defender.shown)) and not worked[0].having("fail"):
        theirs = work_out(game, defender, defender.terms, knows)
        chances = odds.against_defender(dice, theirs.dice(defender))
    elif needs := _needs(parts, worked, knows):
        chances = odds.against_target(dice, *([min(needs)] if plan.one_die else needs))
    else:
        caveats.append(plan.target.unknown)
    if defender and not all(map(knows, defender.shown)):
        caveats.append(f"before {defender.name} {UNOPPOSED}")
    caveats[:0] = [plan.caveat, *(f"{e.name} makes it fail" for e in worked[0].having("fail"))]
    return Preview(
        roll=_describe(plan, worked[0]),
        modifiers=worked[0].modifiers,
        odds=chances,
        caveat="; ".join(filter(None, dict.fromkeys(caveats))),
    )


def _needs(parts: Sequence[Plan], worked: Sequence[Worked], knows: Knows) -> list[int] | None:
    """Return each part's target number, shifted as if it had the modifiers of the first."""
    needs = []
    for part, own in zip(parts, worked, strict=True):
        if (target := part.target.known_as(knows)) is None:
            return None
        needs.append(_OUT_OF_REACH if own.having("fail") else target - own.total + worked[0].total)
    return needs


def _describe(plan: Plan, worked: Worked) -> str:
    check, count = plan.check, plan.trait_dice
    text = f"{check.what} {count if count > 1 else ''}d{check.sides}"
    if check.wild:
        text += (
            " and a Wild Die" if check.wild == odds.WILD_DIE else f" and a d{check.wild} Wild Die"
        )
    return text + "".join(f", plus a d{e.amount} for {e.name}" for e in worked.having("add-die"))
