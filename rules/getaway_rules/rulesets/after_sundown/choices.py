"""The fields with which a player shapes a test: the traits to roll, and any extra dice."""

from functools import cache, partial

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.fields import choice, flag
from getaway_rules.steps import Knows, Offer

from .abilities import profile
from .effects import SITUATIONAL
from .pools import Test, effects_on, has_edge_dice, preview
from .sheets import specialties, trait
from .traits import trait_labels


def choices(
    game: Game, test: Test, attributes: tuple[str, ...] = (), skills: tuple[str, ...] = ()
) -> tuple[Field, ...]:
    """Return the fields that `Test.chosen` reads."""
    name, (attribute, skill) = test.name, test.traits
    known = profile(game, name)
    fields = [_pairing("attribute", attributes, attribute)] if attributes else []
    fields += [_pairing("skill", skills, skill)] if skills else []
    if listed := known.sheet.specializations:
        usual = (*specialties(listed, skill), *specialties(listed, ""))
        if usual or any(specialties(listed, each) for each in skills):
            named = f": {', '.join(usual)}" if usual else " the skill that is chosen"
            fields.append(flag("specialization", f"A specialization fits{named}"))
    if any(SITUATIONAL in effect.when for effect in known.effects):
        fields += _situational(game, test)
    if has_edge_dice(game, name):
        dice = count(trait(game, name, "edge"), "more die", "more dice")
        fields.append(flag("edge", f"Spend Edge for {dice}"))
    return tuple(fields)


def _situational(game: Game, test: Test) -> list[Field]:
    """Return a field for the abilities that help this test only where the story allows it."""
    fitting = effects_on(game, replace(test, facts=(*test.facts, SITUATIONAL)))
    names = dict.fromkeys(effect.name for effect, _ in fitting if SITUATIONAL in effect.when)
    return [flag(SITUATIONAL, f"It makes use of {', '.join(names)}")] if names else []


@cache
def _pairing(name: str, traits: tuple[str, ...], usual: str) -> Field:
    return choice(name, name.capitalize(), trait_labels(traits), usual)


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
