"""Stabilizing an ally who is Bleeding Out (SW-31)."""

from collections.abc import Iterator

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_rules.fields import choice
from getaway_rules.steps import Context, Offer, Rule

from .. import conditions
from ..checks import Plan
from ..conditions import BLEEDING
from ..engagement import can_touch
from ..harm.dying import bleeding
from ..parties import are_foes
from ..rolls import attempt
from .feats import UNSTABLE, feat_check
from .turn import Turn


def offers(turn: Turn) -> Iterator[Offer]:
    """Offer to stabilize anybody at hand, allies first. A foe may be wanted alive."""
    game, name = turn.game, turn.name
    if not (patients := [other for other in bleeding(game) if can_touch(game, name, other)]):
        return
    patients.sort(key=lambda other: are_foes(game, name, other))
    offer = turn.roll(
        "stabilize",
        "Stop the bleeding",
        "SW-31",
        lambda game, name, values: Plan(feat_check(game, name, "healing", values)),
        _stabilize,
        *(choice("target", "Whose", patients), UNSTABLE),
        says=lambda values: f"{name} tries to stop {values['target']}'s bleeding",
    )
    yield replace(offer, usual=not are_foes(game, name, patients[0]), weighed=())


def _stabilize(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    if (yield from attempt(context, plan, "first aid")).success:
        yield from conditions.lose(context, values["target"], BLEEDING)
