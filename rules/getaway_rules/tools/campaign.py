"""The tools for a campaign in any ruleset: the next scenario, a new session, rest and recovery."""

from functools import cache, lru_cache, partial
from typing import Final

from getaway_projections.game import Game
from getaway_rules.campaign.downtime import NO_TIME, SPANS, new_session, pass_time
from getaway_rules.campaign.next_scene import load_scenario
from getaway_rules.campaign.recovery import RECOVERY, WHOLE_PARTY, is_harmed, recover
from getaway_rules.fields import advanced, choice, flag, form, names, number
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Offer

_SPANS: Final = {span: label for span, (label, _) in SPANS.items()}

LOAD_FIELDS: Final = (
    form("scenario", "Scenario", {}),
    advanced(names("keep", "Who of the opposition stays")),
    advanced(names("drop", "Who leaves all the same")),
    advanced(flag("new_sheets", "The party takes the scenario's sheets")),
    advanced(flag("new_session", "A new session begins")),
    advanced(choice("time", "Time that has passed", {NO_TIME: "None"} | _SPANS)),
)


def campaign_tools(ruleset: Ruleset, game: Game) -> tuple[Offer, ...]:
    actors = (*game.vehicles.values(), *game.characters.values())
    harmed = tuple([actor.name for actor in actors if is_harmed(actor)])
    return (*_always(ruleset), _recover_tool(ruleset, harmed)) if harmed else _always(ruleset)


@cache
def _always(ruleset: Ruleset) -> tuple[Offer, ...]:
    return (
        Offer(
            "load-scenario",
            "Load the next scenario",
            None,
            partial(load_scenario, ruleset),
            fields=LOAD_FIELDS,
        ),
        Offer(
            "new-session",
            "Begin a new session",
            None,
            partial(new_session, ruleset),
            edits=RECOVERY,
        ),
        Offer(
            "pass-time",
            "Let time pass",
            None,
            partial(pass_time, ruleset),
            fields=(choice("time", "How long", _SPANS, "hour"),),
            edits=RECOVERY,
        ),
    )


@lru_cache(maxsize=1024)
def _recover_tool(ruleset: Ruleset, harmed: tuple[str, ...]) -> Offer:
    fields = (
        choice("target", "Who", {WHOLE_PARTY: "The whole party"} | {name: name for name in harmed}),
        number("wounds", "Wounds to mend (0 for all)", 0, 0, ruleset.most_wounds),
    )
    label = "Heal or repair with no roll"
    return Offer("recover", label, None, partial(recover, ruleset), fields=fields, edits=RECOVERY)
