"""A chase: where it starts, who has got away, and how it ends (SH-13 to SH-15)."""

from getaway_events.event import EVERYONE
from getaway_events.scene import Track, TrackLaid
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Rule
from getaway_rules.systems.savage_worlds import conditions
from getaway_rules.systems.savage_worlds.bands import BANDS
from getaway_rules.systems.savage_worlds.chases.boarding import judge_links
from getaway_rules.systems.savage_worlds.chases.endings import CHASE_OUTCOMES, chase_outcome
from getaway_rules.systems.savage_worlds.light import set_light
from getaway_rules.systems.savage_worlds.parties import rivals, running

from .complications import advance
from .escapes import judge_escape, note_head_start
from .offers import offers
from .ranges import ChaseSettings, judge_leads


def _set_up(context: Context) -> Rule[None]:
    yield TrackLaid(Track("bands", BANDS), audience=EVERYONE)
    yield from conditions.clear_for_new_scene(context)
    yield from set_light(context, as_form(context.game.scene.settings, ChaseSettings).light)


def _arrive(context: Context, party: str, lead: str) -> Rule[None]:
    """Place a newcomer `lead` ahead of the foremost pursuer, or behind the hindmost quarry."""
    game = context.game
    places = [game.scene.places[o] for o in rivals(game, party) if o in game.scene.places]
    if game.actor(party).side == "quarry":
        yield from happen.move(game, party, max(places, default=0) + BANDS.index(lead))
        yield from note_head_start(context, party)
    else:
        yield from happen.move(game, party, min(places) - BANDS.index(lead) if places else 0)


def _judge(context: Context) -> Rule[None]:
    for party in context.game.parties():
        if party not in context.game.scene.places:
            yield from _arrive(
                context, party, as_form(context.game.scene.settings, ChaseSettings).lead
            )
    yield from judge_leads(context)
    for quarry in running(context.game, "quarry"):
        yield from judge_escape(context, quarry)
    yield from judge_links(context)


CHASE = SceneKind(
    label="Chase",
    settings=ChaseSettings,
    outcomes=CHASE_OUTCOMES,
    offers=offers,
    outcome=chase_outcome,
    set_up=_set_up,
    judge=_judge,
    advance=advance,
    leads=BANDS,
    arrive=_arrive,
)
