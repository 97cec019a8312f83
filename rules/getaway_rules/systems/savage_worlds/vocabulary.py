"""The words in which Savage Worlds effects are written. The manual explains each of them."""

from typing import Final

from getaway_events.effects import Effect
from getaway_rules.effects.modifiers import Stacking
from getaway_rules.effects.vocabulary import (
    ACTION,
    DAMAGE,
    ON_REQUEST,
    SKILL,
    SUBJECT,
    TRAIT,
    Vocabulary,
    squash,
)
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
    "bleeding-out": "Vigor on going down, and while Bleeding Out",
    "power": "Casting a power",
    **titled(("hostile-power", "healing-power", "dispel", "resist-power")),
    **titled(PURPOSES),
}
_STANDING_FACTS: Final = (
    "wild-card", "extra", "on-foot", "follower",
    "shaken", "distracted", "vulnerable", "prone", "fatigued", "exhausted", "berserk",
)  # fmt: skip
_FACTS: Final = (
    *_STANDING_FACTS,
    # Of the turn, and of the roll:
    "joker", "low-card", "own-turn", "first-action", "moving",
    "benny-reroll", "one-die", "aimed", "past-long", "area", "two-handed", "head-shot", "ram",
    "drop", "gang-up", "double-gang-up",
    # Of its target:
    "targeted", "target-vulnerable", "target-on-foot", "target-free", "target-larger",
)  # fmt: skip
_SORTS: Final = (
    "wounds", "fatigue", "distracted", "unskilled", "multi-action", "handling", "unstable",
    "range", "cover", "called-shot", "scale", "recoil", "off-hand", "improvised", "dodge",
    "running", "support", "no-vitals", "courage", *LIGHT_LEVELS,
)  # fmt: skip
_NUMBERS: Final = (
    "toughness", "armor", "parry", "size", "pace", "wounds", "bennies", "unarmed-die",
    "thrown-range", "command-range", "traits", "powers", "power-points", "flying-pace",
)  # fmt: skip
# What the rules do in code for an effect of the kind "rule". Its amount says how much or how many.
_RULES: Final = (
    "best-card", "worst-card", "redraw-low-card", "spare-cards", "vehicle-soak", "hardy",
    "unstoppable", "regeneration", "heavy-armor", "berserk", "tiring", "frenzy", "rapid-fire",
    "double-tap", "sweep", "sweep-spares-friends", "second-melee-attack", "second-ranged-attack",
    "counterattack", "feint", "resist-with-strength", "bolster", "retort", "provoke",
    "rabble-rouser", "support-more", "inspire", "lead-wild-cards", "give-bennies",
    "give-bennies-to-followers", "first-strike", "extraction", "armed", "chi", "forewarned",
    "cheat-death", "never-bleeds", "cannot-run", "healed-by-magic", "healed-by-repair",
    "half-pace", "double-pace", "fearless", "brave",
    "channeling", "concentration", "extra-effort", "points-to-soak", "gadgeteer", "power-surge",
    "rapid-recharge", "soul-drain",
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
_STANDING_KINDS: Final = ("step", "wild-die", "number", "rule")
_DICE_KINDS: Final = ("add-die", "raise-die", "wild-die")
# Everybody sees the dice that are thrown, so these cannot come from somebody else's secret sheet.
_OWN_KINDS: Final = (*_DICE_KINDS, "step", "reroll", "rule")

STACKING: Final = Stacking(
    only_worst=(frozenset(("cover", "dodge")), frozenset(("no-vitals",)), frozenset(("courage",))),
    most=(("support", 4),),  # SH-10
    fixed=frozenset(("die",)),
)


def roll_word(trait: str) -> str:
    """Return the word by which an effect names the rolls of a trait, however it is spelled."""
    return _TRAIT_WORDS.get(squash(trait)) or SKILL + squash(trait)


def _is_trait(word: str) -> bool:
    return word in TRAITS or word == SUBJECT or word.startswith(SKILL)


def _vet(effect: Effect) -> str:
    """Say why the rules would never apply an effect, if they would not."""
    kind, rolls = effect.kind, effect.rolls
    is_rolled, facts = kind not in ("number", "rule"), [f.removeprefix("not-") for f in effect.when]
    faults = {
        f'it needs "of", to say which {kind} it is': not is_rolled and not effect.of,
        'it needs "rolls", to say which rolls it touches': is_rolled and not rolls,
        'it needs an "amount"': kind in ("add", "ignore", "step") and not effect.amount,
        "its amount is the sides of a die: 4, 6, 8, 10 or 12": (
            kind in _DICE_KINDS and effect.amount not in SIDES
        ),
        "the amount of a rule runs from 0 to 5": kind == "rule" and not 0 <= effect.amount <= 5,
        f'an effect of the kind "{kind}" is for its bearer alone': (
            kind in _OWN_KINDS and effect.whom != "bearer"
        ),
        'a weapon, a target or a kind of damage goes under "when", not "rolls"': not all(
            roll in _ROLLS or _is_trait(roll) for roll in rolls
        ),
        f'the rolls of a "{kind}" are single traits': (
            kind in ("step", "wild-die") and not all(map(_is_trait, rolls))
        ),
        f'the rolls of a "{kind}" are "damage" alone': (
            kind in ("double", "raise-die") and rolls != (DAMAGE,)
        ),
        "only a trait roll can have a free reroll": kind == "reroll" and DAMAGE in rolls,
        f'a "{kind}" belongs to no one roll, so it knows only facts about its bearer': (
            kind in _STANDING_KINDS and not {*_STANDING_FACTS, ON_REQUEST}.issuperset(facts)
        ),
    }
    return next((fault for fault, applies in faults.items() if applies), "")


_TRAIT_WORDS: Final = {squash(trait): trait for trait in TRAITS}

VOCABULARY: Final = Vocabulary(
    rolls=_ROLLS, facts=_FACTS, kinds=_KINDS, vet=_vet, has_targets=True, has_turns=True
)
