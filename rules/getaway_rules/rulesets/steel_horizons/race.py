"""A race for tokens (SH-16)."""

from math import ceil
from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import FactNoted, Track, TrackLaid
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Rule
from getaway_rules.systems.savage_worlds import conditions, turns
from getaway_rules.systems.savage_worlds.light import set_light
from getaway_rules.systems.savage_worlds.odds import WILD_DIE, Dice, critical, expected_successes
from getaway_rules.systems.savage_worlds.parties import mover, running

from .boarding import judge_links
from .complications import advance, provoked
from .fates import CALLED_OFF, RIDERLESS, judge_damage
from .offers import offers
from .ranges import BANDS, EXTREME, RaceSettings, goal, race_settings, show_leads

WON: Final = "won"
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


def _leader(game: Game) -> str:
    """Return the racer with the most tokens. A tie goes to the higher card."""

    def standing(party: str) -> tuple[int, int]:
        slot = game.initiative.slots.get(mover(game, party))
        return game.scene.places[party], slot.rank if slot else -1

    return max(running(game), key=standing)


def _judge(context: Context) -> Rule[None]:
    yield from _lay_course(context)
    for party in context.game.parties():
        if party not in context.game.scene.places:
            yield from happen.move(context.game, party, 0)
    yield from show_leads(context)
    yield from judge_damage(context)
    yield from judge_links(context)
    game, racers = context.game, running(context.game)
    if not game.scene.started or not racers or WON in game.scene.fates.values():
        return
    if game.scene.places[_leader(game)] >= goal(game):
        yield from happen.fate(game, _leader(game), WON)
    elif len(racers) == 1 and set(game.scene.fates.values()) - {RIDERLESS}:
        yield from happen.fate(game, racers[0], WON, "the last one left")


def _advance(context: Context) -> Rule[None]:
    game, limit = context.game, race_settings(context.game).round_limit
    last_round = limit is not None and game.initiative.round >= limit
    if last_round and turns.is_round_over(game) and not provoked(game):
        yield from happen.fate(game, _leader(game), WON, "in the lead after the last round")
    else:
        yield from advance(context)


def _outcome(game: Game) -> str | None:
    if WON in game.scene.fates.values():
        return WON
    return None if running(game) else CALLED_OFF


RACE = SceneKind(
    label="Race",
    settings=RaceSettings,
    outcomes=(WON, CALLED_OFF),
    offers=offers,
    outcome=_outcome,
    set_up=_set_up,
    judge=_judge,
    advance=_advance,
    leads=_STRETCHES,
    arrive=_arrive,
)
