"""Refuses a scene that would be over as it starts, because one side has nobody on it."""

from collections.abc import Iterable
from functools import reduce
from typing import Final, get_args

from getaway_events.cast import ActorRemoved, Character, Side
from getaway_events.event import EVERYONE, GameEvent
from getaway_events.scene import SceneStarted
from getaway_projections.folds import evolve
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context

_OPENING_STEPS: Final = 4  # of the flow of turns, enough to begin a round and find nobody in it


def require_sides(
    ruleset: Ruleset, game: Game, cast: Iterable[Character], place: str, advice: str = ""
) -> None:
    """Raise `FaultError` at `place` if the scene needs a side that none of `cast` is on."""
    if cause := missing_side(ruleset, game, cast):
        raise FaultError(place, f"{cause}. Put a character on that side{advice}")


def missing_side(ruleset: Ruleset, game: Game, cast: Iterable[Character]) -> str:
    """Return why the scene would be over at once for want of a side, or "" if it would not.

    The scene's own rules say whether it would, so a race needs no pursuer. An encounter with no
    actors at all passes, since the GM adds those at the table.
    """
    manned = {who.side for who in cast}
    empty = [side for side in get_args(Side) if side not in manned]
    if not (empty and (game.characters or game.vehicles)):
        return ""
    # The trial leaves out what is left of that side, since an empty vehicle rolls on for a while.
    actors = (*game.characters.values(), *game.vehicles.values())
    gone = [ActorRemoved(each.name, audience=EVERYONE) for each in actors if each.side in empty]
    if not _ends_at_once(ruleset, reduce(evolve, gone, game)):
        return ""
    theirs = [who.name for who in game.characters.values() if who.side in empty]
    lack = " who is revealed" if any(map(game.hidden, theirs)) else " who can still act"
    nobody = f"nobody{lack}" if theirs else "nobody"
    return f"the {empty[0]} side has {nobody}, so the scene would be over at once"


def able_cast(game: Game) -> list[Character]:
    """Return the characters who are neither incapacitated nor in a wreck, even if hidden."""
    wrecked = {
        name for vehicle in game.vehicles.values() if vehicle.wrecked for name in vehicle.crew
    }
    cast = game.characters.values()
    return [who for who in cast if who.name not in wrecked and INCAPACITATED not in who.conditions]


def _ends_at_once(ruleset: Ruleset, game: Game) -> bool:
    """Start the scene on trial, and return whether it ends before any roll or question."""
    kind, context = ruleset.scene(game), Context(game)

    def start(_: Context) -> Iterable[GameEvent]:
        return [SceneStarted(audience=EVERYONE)]

    for rule in (kind.judge, start, kind.judge, *(kind.advance, kind.judge) * _OPENING_STEPS):
        for step in rule(context):
            if not isinstance(step, GameEvent):
                return False
            context.game = evolve(context.game, step)
        game = context.game
        if rule is kind.judge and game.scene.started and (game.scene.outcome or kind.outcome(game)):
            return True
    return False
