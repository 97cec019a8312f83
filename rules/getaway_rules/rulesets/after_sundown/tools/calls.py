"""The GM's tool that calls for any roll."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier, Rolled
from getaway_events.event import GM_ONLY
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game
from getaway_rules.effects.lifetime import without_single_uses
from getaway_rules.fields import advanced, choice, flag, number, text
from getaway_rules.scenario import spelling
from getaway_rules.steps import Context, Knows, Offer, Rule, throw
from getaway_rules.tools.secret_rolls import IN_SECRET, is_secret_roll

from ..chase.stunts import GRADES
from ..dice import passes, pool_roll
from ..effects import SITUATIONAL
from ..pools import Test, pool, preview, size
from ..sheets import sheet
from ..traits import ATTRIBUTES, SKILLS, spell_trait, trait_labels

_ROLL: Final = (
    choice("attribute", "Attribute", trait_labels(ATTRIBUTES), "intuition"),
    choice("skill", "With", trait_labels((*SKILLS, *ATTRIBUTES)), "perception"),
    choice("threshold", "Threshold", {n: f"{n}: {name}" for n, name in enumerate(GRADES)}, 1),
    number("modifier", "More or fewer dice", 0, -20, 20),
    flag("specialization", "A specialization fits"),
    IN_SECRET,
    advanced(flag(SITUATIONAL, "Bonuses that depend on the situation count")),
    advanced(text("background", "A background, in place of the skill")),
)


def call_tools(game: Game) -> Iterator[Offer]:
    if game.characters:
        yield _call_roll_tool(game)


def _call_roll_tool(game: Game) -> Offer:
    def says(values: Values) -> str:
        pairing = f"{values['attribute']} + {values['background'] or spell_trait(values['skill'])}"
        return f"The GM calls on {values['target']} for {pairing}"

    def odds(knows: Knows, values: Values) -> Preview:
        counted = without_single_uses(game) if is_secret_roll(game, values) else game
        return preview(counted, _called(game, values), knows)

    return Offer(
        "call-roll",
        "Call for a roll",
        None,
        _call_roll,
        fields=(choice("target", "Who", list(game.characters)), *_ROLL),
        cite="AS-1",
        says=says,
        secret=partial(is_secret_roll, game),
        preview=odds,
    )


def _called(game: Game, values: Values) -> Test:
    name, modifiers = values["target"], (Modifier("the GM's call", values["modifier"]),)
    traits = values["attribute"], values["skill"]
    test = Test(name, "test", traits, modifiers, facts=("called",)).chosen(values)
    if not values["background"]:
        return test
    known = sheet(game, name).backgrounds
    which = spelling.one_of(values["background"], list(known), "background", "one of theirs")
    return replace(test, traits=traits[:1], modifiers=(Modifier(which, known[which]), *modifiers))


def _call_roll(context: Context, values: Values) -> Rule[None]:
    test = _called(context.game, values)
    if not is_secret_roll(context.game, values):
        yield from passes(context, test)
        return
    # A secret roll spends nothing and asks nobody, since either would reveal it.
    parts = pool(without_single_uses(context.game), test)
    faces = yield from throw(test.name, "test", [6] * size(parts), "in secret")
    rolled = replace(pool_roll("in secret", faces, parts), target=test.threshold)
    yield Rolled(test.name, "test", rolled, audience=GM_ONLY)
