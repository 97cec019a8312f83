"""The rolls that a modifier can name, and the dice or damage that such modifiers give."""

from collections.abc import Sequence
from typing import Final

from getaway_events.dice import Modifier
from getaway_rules.effects.matching import Source
from getaway_rules.effects.modifiers import Stacking, tally
from getaway_rules.effects.vocabulary import ACTION, DAMAGE, TRAIT, Vocabulary
from getaway_rules.fields import titled

from .sheets import ATTRIBUTES, SKILLS

VOCABULARY: Final = Vocabulary(
    rolls={
        ACTION: "Actions: any test but a soak",
        TRAIT: "Any test",
        DAMAGE: "Damage dealt",
        **titled(("attack", "soak", "initiative", "dodge")),
        **titled((*ATTRIBUTES, *SKILLS)),
    },
)


def modifiers_of(effects: Sequence[Source]) -> tuple[Modifier, ...]:
    return tally((), effects, Stacking()).modifiers if effects else ()
