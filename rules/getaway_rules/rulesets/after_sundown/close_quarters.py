"""Close quarters (AS-32): rounds at close range, until one side is down or the quarry bolts."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.cast import Side
from getaway_events.event import EVERYONE
from getaway_events.scene import SceneStarted, Track
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Offer, Rule

from .chase import leads, long
from .chase.leads import CAUGHT, ESCAPED, NARROW
from .conditions import FALLEN, STANCES, can_move, contenders, has, remaining, unhidden
from .powers import veils
from .round import play
from .round.fray import can_act, fighters
from .round.movement import pace_facts
from .round.vehicles import cut_engines
from .settings import LONG_CHASE, OUTCOMES, Chase, Fight, settings
from .staging import follow_on, lay, show_facts

BOLTED: Final = "bolted"


def set_up(context: Context) -> Rule[None]:
    yield from lay(context, Track("melee"), STANCES)
    yield from cut_engines(context)


def judge(context: Context) -> Rule[None]:
    game = context.game
    lead = settings(game, Fight).lead
    yield from leads.pair_up(context, contenders(game, "quarry"), contenders(game, "pursuer"), lead)
    if game.scene.started:
        yield from leads.judge_pursuers(context)
    yield from play.judge(context)
    yield from show_facts(context, pace_facts(context.game))


def _bolt_offers(game: Game, name: str) -> Iterator[Offer]:
    party = game.party_of(name)
    if game.initiative.round < 2 or game.actor(party).side != "quarry":
        return
    boarded = any(member in _standing(game, "pursuer") for member in game.members(party))
    able = game.driver(party) == name and can_move(game, party) and not has(game, party, FALLEN)
    if able and not boarded:
        rule, says = partial(_bolt, party), f"{name} makes a run for it"
        yield Offer("bolt", "Bolt", name, rule, cite="AS-32", says=says)


def _bolt(party: str, context: Context, values: Values) -> Rule[None]:
    """Start the chase again, unless no foe notices the runner, who is then away (AS-54)."""
    if all(
        veils.is_unnoticed(context.game, party, foe) for foe in _standing(context.game, "pursuer")
    ):
        return (yield from happen.fate(context.game, party, ESCAPED))
    yield from veils.give_away(context, party)
    yield from happen.fate(context.game, party, BOLTED)


def _standing(game: Game, side: Side) -> list[str]:
    theirs = (name for name in unhidden(game) if game.character(name).side == side)
    return [n for n in theirs if can_act(game, n) and game.party_of(n) not in game.scene.fates]


def _bolters(game: Game) -> list[str]:
    return [party for party in contenders(game, "quarry") if game.scene.fates.get(party) == BOLTED]


def outcome(game: Game) -> str | None:
    going_on = _standing(game, "quarry") or _bolters(game)
    if _standing(game, "pursuer") or not going_on:
        fates = {game.scene.fates.get(party) for party in contenders(game, "quarry")}
        return None if going_on else ESCAPED if fates <= {ESCAPED} else CAUGHT
    return "won"


def advance(context: Context) -> Rule[None]:
    game = context.game
    if _bolters(game) and all(game.character(name).side != "quarry" for name in fighters(game)):
        yield from _resume_the_chase(context)
    else:
        yield from play.advance(context)


def _resume_the_chase(context: Context) -> Rule[None]:
    scene, bolters = context.game.scene, _bolters(context.game)
    fates = {party: fate for party, fate in scene.fates.items() if party not in bolters}
    fates |= dict.fromkeys(remaining(context.game, "quarry"), CAUGHT)
    kept = {
        (quarry, pursuer): NARROW if lead == CAUGHT else lead
        for (quarry, pursuer), lead in scene.leads.items()
        if quarry in bolters or pursuer in fates
    }
    still_hurt = partial(lay, track=long.TRACK, over=(*STANCES, FALLEN))
    yield from follow_on(context, LONG_CHASE, Chase(), still_hurt, kept, fates)
    yield SceneStarted(audience=EVERYONE)


SCENE: Final = SceneKind(
    label="Close quarters",
    settings=Fight,
    outcomes=OUTCOMES,
    offers=partial(play.offers, complex_actions=_bolt_offers),
    outcome=outcome,
    set_up=set_up,
    judge=judge,
    advance=advance,
    leads=(CAUGHT, *leads.RUNNING),
    arrive=leads.arrive,
)
