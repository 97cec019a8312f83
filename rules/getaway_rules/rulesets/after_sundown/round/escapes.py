"""Dodging (AS-18), Untangling (AS-20), and getting back up."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.marks import counted, worded
from getaway_rules.steps import Context, Offer, Rule

from ..abilities import best, rule
from ..choices import with_test
from ..conditions import (
    DODGING,
    FALLEN,
    HANDCUFFED,
    HELD,
    NETTED,
    PARALYZED,
    SILENCED,
    has,
    lift,
    unhidden,
)
from ..dice import passes, roll, verdict
from ..paces import SPRINT, pace_of, pace_penalty
from ..pools import Test
from ..spans import DAY, HOUR, MINUTE, ROUND, spell_span
from ..teamwork import lend_dice
from . import budget
from .fray import can_act, friends, takes_part
from .plans import DODGE_HITS

STUCK_UNTIL: Final = "stuck-until"  # a mark: the round of the next try
_TRIES: Final = "failed-tries"
_HOLDER: Final = "held-by"
_GRIP: Final = "grip"
# The name and threshold of each tangle. A hold that the GM set by hand has a net's threshold.
_TANGLES: Final = {HELD: ("the grip", 2), NETTED: ("a net", 2), HANDCUFFED: ("handcuffs", 3)}
_WAITS: Final = (MINUTE, 5 * MINUTE, 20 * MINUTE, HOUR, 5 * HOUR, DAY)
_DODGING: Final = ("combat", "athletics")
_WRIGGLING: Final = ("agility", "strength")


def escape_offers(game: Game, name: str) -> Iterator[Offer]:
    free = not has(game, name, HELD, NETTED, PARALYZED)
    if free and has(game, name, FALLEN):
        stand = partial(_stand_up, name)
        yield Offer("stand-up", "Stand up", name, stand, cite="AS-22", says=f"{name} gets up")
    if budget.left(game, name) < budget.COMPLEX:
        return
    if free:
        test, says = dodge_test(game, name), f"{name} ducks and weaves"
        offer = Offer("dodge", "Dodge", name, partial(_dodge, test), cite="AS-18", says=says)
        yield with_test(game, test, offer, skills=_DODGING)
    if has(game, name, *_TANGLES) and game.initiative.round >= counted(game, name, STUCK_UNTIL):
        yield _untangle_offer(game, name)
    if free and (trapped := [n for n in friends(game, name) if has(game, n, *_TANGLES)]):
        yield _help_offer(game, name, trapped)


def _stand_up(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.SIMPLE)
    yield from lift(context, name, [FALLEN])


def dodge_test(game: Game, name: str) -> Test:
    sprint = (pace_penalty(game, name),) if pace_of(game, name) == SPRINT else ()
    return Test(name, "dodge", ("agility", best(game, name, *_DODGING)), sprint)


def _dodge(test: Test, context: Context, values: Values) -> Rule[None]:
    name = test.name
    yield from budget.spend(context, name, budget.COMPLEX)
    hits = yield from roll(context, test.chosen(values))
    yield from happen.mark(context.game, name, DODGE_HITS, hits)
    yield verdict(context.game, test, "harder to hit" if hits > 1 else "of no use", hits > 1)
    yield from happen.condition(context.game, name, DODGING, on=hits > 1)


def hold(context: Context, victim: str, holder: str, hits: int) -> Rule[None]:
    yield from happen.mark(context.game, victim, _HOLDER, holder)
    yield from happen.mark(context.game, victim, _GRIP, hits)
    yield from happen.condition(context.game, victim, HELD, on=True)


def loosen(context: Context) -> Rule[None]:
    """End each hold whose holder is down or gone, and clear the marks of ended tangles."""
    for name in unhidden(context.game):
        game = context.game
        holder = worded(game, name, _HOLDER)
        if holder and not (takes_part(game, holder) and can_act(game, holder)):
            yield from lift(context, name, [HELD], "let go")
        if holder and not has(context.game, name, HELD):
            yield from lift(context, name, [SILENCED])
        stale = () if has(context.game, name, HELD) else (_HOLDER, _GRIP)
        for key in stale if has(context.game, name, *_TANGLES) else (*stale, _TRIES, STUCK_UNTIL):
            yield from happen.mark(context.game, name, key, None)


def _wriggle(game: Game, name: str, what: str) -> Test:
    return Test(name, what, (best(game, name, *_WRIGGLING), "larceny"), (pace_penalty(game, name),))


def _untangle_offer(game: Game, name: str) -> Offer:
    tangle = next(tangle for tangle in _TANGLES if has(game, name, tangle))
    title, threshold = _TANGLES[tangle]
    holder = worded(game, name, _HOLDER)
    threshold = counted(game, name, _GRIP, threshold)
    says = f"{name} struggles to get out of {title}"
    offer = Offer("untangle", f"Get out of {title}", name, cite="AS-20", says=says)
    if tangle == HANDCUFFED and rule(game, name, "slips-handcuffs"):
        return replace(offer, rule=partial(_slip, name))
    test = replace(
        _wriggle(game, name, "struggle"),
        threshold=threshold,
        reasons=(Modifier(title, threshold),),
        secrets_of=(holder,) if holder else (),
    )
    return with_test(game, test, replace(offer, rule=partial(_untangle, test, tangle)), _WRIGGLING)


def _slip(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.COMPLEX)
    yield from lift(context, name, [HANDCUFFED])


def _untangle(test: Test, tangle: str, context: Context, values: Values) -> Rule[None]:
    name = test.name
    yield from budget.spend(context, name, budget.COMPLEX)
    if (yield from passes(context, test.chosen(values))):
        yield from happen.mark(context.game, name, _TRIES, None)
        return (yield from lift(context, name, [tangle]))
    tries = counted(context.game, name, _TRIES)
    is_last = tangle == HELD and tries > 0  # a hold allows only two tries (AS-63)
    wait = _WAITS[-1 if is_last else min(tries, len(_WAITS) - 1)]
    yield from happen.mark(context.game, name, _TRIES, tries + 1)
    yield from happen.mark(
        context.game, name, STUCK_UNTIL, context.game.initiative.round + wait // ROUND
    )
    text = f"{name} is stuck until somebody helps" + f", or for {spell_span(wait)}" * (not is_last)
    yield happen.narrate(context.game, text, name)


def _help_offer(game: Game, name: str, trapped: list[str]) -> Offer:
    test = _wriggle(game, name, "help")
    offer = Offer(
        "assist",
        "Help somebody get free",
        name,
        partial(_help, test),
        fields=(choice("target", "Whom", trapped),),
        cite="AS-20",
        says=lambda values: f"{name} helps {values['target']} to get free",
    )
    return with_test(game, test, offer, _WRIGGLING)


def _help(test: Test, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, test.name, budget.COMPLEX)
    yield from happen.mark(context.game, values["target"], STUCK_UNTIL, None)
    yield from lend_dice(context, test.chosen(values), values["target"])
