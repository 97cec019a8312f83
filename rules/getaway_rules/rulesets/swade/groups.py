"""A group of like Extras on foot, who move as one party and maneuver with a group roll (CH-2)."""

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_rules.systems.savage_worlds.cards import hand_of
from getaway_rules.systems.savage_worlds.checks import Check, Plan
from getaway_rules.systems.savage_worlds.conditions import can_move, status
from getaway_rules.systems.savage_worlds.odds import WILD_DIE
from getaway_rules.systems.savage_worlds.parties import running


def moving_with(game: Game, party: str) -> list[str]:
    """Return a party, and then the runners of its group who are on its card and can keep up."""
    if party not in game.characters or (hand := hand_of(game, party))[0] != "group":
        return [party]
    places = game.scene.places
    return [party] + [
        other
        for other in running(game, game.characters[party].side)
        if other != party and other in game.characters and places.get(other) == places.get(party)
        if hand_of(game, other) == hand and can_move(game, other)
    ]


def leads_group(game: Game, party: str) -> bool:
    """Return whether it maneuvers for its group this round, as the first of them to act does."""
    return all(status(game, other) != "done" for other in moving_with(game, party)[1:])


def _as_group(game: Game, check: Check) -> Check:
    is_group = len(moving_with(game, game.party_of(check.name))) > 1
    return replace(check, wild=WILD_DIE, what=f"{check.what} as a group") if is_group else check


def with_group_rolls(game: Game, plan: Plan) -> Plan:
    """Return the plan with a Wild Die for each side of it that is a group (SW-5)."""
    defender = plan.defender and _as_group(game, plan.defender)
    return replace(plan, check=_as_group(game, plan.check), defender=defender)
