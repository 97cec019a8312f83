"""Throwing dice: aces, the Wild Die and Critical Failures (SH-1, SH-2, SW-1, SW-2)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Die, Purpose
from getaway_rules.steps import Rule, throw

from .odds import WILD_DIE, Dice, ones_for_critical


def shown(die: Die) -> int:
    """Return what a die comes to, with its aces."""
    return sum(die.faces)


class TraitDice(Struct, frozen=True):
    """The dice of one trait roll, as they fell. Each of the `traits` gives a result of its own."""

    traits: tuple[Die, ...]
    wild: Die | None
    added: tuple[Die, ...]  # these add to every result, as Conviction's d6 does
    critical: bool = False
    further: int | None = None  # the d6 that follows an Extra's 1

    def dice(self, index: int = 0) -> tuple[Die, ...]:
        """Return the dice of one result. The Wild Die goes with the first lowest trait die."""
        trait = self.traits[index]
        if self.wild is None or trait is not min(self.traits, key=shown):
            return (trait, *self.added)
        higher = shown(self.wild) > shown(trait)
        return (replace(trait, counts=not higher), replace(self.wild, counts=higher), *self.added)

    def total(self, index: int = 0) -> int:
        return sum([shown(die) for die in self.dice(index) if die.counts])

    def title(self, what: str) -> str:
        return f"{what} (a further d6 shows {self.further})" if self.further else what

    @property
    def has_wild_one(self) -> bool:
        """Whether the Wild Die showed 1. For an Extra, a Critical Failure counts as that."""
        return self.critical or (self.wild is not None and self.wild.faces[0] == 1)


def acing(
    actor: str | None, purpose: Purpose, sides: Sequence[int], what: str
) -> Rule[tuple[Die, ...]]:
    """Throw the dice together, and again whichever show their top face."""
    faces: list[list[int]] = [[] for _ in sides]
    rolling, label = list(range(len(sides))), what
    while rolling:
        thrown = yield from throw(actor, purpose, [sides[n] for n in rolling], label, aces=True)
        for n, face in zip(rolling, thrown, strict=True):
            faces[n].append(face)
        rolling, label = [n for n in rolling if faces[n][-1] == sides[n]], f"the ace on {what}"
    return tuple(Die(size, tuple(shown)) for size, shown in zip(sides, faces, strict=True))


def trait_dice(actor: str | None, dice: Dice, what: str, count: int = 1) -> Rule[TraitDice]:
    """Throw `count` trait dice and the Wild Die, which comes last, and then any added dice."""
    sides = [dice.sides] * count + [dice.wild] * bool(dice.wild)
    fell = yield from acing(actor, "test", sides, what)
    traits, wild = fell[:count], replace(fell[-1], wild=True) if dice.wild else None
    added = yield from acing(actor, "test", dice.added, f"the die added to {what}")
    if sum(die.faces == (1,) for die in traits) < ones_for_critical(dice, count):
        return TraitDice(traits, wild, added)
    if wild:
        return TraitDice(traits, wild, added, critical=wild.faces == (1,))
    (further,) = yield from throw(actor, "other", [WILD_DIE], "a d6 to see if the 1 is critical")
    return TraitDice(traits, None, added, critical=further == 1, further=further)
