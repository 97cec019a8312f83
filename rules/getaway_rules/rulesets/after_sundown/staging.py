"""Sets up a scene's track and facts, and carries leads and fates over into the next scene."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct

from getaway_events.event import EVERYONE
from getaway_events.scene import FactNoted, Track, TrackLaid
from getaway_projections.game import Fact
from getaway_rules import happen
from getaway_rules.effects.lifetime import change_scene
from getaway_rules.forms import store_form
from getaway_rules.steps import Context, Rule

from .conditions import MISHAPS, STANCES, lift_from_all
from .powers.switches import LASTING, outlasts_the_chase
from .teamwork import end_help


def lay(context: Context, track: Track, over: Collection[str] = (*STANCES, *MISHAPS)) -> Rule[None]:
    """Lay a new scene's track, lift the conditions in `over`, and drop unused help."""
    yield TrackLaid(track, audience=EVERYONE)
    yield from lift_from_all(context, over)
    yield from end_help(context, list(context.game.characters))


def show_facts(context: Context, facts: Mapping[str, Fact]) -> Rule[None]:
    """Make these the only facts that are shown beside the track."""
    for label, fact in context.game.scene.facts.items():
        if label not in facts:
            yield FactNoted(label, "", audience=fact.audience)
    for label, fact in facts.items():
        if context.game.scene.facts.get(label) != fact:
            yield FactNoted(label, fact.text, fact.value, audience=fact.audience)


def follow_on(
    context: Context,
    kind: str,
    settings: Struct,
    set_up: Callable[[Context], Rule[None]],
    leads: Mapping[tuple[str, str], str],
    fates: Mapping[str, str],
) -> Rule[None]:
    """Set the next scene with these leads, and without the parties that have these fates.

    For powers it is still the same scene (AS-49).
    """
    lasting = [(*at, mark) for at, mark in context.game.marks.items() if at[1].startswith(LASTING)]
    yield from change_scene(context, kind, store_form(settings), outlasts_the_chase)
    for name, key, mark in lasting:
        yield from happen.mark(context.game, name, key, mark)
    yield from set_up(context)
    for (quarry, pursuer), lead in leads.items():
        yield from happen.lead(context.game, quarry, pursuer, lead)
    for party, fate in fates.items():
        yield from happen.fate(context.game, party, fate)
