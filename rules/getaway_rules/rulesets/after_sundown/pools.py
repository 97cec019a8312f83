"""A test before its dice are rolled: its pool, the choices that shape it, and its odds."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.event import EVERYONE, Audience
from getaway_events.wire.offers import Field, Odds, Preview
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count, spell_modifiers
from getaway_rules.effects.matching import Situation, Source, sources
from getaway_rules.effects.vocabulary import ACTION, TRAIT
from getaway_rules.fields import choice, flag, titled
from getaway_rules.marks import counted
from getaway_rules.steps import Knows, Offer

from .effects import modifiers_of
from .odds import chance
from .sheets import sheet, trait

MAX_POOL: Final = 100
SPECIALIZATION: Final = 2
# A mark: the boxes that somebody had before another of the same initiative score hurt them (AS-6).
BOXES_BEFORE: Final = "boxes-before"


class Test(Struct, frozen=True):
    name: str
    what: str  # follows "Night Nurse's"
    traits: tuple[str, ...]  # an attribute, then a skill
    modifiers: tuple[Modifier, ...] = ()
    threshold: int | None = None
    reasons: tuple[Modifier, ...] = ()  # what the threshold is made of
    secrets_of: tuple[str, ...] = ()  # other actors whose secret numbers are in the threshold
    wipes_out: int | None = None  # when it misses by this many hits
    rival_hits: int | None = None  # where net hits are compared: the other side's, or 0 if unseen
    is_action: bool = True  # only actions suffer from wounds
    audience: Audience = EVERYONE  # who may learn of the roll
    edge: bool = False
    specialization: bool = False

    def chosen(self, values: Values) -> "Test":
        attribute, skill = self.traits
        return replace(
            self,
            traits=(values.get("attribute", attribute), values.get("skill", skill)),
            threshold=values.get("threshold", self.threshold),
            edge=values.get("edge", False),
            specialization=values.get("specialization", False),
        )


def wound_penalty(game: Game, name: str) -> int:
    """Return the dice lost to wounds: one a box, less each point of willpower over 2 (AS-14)."""
    boxes = counted(game, name, BOXES_BEFORE, game.character(name).wounds)
    return max(0, boxes - max(0, trait(game, name, "willpower") - 2))


def effects_on(game: Game, test: Test) -> list[Source]:
    """Return the modifiers of the GM and of helpers that apply to the test."""
    rolls = frozenset((TRAIT, test.what, *test.traits, *[ACTION] * test.is_action))
    driving = game.rides.get(test.name) if "drive" in test.traits else None
    return sources(game, Situation(name=test.name, rolls=rolls, vehicle=driving))


def pool(game: Game, test: Test) -> tuple[Modifier, ...]:
    """Return every source of a test's dice, by name."""
    name = test.name
    others = (
        Modifier("specialization", SPECIALIZATION * test.specialization),
        *test.modifiers,
        Modifier("wounds", -wound_penalty(game, name) * test.is_action),
        *modifiers_of(effects_on(game, test)),
    )
    parts = [Modifier(which, trait(game, name, which)) for which in test.traits]
    parts += (part for part in others if part.value)
    if test.edge and has_edge_dice(game, name):
        if (short := -sum(part.value for part in parts)) > 0:
            parts.append(Modifier("back to no dice", short))
        parts.append(Modifier("Edge", trait(game, name, "edge")))
    if (excess := sum(part.value for part in parts) - MAX_POOL) > 0:
        parts.append(Modifier("over the largest pool", -excess))
    return tuple(parts)


def size(parts: Sequence[Modifier]) -> int:
    return max(0, sum(part.value for part in parts))


def has_edge_dice(game: Game, name: str) -> bool:
    return bool(game.character(name).points and trait(game, name, "edge"))


def odds_of(test: Test, dice: int, knows: Knows, hits: int = 0) -> Odds | None:
    """Return a test's odds, or None if its threshold is unknown. `hits` are already rolled."""
    if test.threshold is None or not all(map(knows, test.secrets_of)):
        return None
    needed = test.threshold - hits
    wipe_out = test.wipes_out and 1 - chance(dice, needed - test.wipes_out + 1)
    return Odds(success=chance(dice, needed), wipe_out=wipe_out)


def preview(game: Game, test: Test, knows: Knows) -> Preview:
    parts = pool(game, test)
    roll = count(size(parts), "die", "dice")
    if odds := odds_of(test, size(parts), knows):
        reasons = f" ({spell_modifiers(test.reasons)})" if test.reasons else ""
        roll += f" against {test.threshold}{reasons}"
    caveat = "" if odds or test.threshold is None else "the threshold is not yours to know"
    return Preview(roll=roll, modifiers=parts, odds=odds, caveat=caveat)


def choices(
    game: Game, test: Test, attributes: tuple[str, ...] = (), skills: tuple[str, ...] = ()
) -> tuple[Field, ...]:
    """Return the fields that `Test.chosen` reads: the traits to roll, and any extra dice."""
    name, (attribute, skill) = test.name, test.traits
    fields = [_pairing("attribute", attributes, attribute)] if attributes else []
    fields += [_pairing("skill", skills, skill)] if skills else []
    if known := sheet(game, name).specializations:
        fields.append(flag("specialization", f"A specialization fits: {', '.join(known)}"))
    if has_edge_dice(game, name):
        dice = count(trait(game, name, "edge"), "more die", "more dice")
        fields.append(flag("edge", f"Spend Edge for {dice}"))
    return tuple(fields)


@cache
def _pairing(name: str, traits: tuple[str, ...], usual: str) -> Field:
    return choice(name, name.capitalize(), titled(traits), usual)


def with_test(
    game: Game,
    test: Test,
    offer: Offer,
    attributes: tuple[str, ...] = (),
    skills: tuple[str, ...] = (),
) -> Offer:
    """Return the offer with the fields and the odds of its test added."""
    fields = (*offer.fields, *choices(game, test, attributes, skills))
    return replace(offer, fields=fields, preview=partial(_preview_as_chosen, game, test))


def _preview_as_chosen(game: Game, test: Test, knows: Knows, values: Values) -> Preview:
    return preview(game, test.chosen(values), knows)
