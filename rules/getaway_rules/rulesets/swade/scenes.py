"""A chase and a race: where the parties start, the flow of turns, and the end (CH-16, CH-17)."""

from functools import partial
from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import FactNoted
from getaway_rules import happen
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Rule
from getaway_rules.systems.savage_worlds import conditions, turns
from getaway_rules.systems.savage_worlds.chases import endings
from getaway_rules.systems.savage_worlds.chases.boarding import judge_links
from getaway_rules.systems.savage_worlds.chases.endings import ESCAPED
from getaway_rules.systems.savage_worlds.light import set_light
from getaway_rules.systems.savage_worlds.parties import boarders, is_race, rivals, running

from . import row, trouble
from .offers import offers, redraws
from .settings import ChaseSettings, RaceSettings, settings

# How far from the other side a latecomer can arrive.
_GAPS: Final = ("the-same-card", "1-card-away", *(f"{gap}-cards-away" for gap in range(2, 9)))


def _set_up(context: Context) -> Rule[None]:
    yield from row.lay_row(context)
    yield from conditions.clear_for_new_scene(context)
    yield from set_light(context, settings(context.game).light)


def _arrive(context: Context, party: str, gap: int) -> Rule[None]:
    """Place a quarry ahead of the foremost pursuer, or anybody else behind the hindmost rival."""
    game = context.game
    places = [game.scene.places[o] for o in rivals(game, party) if o in game.scene.places]
    if game.actor(party).side == "quarry" and not is_race(game):
        return row.put(context, [party], max(places, default=1) + gap)
    return row.put(context, [party], min(places) - gap if places else 1)


def _show_facts(context: Context) -> Rule[None]:
    game, finish = context.game, row.row(context.game).length
    facts = {
        "Each card": f'{row.increment(game)}"',
        "Finish": finish and f"card {finish}",
        "Last round": settings(game).round_limit,
    }
    for label, text in facts.items():
        if text and (label not in game.scene.facts or game.scene.facts[label].text != str(text)):
            yield FactNoted(label, str(text), audience=EVERYONE)


def _judge(context: Context) -> Rule[None]:
    for party in context.game.parties():
        if party not in context.game.scene.places:
            scene = settings(context.game)
            yield from _arrive(
                context, party, scene.lead if isinstance(scene, ChaseSettings) else 0
            )
    yield from _show_facts(context)
    yield from endings.judge_damage(context)
    yield from judge_links(context)
    game, finish = context.game, row.row(context.game).length
    if is_race(game) and finish:
        yield from endings.judge_race(context, finish)
    elif game.scene.started:
        for quarry in running(game, "quarry"):
            if finish and row.place(game, quarry) >= finish:
                yield from happen.fate(game, quarry, ESCAPED, "it has reached the finish")
            elif not rivals(game, quarry) and not boarders(game, quarry):
                yield from happen.fate(game, quarry, ESCAPED, "no pursuer is left")


def _advance(context: Context) -> Rule[None]:
    """Take one step: deal the row, play out any trouble, and only then let the turns go on."""
    game = context.game
    up = turns.acting(game)
    is_up = up is not None and up in game.characters and game.in_play(up)
    if row.FACE_DOWN in row.row(game).labels:
        yield from row.turn_up(context)
    elif party := trouble.fumbler(game):
        yield from trouble.critical_failure(context, party)
    elif up and is_up and trouble.faces_complication(game, up):
        if not redraws(game, up):
            yield from trouble.complication(context, up)
    elif up and is_up and trouble.is_stumbling(game, up):
        yield from trouble.lose_turn(context, up)
    elif not endings.is_time_up(game, settings(game).round_limit):
        yield from turns.advance(context)
    elif is_race(game):
        yield from endings.award_on_time(context)
    else:
        for quarry in running(game, "quarry"):
            yield from happen.fate(game, quarry, ESCAPED, "it has outlasted the pursuit")


_scene: Final = partial(
    SceneKind,
    offers=offers,
    set_up=_set_up,
    judge=_judge,
    advance=_advance,
    leads=_GAPS,
    arrive=lambda context, party, gap: _arrive(context, party, _GAPS.index(gap)),
)
CHASE = _scene(
    label="Chase",
    settings=ChaseSettings,
    outcomes=endings.CHASE_OUTCOMES,
    outcome=endings.chase_outcome,
)
RACE = _scene(
    label="Race",
    settings=RaceSettings,
    outcomes=endings.RACE_OUTCOMES,
    outcome=endings.race_outcome,
)
