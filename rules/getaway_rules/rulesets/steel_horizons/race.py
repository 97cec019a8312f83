"""A race for tokens (SH-16)."""

from math import ceil
from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import FactNoted, Track, TrackLaid
from getaway_rules import happen
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Rule
from getaway_rules.systems.savage_worlds import conditions
from getaway_rules.systems.savage_worlds.bands import BANDS, EXTREME
from getaway_rules.systems.savage_worlds.chases import endings
from getaway_rules.systems.savage_worlds.chases.boarding import judge_links
from getaway_rules.systems.savage_worlds.light import set_light
from getaway_rules.systems.savage_worlds.odds import WILD_DIE, Dice, critical, expected_successes

from .complications import advance, provoked
from .offers import offers
from .ranges import RaceSettings, goal, judge_leads, race_settings

_STRETCHES: Final = BANDS[:EXTREME]
_USUAL_RACER: Final = Dice(8, WILD_DIE)


def _set_up(context: Context) -> Rule[None]:
    yield from conditions.clear_for_new_scene(context)
    yield from set_light(context, race_settings(context.game).light)


def _lay_course(context: Context) -> Rule[None]:
    """Lay the track and announce the goal, at the start and whenever a switch changes it."""
    game = context.game
    track = Track("race", _STRETCHES, goal(game))
    if game.scene.track == track:
        return
    rounds = round(goal(game) / (expected_successes(_USUAL_RACER) - critical(_USUAL_RACER)))
    length = f"{goal(game)} tokens, about {rounds} rounds for a Wild Card with a d8"
    yield TrackLaid(track, audience=EVERYONE)
    yield FactNoted("Length", length, audience=EVERYONE)
    yield happen.narrate(game, f"The race is for {length}")
    if limit := race_settings(game).round_limit:
        yield FactNoted("Last round", str(limit), audience=EVERYONE)


def _arrive(context: Context, party: str, lead: str) -> Rule[None]:
    """Place a newcomer at the start of the stretch of the course that `lead` names."""
    return happen.move(context.game, party, ceil(goal(context.game) * BANDS.index(lead) / EXTREME))


def _judge(context: Context) -> Rule[None]:
    yield from _lay_course(context)
    for party in context.game.parties():
        if party not in context.game.scene.places:
            yield from happen.move(context.game, party, 0)
    yield from judge_leads(context)
    yield from judge_links(context)
    yield from endings.judge_race(context, goal(context.game))


def _advance(context: Context) -> Rule[None]:
    game = context.game
    is_over = endings.is_time_up(game, race_settings(game).round_limit) and not provoked(game)
    return endings.award_on_time(context) if is_over else advance(context)


RACE = SceneKind(
    label="Race",
    settings=RaceSettings,
    outcomes=endings.RACE_OUTCOMES,
    offers=offers,
    outcome=endings.race_outcome,
    set_up=_set_up,
    judge=_judge,
    advance=_advance,
    leads=_STRETCHES,
    arrive=_arrive,
)
