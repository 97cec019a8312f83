"""The words in which a ruleset's effects name their rolls, conditions and kinds."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from getaway_events.effects import Effect

TRAIT: Final = "trait"  # any roll of a character's own traits
ACTION: Final = "action"  # such a roll that they choose to make, unlike a soak or a recovery
DAMAGE: Final = "damage"
ON_REQUEST: Final = "on-request"  # the fact that the player or the GM has switched an ability on
SUBJECT: Final = "$"  # stands for what is in an ability's brackets, as in "Master (Driving)"
SKILL: Final = "skill-"  # begins the word for the rolls of a skill that is not a core one

# Words that begin with these go on with a name: a skill's, a weapon's, a kind of damage's, the
# skill that is resisted, or a target's.
OPEN_ENDED: Final = (SKILL, "with-", "deals-", "vs-", "at-")


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """A scenario's own abilities are checked against this, so that no typing slip goes unseen."""

    # Each kind of roll, with its label. Every one of them is also a fact about such a roll.
    rolls: dict[str, str] = field(default_factory=lambda: {ACTION: "Actions"})
    facts: tuple[str, ...] = ()
    # Each kind of effect, with the words that its `of` can hold.
    kinds: dict[str, tuple[str, ...]] = field(default_factory=lambda: {"add": ()})
    # Says what an effect lacks to do anything, if it lacks something.
    vet: Callable[[Effect], str] = lambda effect: "" if effect.rolls else "it names no rolls"
    has_targets: bool = False  # rolls name whom they are against
    has_turns: bool = False  # every scene has turns, at whose end the ruleset calls `lapse`


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """Return a name's letters and digits alone, so that any two of its spellings are equal."""
    folded = unicodedata.normalize("NFKD", name.replace("&", "and")).casefold()
    return "".join(filter(str.isalnum, folded))
