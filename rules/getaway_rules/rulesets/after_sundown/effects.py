"""The words that this ruleset's effects use (AS-70): their rolls, their facts and their kinds."""

from collections.abc import Sequence
from typing import Final

from getaway_events.dice import Modifier
from getaway_events.effects import Effect
from getaway_rules.effects.matching import Source
from getaway_rules.effects.modifiers import Stacking, tally
from getaway_rules.effects.vocabulary import ACTION, DAMAGE, ON_REQUEST, TRAIT, Vocabulary
from getaway_rules.fields import titled

from .conditions import SUPPRESSORS
from .gear import HARMS, MATERIALS, RANGES, THREATS
from .traits import ATTRIBUTES, GROUPS, SKILLS, trait_labels

LEVELS: Final = ("basic", "advanced", "elder")
SOURCES: Final = ("astral", "infernal", "orphic")
SITUATIONAL: Final = "situational"  # the fact that the player says a bonus fits this test
WEAKNESS: Final = "weakness"  # the fact that damage comes from what its victim is weak to
NO_STACKING: Final = Stacking()

_FACTS: Final = (
    *LEVELS,
    *GROUPS,
    *RANGES,
    *THREATS,
    *SOURCES,
    *(SITUATIONAL, "called", "quarry", "on-foot"),
    *("close-combat", "one-handed", "unarmed", "fooled", "spray"),
    *(WEAKNESS, "magic", "no-armour", "fire", "cold", "electricity", "poison"),
)
_RULES: Final = (
    "acts-first",
    "cursed",
    "distracted",
    "fast",
    "in-plain-sight",
    "loses-actions",
    "needs-one-hand",
    "never-outnumbered",
    "no-crowding",
    "second-soak",
    "sees-through-veil",
    "slips-handcuffs",
    "softens-harm",
    "stays-conscious",
    "super-speed",
    "sweeps",
)
_KINDS_WITH_ROLLS: Final[dict[str, tuple[str, ...]]] = {
    "add": (),
    "ignore": ("wounds", "two-weapons"),
    "hits": (),
    "threshold": (),
    "swap": ATTRIBUTES,
    "harm": HARMS,
}
_OTHER_KINDS: Final[dict[str, tuple[str, ...]]] = {
    "number": (*ATTRIBUTES, "passes", "score", "boxes", "attackers", "death-threshold"),
    "cap": (*ATTRIBUTES, "pace", "resisted"),
    "speed": (),
    "immune": (),
    "weak-to": MATERIALS,
    "suppressed-by": SUPPRESSORS,
    "rule": _RULES,
}


def _vet(effect: Effect) -> str:
    if effect.kind in _KINDS_WITH_ROLLS and not effect.rolls:
        return "it names no rolls"
    has_facts = effect.kind != "immune" and not {ON_REQUEST, *LEVELS}.issuperset(effect.when)
    if effect.kind in _OTHER_KINDS and (effect.rolls or has_facts):
        return f'its kind takes no rolls, and no fact but "{ON_REQUEST}"'
    if effect.kind not in ("add", "ignore") and VOCABULARY.kinds[effect.kind] and not effect.of:
        return 'it needs "of", to say what it acts on'
    return "no effect reaches allies in After Sundown" if effect.whom == "allies" else ""


VOCABULARY: Final = Vocabulary(
    rolls={
        ACTION: "Actions: any test but a soak",
        TRAIT: "Any test",
        DAMAGE: "Damage dealt",
        **titled(("attack", "soak", "initiative", "dodge", "resist")),
        **titled(("stunt", "match", "hide", "seek", "sneak", "healing")),
        **trait_labels((*ATTRIBUTES, *SKILLS)),
    },
    facts=_FACTS,
    kinds=_KINDS_WITH_ROLLS | _OTHER_KINDS,
    vet=_vet,
)


def modifiers_of(effects: Sequence[Source]) -> tuple[Modifier, ...]:
    return tally((), effects, NO_STACKING).modifiers if effects else ()


def amounts(effects: Sequence[Source], kind: str) -> tuple[Modifier, ...]:
    """Return the amounts of the effects of one kind, each by its name."""
    return tuple([Modifier(e.name, e.amount) for e, _ in effects if e.kind == kind])
