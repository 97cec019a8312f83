"""The words in which Savage Worlds effects are written. The manual explains each of them."""

from typing import Final

from getaway_events.effects import Effect
from getaway_rules.effects.modifiers import Stacking
from getaway_rules.effects.vocabulary import ACTION, DAMAGE, TRAIT, Vocabulary, squash
from getaway_rules.fields import titled

from .traits import SIDES, TRAITS, title

# Why the GM calls for a roll, where that matters to an Edge.
PURPOSES: Final = (
    "fear", "ambush", "resist-fatigue", "knockout", "natural-healing", "climb", "balance", "evasion"
)  # fmt: skip
LIGHT_LEVELS: Final = {"dim": -2, "dark": -4, "pitch-dark": -6}  # SW-9

_ROLLS: Final = {
    ACTION: "Actions: not a Soak, a recovery or resisting",
    "attack": "Attacks",
    DAMAGE: "Damage",
    TRAIT: "Any trait roll",
    "maneuvering": "Maneuvering",
    "soak": "Soak",
    "recovery": "Recovering from Shaken or Stunned",
    "resist": "Resisting",
    **titled(("ranged", "melee", "thrown", "unarmed", "test", "support", "grapple")),
    **{trait: title(trait) for trait in TRAITS},
    **titled(("resist-test", "vehicle-soak", "agility-skill", "smarts-skill", "spirit-skill")),
    **titled(PURPOSES),
}
_FACTS: Final = (
    # Of the one who rolls:
    "wild-card", "extra", "on-foot", "moving", "joker", "low-card", "own-turn", "first-action",
    "shaken", "distracted", "vulnerable", "prone", "fatigued", "exhausted", "berserk", "follower",
    # Of the roll:
    "benny-reroll", "one-die", "aimed", "past-long", "area", "two-handed", "head-shot", "ram",
    # Of its target:
    "targeted", "target-vulnerable", "target-on-foot", "target-free", "target-larger",
)  # fmt: skip
_SORTS: Final = (
    "wounds", "fatigue", "distracted", "unskilled", "multi-action", "handling", "unstable",
    "range", "cover", "called-shot", "scale", "recoil", "off-hand", "improvised", "dodge",
    "support", "no-vitals", *LIGHT_LEVELS,
)  # fmt: skip
_NUMBERS: Final = (
    "toughness", "armor", "parry", "size", "pace", "wounds", "bennies", "unarmed-die",
    "thrown-range", "command-range", "traits", "powers",
)  # fmt: skip
# What the rules do in code for an effect of the kind "rule". Its amount says how much or how many.
_RULES: Final = (
    "best-card", "worst-card", "redraw-low-card", "spare-cards", "vehicle-soak", "hardy",
    "unstoppable", "regeneration", "heavy-armor", "berserk", "tiring", "frenzy", "rapid-fire",
    "double-tap", "sweep", "sweep-spares-friends", "second-melee-attack", "second-ranged-attack",
    "counterattack", "feint", "resist-with-strength", "bolster", "retort", "provoke",
    "rabble-rouser", "support-more", "inspire", "lead-wild-cards", "give-bennies",
    "give-bennies-to-followers",
)  # fmt: skip
_KINDS: Final[dict[str, tuple[str, ...]]] = {
    "add": _SORTS,
    "ignore": _SORTS,
    "halve": _SORTS,
    "fail": (),
    "double": (),
    "add-die": (),
    "raise-die": (),
    "wild-die": (),
    "step": (),
    "reroll": (),
    "number": _NUMBERS,
    "rule": _RULES,
}
_DICE_KINDS: Final = ("add-die", "raise-die", "wild-die")
# Everybody sees the dice that are thrown, so these cannot come from somebody else's secret sheet.
_OWN_KINDS: Final = (*_DICE_KINDS, "step", "reroll", "rule")

STACKING: Final = Stacking(
    only_worst=(frozenset(("cover", "dodge")), frozenset(("no-vitals",))),
    most=(("support", 4),),  # SH-10
    fixed=frozenset(("die",)),
)


def roll_word(trait: str) -> str:
    """Return the word by which an effect names the rolls of a trait, however it is spelled."""
    return _TRAIT_WORDS.get(squash(trait)) or f"skill-{squash(trait)}"


def _vet(effect: Effect) -> str:
    if effect.kind in ("number", "rule"):
        if not effect.of:
            return f'it needs "of", to say which {effect.kind} it is'
    elif not effect.rolls:
        return 'it needs "rolls", to say which rolls it touches'
    if effect.kind in _DICE_KINDS and effect.amount not in SIDES:
        return "its amount is the sides of a die: 4, 6, 8, 10 or 12"
    if effect.kind in ("add", "ignore", "step") and not effect.amount:
        return 'it needs an "amount"'
    if effect.kind == "rule" and not 0 <= effect.amount <= 5:
        return "the amount of a rule runs from 0 to 5"
    if effect.kind in _OWN_KINDS and effect.whom != "bearer":
        return f'an effect of the kind "{effect.kind}" is for its bearer alone'
    return ""


_TRAIT_WORDS: Final = {squash(trait): trait for trait in TRAITS}

VOCABULARY: Final = Vocabulary(
    rolls=_ROLLS, facts=_FACTS, kinds=_KINDS, vet=_vet, has_targets=True, has_turns=True
)
