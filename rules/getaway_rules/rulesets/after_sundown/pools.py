"""A test before its dice are rolled: its pool, its threshold and its odds."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.event import EVERYONE, Audience
from getaway_events.wire.offers import Odds, Preview
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count, spell_modifiers
from getaway_rules.effects.matching import Situation, Source
from getaway_rules.effects.modifiers import Term, tally
from getaway_rules.effects.vocabulary import ACTION, TRAIT
from getaway_rules.marks import counted
from getaway_rules.steps import Knows

from .abilities import Profile, number, profile, rating, sources
from .effects import NO_STACKING, SITUATIONAL, amounts
from .odds import chance
from .sheets import specialties, trait
from .traits import GROUP_OF, PHYSICAL, TECHNICAL, spell_trait

MAX_POOL: Final = 100
SPECIALIZATION: Final = 2
TRACK: Final = 10  # boxes
# A mark: the boxes that somebody had before another of the same initiative score hurt them (AS-6).
BOXES_BEFORE: Final = "boxes-before"
_ROLL_WORDS: Final = {"hiding place": "hide", "search": "seek", "resistance": "resist"}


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
    facts: tuple[str, ...] = ()  # more that effects can ask of it, and other rolls that it is
    exactly: int | None = None  # the dice of a test that nothing changes
    sure: int = 0  # hits that need no dice
    # A masked target, and what its sheet adds to the threshold and takes from the dice. Odds and
    # rolls leave these out for those who may not know them.
    masked: str | None = None
    secret_reasons: tuple[Modifier, ...] = ()
    secret_dice: int = 0

    def chosen(self, values: Values) -> "Test":
        """Return the test as the fields of `choices` shape it."""
        attribute, skill = self.traits
        return replace(
            self,
            traits=(values.get("attribute", attribute), values.get("skill", skill)),
            threshold=values.get("threshold", self.threshold),
            edge=values.get("edge", False),
            specialization=self.specialization or values.get("specialization", False),
            facts=(*self.facts, SITUATIONAL) if values.get(SITUATIONAL) else self.facts,
        )

    @property
    def needed(self) -> int:
        """The whole threshold, with its secret parts."""
        return (self.threshold or 0) + total(self.secret_reasons)


def total(parts: Sequence[Modifier]) -> int:
    return sum([part.value for part in parts])


def size(parts: Sequence[Modifier]) -> int:
    return max(0, total(parts))


def wound_penalty(game: Game, name: str) -> int:
    """Return the dice lost to wounds: one a box, less each point of willpower over 2 (AS-14)."""
    boxes = counted(game, name, BOXES_BEFORE, game.character(name).wounds)
    if (felt := min(TRACK, boxes + number(game, name, "boxes"))) <= 0:
        return 0
    return max(0, felt - max(0, rating(game, name, "willpower") - 2))


def effects_on(game: Game, test: Test) -> list[Source]:
    """Return the effects of the sheet, the GM and helpers that apply to the test."""
    name = test.name
    driving = game.rides.get(name) if "drive" in test.traits else None
    has_any = profile(game, name).effects or game.scene.effects
    if test.exactly is not None or not (has_any or (driving and game.vehicle(driving).effects)):
        return []
    word = _ROLL_WORDS.get(test.what, test.what)
    rolls = frozenset((TRAIT, word, *test.traits, *test.facts, *[ACTION] * test.is_action))
    facts = {GROUP_OF.get(test.traits[-1], ""), game.character(name).side}
    facts |= set() if name in game.rides else {"on-foot"}
    return sources(game, Situation(name=name, rolls=rolls, facts=frozenset(facts), vehicle=driving))


def _training(known: Profile, test: Test) -> Iterator[Modifier]:
    """Yield what a specialization adds, and what the lack of one or of the skill costs (AS-43)."""
    skill, listed = test.traits[-1], known.sheet.specializations
    fits = test.specialization and bool(specialties(listed, skill) or specialties(listed, ""))
    if fits:
        yield Modifier("specialization", SPECIALIZATION)
    if (group := GROUP_OF.get(skill, PHYSICAL)) == PHYSICAL:
        return
    if not getattr(known.sheet.traits, skill):
        yield Modifier("untrained", -1)
    elif group == TECHNICAL and not fits:
        yield Modifier("no specialization", -1)


def pool(game: Game, test: Test) -> tuple[Modifier, ...]:
    """Return every source of a test's dice, by name."""
    name, known = test.name, profile(game, test.name)
    if test.exactly is not None:
        return (Modifier(test.what, test.exactly),)
    parts: list[Modifier] = []
    for which in test.traits:
        parts.append(Modifier(spell_trait(which), getattr(known.sheet.traits, which)))
        parts += known.attributes.get(which, ())
    wounds = Modifier("wounds", -wound_penalty(game, name) if test.is_action else 0)
    others = (*_training(known, test), *test.modifiers, Modifier("the target", test.secret_dice))
    if effects := effects_on(game, test):
        terms = [Term(m.name, m.value, m.name.replace(" ", "-")) for m in (*others, wounds)]
        parts += tally(terms, effects, NO_STACKING).modifiers
    else:
        parts += [part for part in (*others, wounds) if part.value]
    if test.edge and has_edge_dice(game, name):
        if (short := -total(parts)) > 0:
            parts.append(Modifier("back to no dice", short))
        parts.append(Modifier("Edge", trait(game, name, "edge")))
    if (excess := total(parts) - MAX_POOL) > 0:
        parts.append(Modifier("over the largest pool", -excess))
    return tuple(parts)


