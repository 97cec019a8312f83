"""The tool that puts a party out of the scene or brings it back, for a ruleset to offer."""

from collections.abc import Callable, Iterable

from getaway_events.action import Values
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, titled
from getaway_rules.steps import Context, Offer, Rule


def fate_tool(
    parties: Iterable[str], fates: Iterable[str], bring_back: Callable[[Context, str], Rule[None]]
) -> Offer:
    """Return `set-fate`. An empty fate runs `bring_back`, the ruleset's rule for a return."""

    def set_fate(context: Context, values: Values) -> Rule[None]:
        if not values["fate"]:
            return bring_back(context, values["target"])
        return happen.fate(context.game, values["target"], values["fate"], RULING)

    fields = (
        choice("target", "Who", parties),
        choice("fate", "Fate", titled(fates) | {"": "Back in the scene"}),
    )
    return Offer("set-fate", "Put a party out, or back in", None, set_fate, fields=fields)
