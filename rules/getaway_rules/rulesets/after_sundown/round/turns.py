"""Initiative and the order of turns (AS-6), with waiting and extra passes (AS-7)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.event import EVERYONE
from getaway_events.scene import InitiativeSet, RoundBegan
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.lifetime import use_up
from getaway_rules.effects.matching import Situation, sources
from getaway_rules.fields import choice
from getaway_rules.marks import counted, wipe, worded
from getaway_rules.steps import Offer, Rule, Table, throw

from ..conditions import DISENGAGING, DODGING, has, lift, on_stage
from ..dice import EDGE, pool_roll
from ..effects import modifiers_of
from ..paces import HASTE, PACE
from ..pools import BOXES_BEFORE, size
from ..sheets import sheet, trait
from . import budget
from .fray import APART, fighters, score
from .movement import TOWARD, yet_to_declare
from .reactions import OUTPACED

MOST_TURNS: Final = 4
TAKEN: Final = "turns-taken"  # a mark, for this round
_BOUGHT: Final = "passes-bought"
_AFTER: Final = "waits-for"
_OF_ONE_ROUND: Final = (TAKEN, _BOUGHT, _AFTER, BOXES_BEFORE, PACE, HASTE, TOWARD, OUTPACED)


def set_score(name: str, hits: int, why: str = "") -> InitiativeSet:
    return InitiativeSet(name, rank=hits, score=hits, audience=EVERYONE, why=why)


def roll_initiative(table: Table, names: list[str]) -> Rule[None]:
    """It is no action, so wounds take nothing from it, and Edge cannot reroll it."""
    for name in names:
        with suppress(GoneError):
            game = table.game
            parts = tuple(Modifier(t, trait(game, name, t)) for t in ("intuition", "agility"))
            if game.hidden(name) or name in game.initiative.slots:
                continue
            effects = sources(game, Situation(name=name, rolls=frozenset(["initiative"])))
            yield from use_up(table, effects)
            parts += modifiers_of(effects)
            faces = yield from throw(name, "initiative", [6] * size(parts), "for initiative")
            rolled = pool_roll("for initiative", faces, parts)
            yield happen.rolled(table.game, name, "initiative", rolled)
            yield set_score(name, rolled.total)
            if table.game.mark(name, TAKEN):  # back on stage, after having had a turn
                yield happen.turn(name, "done")


def advance(table: Table) -> Rule[bool]:
    """One step within the round. Gives True when the round is over."""
    game = table.game
    order, able = game.initiative, fighters(game)
    if not order.round:
        return True
    if unrolled := [name for name in able if name not in order.slots]:
        yield from roll_initiative(table, unrolled)
    elif out := [n for n, slot in order.slots.items() if slot.status != "done" and n not in able]:
        for name in out:
            yield from _end_turn(name, table, {})
    elif order.having("acting") or yet_to_declare(game):
        pass
    elif ready := [name for name in order.having("holding") if not _still_waits(game, name)]:
        yield happen.turn(ready[0], "acting")
    elif waiting := order.having("waiting"):
        for name in (name for name in waiting if score(game, name) == score(game, waiting[0])):
            yield from _begin_turn(table, name)
    elif again := [name for name in able if counted(game, name, TAKEN) < _turns(game, name)]:
        for name in again:
            yield happen.turn(name, "waiting")
    else:
        return True
    return False


def _still_waits(game: Game, name: str) -> bool:
    return worded(game, name, _AFTER) in game.initiative.having("waiting")


def _turns(game: Game, name: str) -> int:
    return min(MOST_TURNS, 1 + sheet(game, name).extra_passes + counted(game, name, _BOUGHT))


def end_round(table: Table) -> Rule[None]:
    for name in on_stage(table.game):
        if has(table.game, name, DISENGAGING):
            yield from happen.mark(table.game, name, APART, True)
            yield from lift(table, name, [DISENGAGING], "now out of reach")
        yield from budget.renew(table, name)
    yield from wipe(table, _OF_ONE_ROUND)


def next_round(table: Table) -> Rule[None]:
    yield from end_round(table)
    yield RoundBegan(table.game.initiative.round + 1, audience=EVERYONE)


def _begin_turn(table: Table, name: str) -> Rule[None]:
    if taken := counted(table.game, name, TAKEN):
        yield happen.narrate(table.game, f"{name} has another pass", name)
        yield from budget.renew(table, name)
    else:
        yield from lift(table, name, [DODGING])
    yield from happen.mark(table.game, name, TAKEN, taken + 1)
    yield happen.turn(name, "acting")


def turn_offers(game: Game, name: str) -> Iterator[Offer]:
    left, mine = budget.left(game, name), score(game, name)
    lower = [other for other in game.initiative.having("waiting") if score(game, other) < mine]
    if lower and left > 0 and game.mark(name, BOXES_BEFORE) is None:
        yield Offer(
            "wait",
            "Wait for somebody slower",
            name,
            partial(_wait, name),
            fields=(choice("after", "Act after", lower, lower[-1]),),
            cite="AS-6",
            says=lambda values: f"{name} waits until after {values['after']}",
        )
    if game.in_play(name) and game.character(name).points and _turns(game, name) < MOST_TURNS:
        label, rule = "Spend Edge on another pass", partial(_buy_pass, name)
        yield Offer("extra-pass", label, name, rule, cite="AS-4", secret=not game.is_open(name))
    rule = partial(_end_turn, name)
    yield Offer("end-turn", "End the turn", name, rule, passes=True, usual=left <= 0, cite="AS-7")


def _wait(name: str, table: Table, values: Values) -> Rule[None]:
    yield from happen.mark(table.game, name, _AFTER, values["after"])
    yield happen.turn(name, "holding")


def _buy_pass(name: str, table: Table, values: Values) -> Rule[None]:
    yield happen.gain_points(table.game, name, EDGE, -1, "another pass")
    yield from happen.mark(table.game, name, _BOUGHT, counted(table.game, name, _BOUGHT) + 1)


def _end_turn(name: str, table: Table, values: Values) -> Rule[None]:
    yield from happen.mark(table.game, name, BOXES_BEFORE, None)
    yield happen.turn(name, "done")
