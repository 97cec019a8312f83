"""Fits a character's points and counters to a sheet that replaces their own."""

from msgspec.structs import replace

from getaway_events.cast import Character
from getaway_projections.game import Game
from getaway_rules.ruleset import Ruleset


def fitted(ruleset: Ruleset, game: Game, was: Character, who: Character) -> Character:
    """Return `who` with what `was` has left. Whatever was untouched starts at the new number."""
    began, begins = (ruleset.fresh(game, replace(each, counters={})) for each in (was, who))
    points = begins.points if was.points == began.points else was.points
    counters = _refilled(was.counters, began.counters, begins.counters)
    return replace(who, points=points, counters=counters)


def _refilled(now: dict[str, int], old: dict[str, int], new: dict[str, int]) -> dict[str, int]:
    """Return the counters once a sheet starts with `new` ones. A full one is full again."""
    kept = {key: left for key, left in now.items() if key in new or key not in old}
    return kept | {
        key: full if now.get(key) == old.get(key) else min(now.get(key, full), full)
        for key, full in new.items()
        if full != old.get(key)
    }
