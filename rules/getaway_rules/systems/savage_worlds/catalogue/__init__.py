"""The core Edges, Hindrances and special abilities, which the files beside this one define."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

from getaway_events.effects import Ability
from getaway_rules.effects.abilities import Catalogue
from getaway_rules.effects.definitions import read_ability

from ..vocabulary import VOCABULARY

_FILES: Final = ("edges.toml", "hindrances.toml", "special-abilities.toml")


@cache
def core_abilities() -> tuple[Ability, ...]:
    found = []
    for file in _FILES:
        listed = tomllib.loads((files(__name__) / file).read_text("utf-8"))
        found += [Ability(name=name) for name in listed.pop("left_to_the_table", ())]
        found += [
            read_ability({"name": name, **keys}, VOCABULARY, f"{file}: {name}")
            for name, keys in listed.items()
        ]
    return tuple(found)


@lru_cache(maxsize=256)
def catalogue(defined: tuple[Ability, ...] = ()) -> Catalogue:
    """Return the core's abilities together with a scenario's own, which take precedence."""
    return Catalogue((*core_abilities(), *defined))
