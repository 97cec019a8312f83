"""The `next-scene` tool, which starts the scene that the rules say comes next (AS-24, AS-32)."""

from collections.abc import Callable, Iterator
from typing import Final

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.scene import RoundBegan, SceneStarted
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.steps import Context, Offer, Rule

from .. import close_quarters
from ..chase import long, short
from ..chase.leads import CAUGHT, ELSEWHERE, ESCAPED, OUTRUN, RUNNING, STILL_FIGHTING
from ..conditions import DISENGAGING, WIPED_OUT, contenders, has, unhidden
from ..drive.scene import ARRIVED
from ..paces import HASTE
from ..round import budget
from ..round.fray import engaged, foes, takes_part
from ..round.turns import set_score
from ..settings import CLOSE_QUARTERS, DRIVE, LONG_CHASE, SHORT_CHASE, Chase, Fight, settings
from ..staging import follow_on

_AWAY: Final = (ESCAPED, ARRIVED, ELSEWHERE)


def sequel_tools(game: Game) -> Iterator[Offer]:
    def tool(kind: str, label: str, cite: str, rule: Callable[[Context], Rule[None]]) -> Offer:
        def start(context: Context, values: Values) -> Rule[None]:
            yield from rule(context)

        usual = game.scene.outcome is not None
        return Offer("next-scene", label, None, start, key=kind, usual=usual, cite=cite)

    kind, outcome = game.scene.kind, game.scene.outcome
    if outcome not in (None, *_AWAY) and kind != CLOSE_QUARTERS and _cornered(game):
        yield tool(CLOSE_QUARTERS, "Go to close quarters", "AS-32", _close_in)
    if kind == SHORT_CHASE and outcome in (ESCAPED, "mixed"):
        yield tool(LONG_CHASE, "Go on to a long chase", "AS-24", _give_chase)
    if kind == CLOSE_QUARTERS and outcome is None and _breaking_away(game):
        yield tool(SHORT_CHASE, "Make it a short chase", "AS-21", _run_down)


def _cornered(game: Game) -> list[str]:
    """Return the quarries that did not get away, if anybody is left to face them."""
    fates = game.scene.fates
    hunted = any(party not in fates for party in contenders(game, "pursuer"))
    quarries = [party for party in contenders(game, "quarry") if fates.get(party) not in _AWAY]
    aboard = (game.character(name) for party in quarries for name in game.members(party))
    return quarries if hunted or any(who.side == "pursuer" for who in aboard) else []


def _close_in(context: Context) -> Rule[None]:
    game = context.game
    scene, cornered = game.scene, _cornered(game)
    fates = {
        party: fate
        for party, fate in scene.fates.items()
        if party not in cornered and fate != STILL_FIGHTING
    }
    leads = dict(scene.leads)
    if scene.kind == DRIVE:
        here = {scene.places.get(party) for party in cornered}
        on_foot = (party for party in game.parties("pursuer") if party in game.characters)
        fates |= {party: ELSEWHERE for party in on_foot if scene.places.get(party) not in here}
    elif CAUGHT not in leads.values():  # the GM has ruled the catch
        leads |= {pair: CAUGHT for pair, lead in leads.items() if lead in RUNNING}
    yield from follow_on(context, CLOSE_QUARTERS, Fight(), close_quarters.set_up, leads, fates)
    for name in unhidden(game) if scene.kind == SHORT_CHASE else ():
        # What the chase cost comes out of the first turn (AS-23).
        owed = max(0, budget.TURN - budget.unspent(game, name))
        yield from happen.mark(context.game, name, budget.LEFT, -owed)
    yield SceneStarted(audience=EVERYONE)


def _give_chase(context: Context) -> Rule[None]:
    scene, chase = context.game.scene, settings(context.game, Chase)
    quarries = contenders(context.game, "quarry")
    lost = [party for party in quarries if scene.fates.get(party) not in (ESCAPED, None)]
    leads = {pair: lead if pair[0] in lost else chase.lead for pair, lead in scene.leads.items()}
    busy = [pursuer for (quarry, pursuer) in leads if quarry in lost]
    fates = {
        party: fate
        for party, fate in scene.fates.items()
        if party in lost or party in busy or fate not in (ESCAPED, OUTRUN, WIPED_OUT)
    }
    fates |= dict.fromkeys((party for party in busy if party not in fates), ELSEWHERE)
    yield from follow_on(context, LONG_CHASE, chase, long.SCENE.set_up, leads, fates)
    yield SceneStarted(audience=EVERYONE)


def _breaking_away(game: Game) -> list[str]:
    on_foot = (party for party in game.parties("quarry") if party in game.characters)
    return [name for name in on_foot if game.in_play(name) and has(game, name, DISENGAGING)]


def _run_down(context: Context) -> Rule[None]:
    """Start a short chase inside the present round, keeping the scores and the actions spent."""
    game = context.game
    runners = _breaking_away(game)
    others = [party for party in contenders(game, "quarry") if party not in runners]
    chasers = [foe for foe in foes(game, runners[0]) if engaged(game, foe, runners[0])]
    idle = [party for party in contenders(game, "pursuer") if party not in chasers]
    fates = dict.fromkeys((*others, *idle), STILL_FIGHTING) | game.scene.fates
    yield from follow_on(context, SHORT_CHASE, Chase(), short.SCENE.set_up, {}, fates)
    yield SceneStarted(audience=EVERYONE)
    yield RoundBegan(game.initiative.round, audience=EVERYONE)
    for name, slot in game.initiative.slots.items():
        if takes_part(game, name) and context.game.in_play(name):
            yield set_score(name, slot.rank)
            yield from happen.mark(context.game, name, HASTE, game.mark(name, HASTE))
            # Add the next turn's actions too, since a stunt can come out of those.
            both_turns = budget.unspent(game, name) + budget.TURN
            yield from happen.mark(context.game, name, budget.LEFT, both_turns)
