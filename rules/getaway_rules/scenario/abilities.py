"""Reads the `[[abilities]]` that a scenario defines."""

from collections.abc import Iterable
from typing import Final

from getaway_events.effects import Ability
from getaway_rules.effects.definitions import read_ability
from getaway_rules.effects.vocabulary import squash
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.spelling import FaultError

MOST_ABILITIES: Final = 200


def read_abilities(
    entries: Iterable[tuple[str, object]], ruleset: Ruleset, faults: Faults
) -> tuple[Ability, ...]:
    """Return the abilities that have no fault. Each of the `entries` comes with its place."""
    found: dict[str, tuple[str, Ability]] = {}
    all_read = True
    for count, (place, typed) in enumerate(entries):
        if ruleset.catalogue is None or count == MOST_ABILITIES:
            most = f"at most {MOST_ABILITIES}" if ruleset.catalogue else "no"
            faults.add(
                FaultError(place, f"a scenario for {ruleset.title} defines {most} abilities")
            )
            return ()
        if (ability := faults.attempt(read_ability, typed, ruleset.vocabulary, place)) is None:
            all_read = False
        elif found.setdefault(squash(ability.name), (place, ability))[0] != place:
            cause = f"{spelling.quote(ability.name)} is defined twice"
            faults.add(FaultError(f"{place}.name", cause))
    abilities = tuple(ability for _, ability in found.values())
    if ruleset.catalogue and abilities and all_read:
        known = [each.name for each in ruleset.catalogue(abilities).abilities.values()]
        for place, ability in found.values():
            for lesser in (
                name for name in ability.replaces if squash(name) not in map(squash, known)
            ):
                cause = (
                    f"{spelling.quote(lesser)} is not an ability. {spelling.hint(lesser, known)}"
                )
                faults.add(FaultError(f"{place}.replaces", cause))
    return abilities
