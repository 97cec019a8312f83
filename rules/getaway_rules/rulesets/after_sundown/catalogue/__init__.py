"""The disciplines, powers, creatures and advantages, which the files beside this one define.

An entry has the keys of `Power`, with three shorthands. A discipline lists its powers under
`basic`, `advanced` and `elder`. An `amount` can be a list, with a value for each of those levels.
`like` starts from the keys of an earlier entry.
"""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Final

import msgspec

from getaway_events.effects import Ability, Effect
from getaway_rules.effects.abilities import Catalogue
from getaway_rules.effects.definitions import read_ability
from getaway_rules.effects.vocabulary import squash

from ..effects import LEVELS, SOURCES, VOCABULARY
from .power import Power

_DISCIPLINES: Final = ("universal", *SOURCES)
_Entries = dict[str, dict[str, Any]]


def _load(file: str) -> _Entries:
    return tomllib.loads((files(__name__) / f"{file}.toml").read_text("utf-8"))


def _with_levels(file: str) -> _Entries:
    """Return a file of disciplines, with each one's powers given their discipline and level."""
    listed, entries = _load(file), {}
    source = file if file in SOURCES else ""
    for discipline, keys in listed.items():
        if LEVELS[0] not in keys:
            continue
        shared = {"disciplines": [discipline], "source": source}
        entries[discipline] = shared | {"level": 1}
        for level, word in enumerate(LEVELS, 1):
            for name in keys.pop(word):
                untold = {} if name in listed else {"action": "simple"}
                entries[name] = shared | untold | {"level": level}
    return entries | {name: entries.get(name, {}) | keys for name, keys in listed.items()}


def _effects(name: str, listed: list[dict[str, Any]]) -> tuple[Effect, ...]:
    def at_each_level(effect: dict[str, Any]) -> Iterator[dict[str, Any]]:
        if not isinstance(amounts := effect.get("amount"), list):
            yield effect
            return
        for level, amount in zip(LEVELS, amounts, strict=True):
            yield effect | {"amount": amount, "when": [*effect.get("when", ()), level]}

    effects = [each for effect in listed for each in at_each_level(effect)]
    return read_ability({"name": name, "effects": effects}, VOCABULARY, name).effects


def _power(name: str, keys: dict[str, Any]) -> Power:
    if unknown := keys.keys() - set(Power.__struct_fields__):
        raise ValueError(f"{name} has unknown keys: {sorted(unknown)}")
    read: dict[str, Any] = {"name": name, "pools": [p.split(" + ") for p in keys.get("pools", ())]}
    read |= {key: _effects(name, keys[key]) for key in ("effects", "inflicts") if key in keys}
    read |= {k: {"name": name} | keys[k] for k in ("weapon", "attack", "blast") if k in keys}
    return msgspec.convert(keys | read, Power)


@cache
def core_powers() -> dict[str, Power]:
    """Return every entry of the catalogue by its name."""
    entries: _Entries = {}
    for file in _DISCIPLINES:
        entries |= _with_levels(file)
    entries |= {name: {"level": 2} | keys for name, keys in _load("devotions").items()}
    entries |= _load("creatures") | _load("advantages")
    for name, keys in entries.items():
        if like := keys.pop("like", None):
            entries[name] = entries[like] | {"also": []} | keys
    return {name: _power(name, keys) for name, keys in entries.items()}


@lru_cache(maxsize=256)
def catalogue(defined: tuple[Ability, ...] = ()) -> Catalogue:
    """Return the book's abilities together with a scenario's own, which take precedence."""
    return Catalogue((*core_powers().values(), *map(_as_power, defined)))


def _as_power(own: Ability) -> Power:
    """Return a scenario's ability as a power, which keeps all else of the book's of its name."""
    book = next((p for p in core_powers().values() if squash(p.name) == squash(own.name)), None)
    is_switched = any("on-request" in effect.when for effect in own.effects)
    plain = Power(name=own.name, action="free" if is_switched else None, lasts="scene")
    keys = msgspec.structs.asdict(own) | ({"name": book.name} if book else {})
    return msgspec.structs.replace(book or plain, **keys)
