"""The offers to attack, Sweep, Aim and reload (SH-11, SW-12, SW-19)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.marks import counted
from getaway_rules.steps import Context, Offer, Rule

from ..abilities import rule
from ..actions.turn import LIMITED, Turn, is_moving
from ..checks import Plan, at_word
from ..engagement import engaged_with, melee_of
from ..parties import are_foes, driver, drives, is_machine
from ..setting import is_fight
from ..turns import use
from .arms import AIM, Arm, arms, can_hit, is_aim
from .blasts import is_shut_in
from .options import WITH_ODDS, Attack, is_wild, option_fields, read_attack
from .outcomes import make_attack
from .plans import plan_attack

# The rule that gives a free second attack of each kind, by whether the weapon is ranged.
_SECOND_HAND: Final = {False: "second-melee-attack", True: "second-ranged-attack"}
_WILD_SWEEP: Final = advanced(flag("wild_attack", "Wild Attack: +2, but Vulnerable"))

_Reader = Callable[[Values], Attack]


def action_offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    targets = _targets(turn)
    if offer := _attack_offer(turn, "attack", "Attack", arms(game, name), targets):
        yield replace(offer, usual=is_fight(game) or driver(game, turn.party) not in (name, None))
    yield from _sweep_offer(turn)
    yield from _aim_offer(turn, targets)
    yield from _reload_offer(turn, usual=offer is None)


def second_hand_offer(turn: Turn) -> Iterator[Offer]:
    """Offer the free attack of Two-Fisted or Two-Gun Kid, once the other hand has attacked."""
    game, name = turn.game, turn.name
    if "off-hand-attack" in turn.done or not set(turn.used) & set(_SECOND_HAND.values()):
        return
    usable = {
        key: arm
        for key, arm in arms(game, name).items()
        if arm.is_one_handed and rule(game, name, _SECOND_HAND[arm.weapon.is_ranged])
    }
    label = "Attack with the other hand"
    if offer := _attack_offer(turn, "off-hand-attack", label, usable, _targets(turn)):
        yield replace(offer, usual=True)


def _targets(turn: Turn) -> list[str]:
    """Return the foes whom a weapon of any reach could attack, nearest first.

    Opponents in melee come before all others, and in a fight people come before vehicles.
    """
    game, name = turn.game, turn.name
    targets = [
        target
        for target in turn.foes
        if (target in game.characters and not is_shut_in(game, target, name))
        or (target in game.vehicles and target != turn.party and is_machine(game, target))
    ]
    if is_fight(game):
        targets.sort(key=lambda target: target in game.vehicles)
    return list(dict.fromkeys((*engaged_with(game, name), *targets)))


def _attack_offer(
    turn: Turn, action: str, label: str, found: dict[str, Arm], foes: list[str]
) -> Offer | None:
    game, name, distances = turn.game, turn.name, turn.within_reach

    def reaches(arm: Arm, target: str) -> bool:
        return can_hit(game, name, arm, target, distances[target])

    targets = [foe for foe in foes if any(reaches(arm, foe) for arm in found.values())]
    usable = {key: arm for key, arm in found.items() if any(reaches(arm, foe) for foe in targets)}
    if not targets:
        return None
    is_second = action == "off-hand-attack"
    options = option_fields(game, name, [*usable.values()], targets)
    fields = [field for field in options if not (is_second and field.name == "off_hand")]

    def read(values: Values) -> Attack:
        return read_attack(game, name, values | {"off_hand": True} if is_second else values, usable)

    def says(values: Values) -> str:
        return f"{name} attacks {' and '.join(dict.fromkeys(read(values).targets))}"

    offer = turn.roll(
        action,
        label,
        "SH-11",
        lambda game, _, values: plan_attack(game, read(values)),
        partial(_attack, read),
        *(choice("target", "Target", targets), choice("weapon", "Weapon", list(usable)), *fields),
        says=says,
    )
    return replace(offer, weighed=WITH_ODDS)


def _attack(read: _Reader, context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    attack = read(values)
    if attack.caveats:  # the attack is not quite the one that was chosen
        chosen = arms(context.game, name)[values["weapon"]]
        text = "; ".join(attack.caveats)
        yield happen.confide(context.game, text, name, attack.arm.owner, chosen.owner)
    second = _SECOND_HAND[attack.arm.weapon.is_ranged]
    if rule(context.game, name, second) and attack.arm.is_one_handed:
        yield from use(context, name, second)
    yield from make_attack(context, attack, plan)
    yield from lifetime.remove(context.game, name, is_aim)


def _sweep_offer(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if LIMITED in turn.used or not rule(game, name, "sweep"):
        return
    foes = [other for other in melee_of(game, name) if are_foes(game, name, other)]
    friends = [other for other in melee_of(game, name) if other not in foes]
    targets = (*foes, *(() if rule(game, name, "sweep-spares-friends") else friends))
    melee = {key: arm for key, arm in arms(game, name).items() if not arm.weapon.is_ranged}

    def read(values: Values) -> Attack:
        arm, wild = melee[values["weapon"]], is_wild(game, name, values)
        return Attack(name=name, arm=arm, targets=targets, wild=wild, sweep=True, uses=(LIMITED,))

    if foes and melee:
        yield turn.roll(
            "sweep",
            f"Sweep: {', '.join(targets)}",
            "Sweep",
            lambda game, _, values: plan_attack(game, read(values)),
            partial(_attack, read),
            *(choice("weapon", "Weapon", list(melee)), _WILD_SWEEP),
            says=f"{name} Sweeps at {' and '.join(targets)}",
        )


def _aim_offer(turn: Turn, foes: list[str]) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if turn.done or drives(game, name) or is_moving(game, name):
        return
    distances = turn.within_reach
    ranged = [arm for arm in arms(game, name).values() if arm.weapon.is_ranged]
    reach = max((arm.reach(aimed=True) for arm in ranged), default=-1)
    if targets := [foe for foe in foes if distances[foe] <= reach]:
        yield turn.offer(
            "aim",
            "Aim",
            "SW-12",
            _aim,
            choice("target", "At", targets),
            says=lambda values: f"{name} takes aim at {values['target']}",
            whole_turn=True,
        )


def _aim(context: Context, name: str, values: Values) -> Rule[None]:
    target = values["target"]
    yield from lifetime.remove(context.game, name, is_aim)
    aimed = Effect(
        name=AIM,
        kind="ignore",
        amount=4,
        otherwise=2,
        rolls=("ranged",),
        when=(at_word(target), "not-past-long"),
        of=("range", "cover", "called-shot", "scale"),
        ends="turn-end",
        through=context.game.initiative.round + 1,
        text=f"+2 on next turn's first shot at {target}, or up to 4 less in penalties",
    )
    yield lifetime.give(context.game, name, aimed)


def _reload_offer(turn: Turn, *, usual: bool) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    counting = {key: arm for key, arm in arms(game, name).items() if arm.weapon.shots}
    used = [key for key, arm in counting.items() if arm.shots_left(game) != arm.weapon.shots]
    if used:
        used.sort(key=lambda key: counting[key].shots_left(game))
        offer = turn.offer(
            "reload",
            "Reload",
            "SW-19",
            _reload,
            choice("weapon", "Weapon", used),
            says=f"{name} reloads",
        )
        yield replace(offer, usual=usual and not counting[used[0]].shots_left(game))


def _reload(context: Context, name: str, values: Values) -> Rule[None]:
    game: Game = context.game
    arm = arms(game, name)[values["weapon"]]
    key, weapon = f"reloading:{arm.weapon.name}", arm.weapon
    spent = counted(game, arm.owner, key) + 1
    yield from happen.mark(game, arm.owner, key, spent if spent < weapon.reload else None)
    if spent < weapon.reload:
        text = f"That is {spent} of the {weapon.reload} actions that {weapon.name} takes"
        yield happen.confide(game, text, name, arm.owner)
    else:
        yield from arm.set_shots(context, weapon.shots or 0)
