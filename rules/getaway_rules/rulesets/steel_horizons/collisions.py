"""Force and Ram (SH-26, SH-27, SH-29)."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Ask, Context, Offer, Rule, ask
from getaway_rules.systems.savage_worlds import conditions
from getaway_rules.systems.savage_worlds.actions.turn import Turn
from getaway_rules.systems.savage_worlds.bands import EXTREME
from getaway_rules.systems.savage_worlds.chases.boarding import dismount
from getaway_rules.systems.savage_worlds.chases.maneuvers import plan_clash
from getaway_rules.systems.savage_worlds.checks import Plan, maneuvering, resistance
from getaway_rules.systems.savage_worlds.harm.damage import Blow, roll_damage
from getaway_rules.systems.savage_worlds.harm.hits import strike, trade_blows
from getaway_rules.systems.savage_worlds.harm.wounds import hurt_by_chance
from getaway_rules.systems.savage_worlds.parties import able, driver, is_machine, is_race, kind
from getaway_rules.systems.savage_worlds.rolls import attempt, contest
from getaway_rules.systems.savage_worlds.sheets import BUILDS, machine
from getaway_rules.systems.savage_worlds.stats import has_heavy_armor, speed, toughness

from . import ranges
from .complications import force_complication
from .driving import STOPPED

RAM_DICE: Final = {"small": 1, "normal": 2, "large": 3, "huge": 4}
_EFFECT: Final = choice(
    "effect", "Without a raise", {"complication": "A Complication", "move": "Move it one band"}
)


def collision_offers(turn: Turn) -> Iterator[Offer]:
    game, name, party = turn.game, turn.name, turn.party
    close = [other for other in turn.rivals if not turn.distances[other]]
    if close:
        yield turn.roll(
            "force",
            "Force",
            "SH-26",
            plan_clash,
            _force,
            choice("target", "Whom", close),
            _EFFECT,
            says=lambda values: f"{name} tries to force {values['target']} off course",
        )
    if not is_machine(game, party):
        return
    if targets := [other for other in close if kind(game, other) != "mount"]:
        ram = turn.roll(
            "ram",
            "Ram",
            "SH-27",
            plan_clash,
            _ram,
            choice("target", "Whom", targets),
            says=lambda values: f"{name} tries to ram {values['target']}",
        )
        yield replace(ram, usual=ranges.has_caught_up(game, party))
    yield turn.roll(
        "ram-obstacle",
        "Ram an obstacle",
        "SH-27",
        lambda game, name, values: Plan(maneuvering(game, name)),
        _ram_obstacle,
        says=f"{name} aims {party} at an obstacle",
    )


def _force(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    target = values["target"]
    result = yield from contest(context, plan, "attempt to force")
    if result.won and (result.raises or values["effect"] == "move"):
        yield from ranges.move(context, target, _forced_place(context.game, target), "forced")
    if result.won and (result.raises or values["effect"] == "complication"):
        is_mount = kind(context.game, target) == "mount"
        yield from (_stop_or_throw if is_mount else force_complication)(context, target)


def _forced_place(game: Game, party: str) -> int:
    if is_race(game):
        return ranges.place(game, party) - ceil(ranges.goal(game) / EXTREME)
    return ranges.place(game, party) + (1 if game.actor(party).side == "quarry" else -1)


def _stop_or_throw(context: Context, mount: str) -> Rule[None]:
    riding = resistance(context.game, mount)
    if riding is None or (yield from attempt(context, Plan(riding), "roll to stay on")).success:
        yield from conditions.gain(context, mount, STOPPED)
        return
    riders = able(context.game, mount)
    for rider in riders:
        yield happen.narrate(context.game, f"{rider} is thrown, and goes on afoot", rider)
        yield from dismount(context, rider)
    yield from hurt_by_chance(context, riders, (4, 4), "the fall's damage")


def _ram_blow(game: Game, party: str, target: str | None, *, raised: bool = False) -> Blow:
    """Return the damage that one side of a ram deals to the other.

    With no `target` it hits an obstacle, which counts as slower and no less tough.
    """
    dealer = driver(game, party)
    blow = Blow(what="ram damage", sides=(6,), dealer=dealer, target=target, crew="shaken")
    blow = replace(blow, facts=frozenset(["ram"]), heavy=has_heavy_armor(game, party))
    if party in game.characters:
        return blow
    sheet = machine(game, party)
    size = sheet.ram or BUILDS[sheet.kind].ram
    extras = {
        "tougher": target is not None and toughness(game, party) > toughness(game, target),
        "faster": target is None or speed(game, party) > speed(game, target),
    }
    earned = tuple(reason for reason, applies in extras.items() if applies)
    sides = (6,) * RAM_DICE[size]
    return replace(blow, sides=sides, notes=(size,), raised=raised, compared=earned, vehicle=party)


def _ram(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party, target = context.game.party_of(name), values["target"]
    result = yield from contest(context, plan, "ram")
    if not result.won or not context.game.in_play(party):
        return
    blow = _ram_blow(context.game, party, target, raised=result.raises > 0)
    yield from trade_blows(context, blow, _ram_blow(context.game, target, party))


def _ram_obstacle(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    party = context.game.party_of(name)
    result = yield from attempt(context, plan, "ram")
    if not result.success or not context.game.in_play(party):
        return
    sizes = {size: f"{size.capitalize()}: {dice}d6" for size, dice in RAM_DICE.items()}
    fields = (choice("size", "Size", sizes, "normal"),)
    sizing = Offer("concede", "Size the obstacle", None, fields=fields, passes=True, usual=True)
    answer = yield from ask(Ask(None, "obstacle", "to size the obstacle", lambda _: [sizing]))
    size = answer.values["size"]
    yield from roll_damage(context, _ram_blow(context.game, party, None, raised=result.raises > 0))
    what, sides = f"the {size} obstacle's damage", (6,) * RAM_DICE[size]
    yield from strike(context, Blow(what=what, sides=sides, target=party, crew="shaken"))
