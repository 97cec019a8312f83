"""The free move of a turn in a fight: closing in, running, taking cover, giving up (SW-36)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.steps import Context, Offer, Rule

from .. import stats
from ..abilities import rule
from ..actions.melee import has_move, parting_cost, sparing, withdraw_offer
from ..actions.turn import MOVE, RUN, Turn
from ..attacks.arms import arms, can_hit
from ..attacks.reactions import close_with, withdraw
from ..bands import BANDS, EXTREME
from ..conditions import can_act
from ..engagement import engaged_with
from ..harm.dying import bleeding
from ..parties import able, are_foes, running
from ..turns import use
from .places import foes_of, forward, gap, get_out, nearest, place

SURRENDERED: Final = "surrendered"
_FAST_PACE: Final = 12  # covers a band without running
_ENGAGE: Final = advanced(flag("engage", "Engage a foe on reaching them", default=True))
_MAY_RUN: Final = advanced(flag("run", "Run, if that covers more: -2 this turn", default=True))


def _walk(game: Game, name: str) -> int:
    """Return the bands that somebody covers without running."""
    return int(stats.pace(game, name) >= _FAST_PACE)


def _can_run(turn: Turn) -> bool:
    """Return whether somebody can run. After an action they can only if it took the penalty."""
    game, name = turn.game, turn.name
    if not stats.pace(game, name) or rule(game, name, "cannot-run"):
        return False
    return not turn.taken or RUN in turn.used


def _reach(turn: Turn) -> int:
    """Return the most bands that somebody can cover with this turn's move."""
    return _walk(turn.game, turn.name) + _can_run(turn)


def offers(turn: Turn) -> Iterator[Offer]:
    if has_move(turn):
        yield from _close_in_offer(turn)
        yield from withdraw_offer(turn)
        yield from _fall_back_offer(turn)
        yield from _cover_offer(turn)
    yield Offer("surrender", "Surrender", turn.name, partial(_surrender, turn.name), cite="SW-38")


def _destinations(turn: Turn) -> dict[str, str]:
    """Return those whom a move can go to or toward, each with a label, the nearest foe first."""
    game, name, reach = turn.game, turn.name, _reach(turn)
    people = [other for party in running(game) for other in able(game, party)] + bleeding(game)
    gaps = {other: gap(game, name, other) for other in people}
    foes = set(foes_of(game, name)).difference(engaged_with(game, name))
    found = [n for n, bands in gaps.items() if (reach if bands else n in foes)]
    found.sort(key=lambda other: (other not in foes, gaps[other]))
    return {other: f"{other} ({BANDS[min(gaps[other], EXTREME)]})" for other in found}


def _run_fields(turn: Turn) -> tuple[Field, ...]:
    """Return the choice of whether to run, for somebody who gets somewhere without it."""
    return (_MAY_RUN,) if _reach(turn) > 1 else ()


def _close_in_offer(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if not (targets := _destinations(turn)):
        return
    first = next(iter(targets))
    bands = gap(game, name, first)
    verb = "Run in" if bands > _walk(game, name) else "Close in" if bands else "Engage"

    def says(values: Values) -> str:
        way, most = gap(game, name, values["target"]), _covered(turn, values)
        goes = "runs" if min(way, most) > _walk(game, name) else "moves"
        return f"{name} {goes} {'toward' if way > most else 'to'} {values['target']}"

    offer = turn.offer(
        MOVE,
        verb + parting_cost(game, name),
        "SW-36",
        partial(_close_in, turn),
        *(choice("target", "To", targets), _ENGAGE, *_run_fields(turn), *sparing(game, name)),
        says=says,
    )
    yield replace(offer, usual=turn.has_action and can_act(game, name) and not _can_attack(turn))


def _can_attack(turn: Turn) -> bool:
    """Return whether somebody has a foe in reach of a weapon, from where they stand."""
    game, name = turn.game, turn.name
    foes = [foe for foe in turn.foes if foe in game.characters][:1]
    own = arms(game, name).values()
    return any(can_hit(game, name, arm, foe, turn.within_reach[foe]) for foe in foes for arm in own)


def _covered(turn: Turn, values: Values) -> int:
    return _reach(turn) if values.get("run", True) else _walk(turn.game, turn.name)


def _go(context: Context, name: str, bands: int, values: Values) -> Rule[bool]:
    """Leave any melee and move along the line. Return whether they got there."""
    if abs(bands) > _walk(context.game, name):
        yield from use(context, name, RUN)
    if not (yield from withdraw(context, name, values.get("spared", ""))):
        return False
    if bands:
        yield from get_out(context, name)
        yield from happen.move(context.game, name, place(context.game, name) + bands)
    return True


def _close_in(turn: Turn, context: Context, name: str, values: Values) -> Rule[None]:
    target, most = values["target"], _covered(turn, values)
    bands = max(-most, min(most, place(turn.game, target) - place(turn.game, name)))
    if not (yield from _go(context, name, bands, values)):
        return
    if context.game.rides.get(name) != context.game.rides.get(target):
        yield from get_out(context, name)
    if values["engage"]:
        yield from close_with(context, name, target)


def _fall_back_offer(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if not (reach := _reach(turn)):
        return
    verb = "Run away" if reach > _walk(game, name) else "Fall back"

    def says(values: Values) -> str:
        return (
            f"{name} {'runs away' if _covered(turn, values) > _walk(game, name) else 'falls back'}"
        )

    yield turn.offer(
        MOVE,
        verb + parting_cost(game, name),
        "SW-36",
        partial(_fall_back, turn),
        *(*_run_fields(turn), *sparing(game, name)),
        says=says,
        key="away",
    )


def _fall_back(turn: Turn, context: Context, name: str, values: Values) -> Rule[None]:
    game = turn.game
    foe = nearest(game, name, foes_of(game, name)) or name
    ahead = place(game, name) - place(game, foe) or forward(game, name)
    yield from _go(context, name, _covered(turn, values) * (1 if ahead > 0 else -1), values)


def _cover_offer(turn: Turn) -> Iterator[Offer]:
    """Offer to climb into a vehicle that stands here, or out of one."""
    game, name = turn.game, turn.name
    here = [p for p, inches in turn.distances.items() if p in game.vehicles and not inches]
    if name in game.rides:
        says = f"{name} gets out of {turn.party}"
        yield turn.offer(MOVE, "Get out", "SW-35", _get_out, says=says, key="afoot")
    elif free := [v for v in here if not any(are_foes(game, name, n) for n in able(game, v))]:
        yield turn.offer(
            MOVE,
            f"Get aboard{parting_cost(game, name)}",
            "SW-35",
            _get_aboard,
            *(choice("target", "Which", free), *sparing(game, name)),
            says=lambda values: f"{name} gets aboard {values['target']}",
            key="aboard",
        )


def _get_out(context: Context, name: str, values: Values) -> Rule[None]:
    return get_out(context, name)


def _get_aboard(context: Context, name: str, values: Values) -> Rule[None]:
    if (yield from _go(context, name, 0, values)):
        drives = context.game.vehicle(values["target"]).driver is None
        yield from happen.seat(context.game, name, values["target"], drives=drives)


def _surrender(name: str, context: Context, values: Values) -> Rule[None]:
    yield from get_out(context, name)
    yield from happen.fate(context.game, name, SURRENDERED)
