"""Gives a character or vehicle the wounds that its entry says it starts with."""

from typing import Final

from msgspec.structs import replace

from getaway_projections.journal.telling import RULING
from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.forms import within
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, RefusedError, Rule

EARLIER: Final = "before this scene"


def give_wounds(
    ruleset: Ruleset,
    context: Context,
    name: str,
    wounds: int | None,
    place: str,
    why: str = EARLIER,
) -> Rule[None]:
    """Set the wounds of the entry at `place`, with all that follows from them.

    The ruleset calls every such change a ruling, so the journal is given `why` in its place.
    """
    if wounds is None or wounds == context.game.actor(name).wounds:
        return
    try:
        events, _ = run_quietly(context.game, lambda own: ruleset.set_wounds(own, name, wounds))
    except RefusedError as refusal:
        raise FaultError(within(place, "wounds"), str(refusal)) from None
    for event in events:
        yield replace(event, why=why) if event.why == RULING else event
