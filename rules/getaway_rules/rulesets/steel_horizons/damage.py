"""Damage rolls, and what they do to people (SH-11, SH-12)."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from getaway_events.cast import CharacterWounded
from getaway_events.dice import Modifier, Roll
from getaway_projections.game import INCAPACITATED, Game
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.steps import Offer, Rule, Table
from getaway_rules.systems.savage_worlds.dice import acing
from getaway_rules.systems.savage_worlds.odds import RAISE
from getaway_rules.systems.savage_worlds.sheets import armor, is_wild_card, toughness

from . import bennies, checks, conditions
from .checks import Plan, total, trait_check
from .conditions import SHAKEN
from .rolls import attempt, show_roll

WOUNDS_BORNE: Final = 3  # by a Wild Card or a vehicle
_WOUND_CAP: Final = 4


class Blow(Struct, frozen=True, kw_only=True):
    """Damage that is about to be rolled."""

    what: str
    sides: tuple[int, ...]
    target: str | None  # None is an obstacle
    dealer: str | None = None  # the GM rolls for a fall, and for what has nobody in control
    vehicle: str | None = None  # whose numbers show in the dice
    bonus: int = 0
    ap: int = 0


def protection(game: Game, name: str, ap: int) -> int:
    return toughness(game, name) - min(ap, armor(game, name))


def harm(over: int) -> str:
    """What comes of so much damage over Toughness, in words that give no number away."""
    if over < RAISE:
        return "no harm" if over < 0 else "a hit short of a Wound"
    return count(over // RAISE, "Wound")


def roll_damage(table: Table, blow: Blow) -> Rule[int]:
    """The dice ace, and the dealer can reroll for a Benny. The best total stands."""
    dealer, target, best = blow.dealer, blow.target, None
    modifiers = [Modifier("bonus", blow.bonus)]
    modifiers += [checks.joker(table.game, dealer)] if dealer else []
    shown = tuple(filter(None, (dealer, blow.vehicle)))
    while True:
        dice = yield from acing(dealer, "damage", blow.sides, blow.what)
        roll = Roll(
            what=blow.what,
            dice=dice,
            modifiers=tuple(modifier for modifier in modifiers if modifier.value),
            total=sum(face for die in dice for face in die.faces) + total(modifiers),
            target=protection(table.game, target, blow.ap) if target else None,
            reroll=best is not None,
        )
        yield from show_roll(
            table.game, dealer or blow.vehicle, "damage", roll, shown, (target,) if target else ()
        )
        best = roll.total if best is None else max(best, roll.total)
        if not (yield from bennies.reroll(table, _reroll_offers(dealer, best, roll.target))):
            return best


def _reroll_offers(dealer: str | None, best: int, needed: int | None) -> tuple[Offer, Offer]:
    keep = f"Keep {best}" if needed is None else f"Keep {best}: {harm(best - needed)}"
    return (
        Offer("reroll", "Reroll the damage for a Benny", dealer, cite="SH-3"),
        Offer("keep", keep, dealer, passes=True, usual=True),
    )


def hurt_person(table: Table, name: str, damage: int, ap: int = 0) -> Rule[None]:
    game = table.game
    if not game.has(name) or game.hidden(name) or conditions.has(game, name, INCAPACITATED):
        return
    if (over := damage - protection(game, name, ap)) < 0:
        yield happen.narrate(game, f"{name} is unharmed", name)
        return
    wounds = min(over // RAISE, _WOUND_CAP) or int(conditions.has(game, name, SHAKEN))
    if wounds:
        wounds -= yield from _soak(table, name, wounds)
        if wounds <= 0:
            yield happen.narrate(table.game, f"{name} soaks it all", name)
            yield from conditions.lose(table, name, SHAKEN)
            return
        yield from set_wounds(table, name, table.game.character(name).wounds + wounds)
    if not conditions.has(table.game, name, INCAPACITATED):
        yield from conditions.gain(table, name, SHAKEN)


def _soak(table: Table, name: str, wounds: int) -> Rule[int]:
    """Gives the Wounds that it cancels."""
    game, stake = table.game, count(wounds, "Wound")
    offers = (
        Offer(
            "soak",
            f"Soak {stake} for a Benny",
            name,
            usual=is_wild_card(game, name),
            cite="SH-12",
            preview=lambda knows, _: checks.preview(
                table.game, knows, Plan(trait_check(table.game, name, "vigor"))
            ),
        ),
        Offer("decline", f"Take {stake}", name, passes=True, usual=not is_wild_card(game, name)),
    )
    if not (yield from bennies.spent_on(table, offers, "to soak or take the hit", "a Soak roll")):
        return 0
    soaked = yield from attempt(table, Plan(trait_check(table.game, name, "vigor")), "Soak roll")
    return soaked.degrees


def set_wounds(table: Table, name: str, wounds: int, why: str = "") -> Rule[None]:
    game = table.game
    borne = WOUNDS_BORNE if is_wild_card(game, name) else 0
    wounds = min(wounds, WOUNDS_BORNE + 1)
    yield CharacterWounded(name, wounds, audience=game.seeing(name), why=why)
    yield from happen.condition(game, name, INCAPACITATED, on=wounds > borne)


def hurt_by_chance(
    table: Table, names: Sequence[str], sides: Sequence[int], what: str
) -> Rule[None]:
    """A fall or a crash: each of them takes a roll of their own."""
    for name in names:
        if table.game.has(name) and not table.game.hidden(name):
            blow = Blow(what=f"{what} for {name}", sides=tuple(sides), target=name)
            yield from hurt_person(table, name, (yield from roll_damage(table, blow)))