def dice_in(game: Game, test: Test) -> int:
    return size(pool(game, test))


def eased(game: Game, test: Test) -> Test:
    """Return the test with its threshold as the roller's own effects change it, down to 0."""
    if test.threshold is None or not (changes := amounts(effects_on(game, test), "threshold")):
        return test
    reasons = (*(test.reasons or [Modifier("threshold", test.threshold)]), *changes)
    return replace(test, threshold=size(reasons), reasons=reasons)


def sure_hits(game: Game, test: Test) -> int:
    return test.sure + total(amounts(effects_on(game, test), "hits"))


def revealed(test: Test) -> Test:
    """Return the test as those see it who know the target's sheet."""
    if test.masked is None:
        return test
    threshold = None if test.threshold is None else test.needed
    reasons = test.reasons + test.secret_reasons
    return replace(test, threshold=threshold, reasons=reasons, masked=None, secret_reasons=())


def has_edge_dice(game: Game, name: str) -> bool:
    return bool(game.character(name).points and trait(game, name, "edge"))


def odds_of(test: Test, dice: int, knows: Knows, hits: int = 0) -> Odds | None:
    """Return a test's odds, or None if its threshold is unknown. `hits` are already rolled."""
    if test.threshold is None or not all(map(knows, test.secrets_of)):
        return None
    needed = (test.needed if test.masked and knows(test.masked) else test.threshold) - hits
    wipe_out = test.wipes_out and 1 - chance(dice, needed - test.wipes_out + 1)
    return Odds(success=chance(dice, needed), wipe_out=wipe_out)


def preview(game: Game, test: Test, knows: Knows) -> Preview:
    test = eased(game, test)
    if test.masked:
        test = revealed(test) if knows(test.masked) else replace(test, secret_dice=0)
    parts = pool(game, test)
    roll, caveat = count(size(parts), "die", "dice"), ""
    if odds := odds_of(test, size(parts), knows, sure_hits(game, test)):
        reasons = f" ({spell_modifiers(test.reasons)})" if test.reasons else ""
        roll += f" against {test.threshold}{reasons}"
        caveat = "before any secret modifier" if test.masked else ""
    elif test.threshold is not None:
        caveat = "the threshold is not yours to know"
    return Preview(roll=roll, modifiers=parts, odds=odds, caveat=caveat)
