"""The offer to cast a power, and the casting from its roll to its cost (SW-42, SW-43)."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.steps import Context, Knows, Offer, Rule, all_knowing

from ..abilities import rule
from ..actions.turn import Turn
from ..attacks.resolution import pay_for
from ..checks import Plan
from ..odds import RAISE, TARGET
from ..rolls import attempt
from ..traits import title
from . import dispel, ongoing, points
from .castings import Cast, Casting, CastingForm
from .known import is_caster, is_gadget
from .plans import as_attack, is_aimed, plan_activation, plan_casting
from .results import take_effect


def cast_offer(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if not is_caster(game, name) or not (form := CastingForm(turn)).powers:
        return
    fields, read = tuple(form.fields()), form.read

    def says(values: Values) -> str:
        casting = read(values)
        what = casting.power.name if game.is_open(name) else "a power"
        others = casting.targets if casting.targets != (name,) else ()
        return f"{name} casts {what}" + f" on {' and '.join(others)}" * bool(others)

    def cast(context: Context, _: str, values: Values, plan: Plan) -> Rule[None]:
        totals = [_modifier(_shown(each, all_knowing, values)) for each in (offer, activation)]
        return _cast(context, read(values), plan, totals[0] - totals[1])

    def planned(planner: Callable[[Game, Casting], Plan]) -> Offer:
        return turn.roll(
            "cast",
            "Cast a power",
            "SW-42",
            lambda game, _, values: planner(game, read(values)),
            cast,
            *fields,
            says=says,
        )

    def preview(knows: Knows, values: Values) -> Preview:
        casting, shown = read(values), _shown(offer, knows, values)
        if casting.unpaid and shown.odds and (own := _shown(activation, knows, values).odds):
            critical = 1 - max(own.success, shown.odds.success)
            shown = replace(shown, odds=replace(shown.odds, critical_failure=critical))
        caveats = (*_notes(game, casting), *casting.caveats, shown.caveat)
        return replace(shown, caveat="; ".join(filter(None, caveats)))

    offer, activation = planned(plan_casting), planned(plan_activation)
    yield replace(offer, preview=preview)


def _shown(offer: Offer, knows: Knows, values: Values) -> Preview:
    return (offer.preview and offer.preview(knows, values)) or Preview(roll="")


def _modifier(preview: Preview) -> int:
    return sum(modifier.value for modifier in preview.modifiers)


def _notes(game: Game, casting: Casting) -> Iterator[str]:
    """Yield what a player must know beside the odds: the target, the cost and what follows."""
    form, left = casting.power.form, points.left(game, casting.name)
    on = f"on {' and '.join(casting.targets)}, " * bool(casting.targets)
    yield f"{on}for {casting.cost} of {count(left, 'Power Point')}"
    if casting.unpaid:
        yield "any failure is critical"
    if form.resist:
        yield f"before a {title(form.resist)} roll to resist"
    if form.rule == "dispel":
        yield "before the other caster's roll"
    if not casting.known.is_listed:
        yield "what it does is left to the table"


def _cast(context: Context, casting: Casting, plan: Plan, for_target: int) -> Rule[None]:
    """Roll and pay. `for_target` is the part of the roll's modifier that comes from its target."""
    game, name = context.game, casting.name
    if casting.caveats:
        yield happen.confide(game, "; ".join(casting.caveats), name)
    if is_aimed(casting):
        yield from pay_for(context, as_attack(game, casting))
    yield from lifetime.remove(
        context.game, name, lambda e: is_gadget(e) and e.of[0] == casting.known.printed
    )
    needed = TARGET + for_target
    risked = replace(plan, critical_below=needed) if casting.unpaid else plan
    result = yield from attempt(context, risked, "casting")
    if result.critical or not (result.success or result.total >= needed):
        yield from points.change(context, name, -1, "a failed casting")
        if result.critical:
            yield from ongoing.backlash(context, name)
        return
    channeled = result.total >= needed + RAISE and rule(context.game, name, "channeling")
    cost = max(0, casting.cost - bool(channeled))
    yield from points.change(context, name, -cost, channeled.name if channeled else "")
    cast = Cast(casting, plan.check, result)
    if not (yield from dispel.is_stopped(context, cast)):
        with suppress(GoneError):  # the GM can take the target away, and the points stay spent
            yield from take_effect(context, cast)
