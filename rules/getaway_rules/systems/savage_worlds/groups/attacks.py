"""A group's attack: one command in which each able member closes in if need be, and attacks."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Resolved
from getaway_events.event import GameEvent
from getaway_events.wire.offers import Field, Preview
from getaway_projections.folds import evolve
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.fields import advanced, choice
from getaway_rules.steps import Context, Knows, Offer, Rule

from .. import conditions, turns
from ..actions.turn import MOVE, OWN_MODIFIER, STAND, Turn
from ..attacks.arms import arms, can_hit
from ..attacks.blasts import is_shut_in
from ..attacks.options import CALLED_SHOT, THEIR_COVER, WILD_ATTACK
from ..engagement import engaged_with
from ..parties import is_machine
from ..setting import is_fight
from .members import SingleOffers, fitted, group_of, hand_to, is_waiting, offer_of
from .unasked import folded, unasked

_OPTIONS: Final = (WILD_ATTACK, CALLED_SHOT, THEIR_COVER, *OWN_MODIFIER)
_PASSED_ON: Final = ("weapon", *(field.name for field in _OPTIONS))


def _foes(turn: Turn) -> list[str]:
    """Return those whom a member could be sent against: people first, and the nearest first."""
    game = turn.game
    foes = [name for name in turn.foes if game.in_play(name)]  # one may just have fallen
    people = [n for n in foes if n in game.characters and not is_shut_in(game, n, turn.name)]
    machines = (n for n in foes if n in game.vehicles and is_machine(game, n))
    return [*people, *(name for name in machines if name != turn.party)]


def _reaches(turn: Turn, target: str, weapon: str = "") -> bool:
    """Return whether a member can attack somebody from here, with that weapon if one is named."""
    game, name = turn.game, turn.name
    own = arms(game, name)
    usable = [own[weapon]] if weapon in own else own.values()
    return any(can_hit(game, name, arm, target, turn.within_reach[target]) for arm in usable)


def _has_work(game: Game, name: str) -> bool:
    """Return whether a member can attack, or do something toward it such as closing in."""
    turn = Turn(game, name)
    if not (conditions.can_act(game, name) and turn.has_action and (foes := _foes(turn))):
        return False
    is_empty = any(not arm.shots_left(game) for arm in arms(game, name).values())
    return is_fight(game) or is_empty or any(_reaches(turn, foe) for foe in foes)


def _target_field(member: str) -> str:
    return f"target_{member.rpartition(' ')[2]}"


def attack_offer(single: SingleOffers, game: Game, members: list[str]) -> Iterator[Offer]:
    if (first := next((name for name in members if _has_work(game, name)), None)) is None:
        return
    group, turn = group_of(game, first), Turn(game, first)
    able = [name for name in members if conditions.can_act(game, name)]
    foes = {foe: foe for foe in _foes(turn)}
    weapons = {"": "The first that reaches"} | {key: key for key in arms(game, first)}
    fields: list[Field] = [
        choice("target", "Target", {"": "Shared out evenly"} | foes),
        choice("weapon", "Weapon", weapons),
        *_OPTIONS,
    ]
    if len(foes) > 1 and len(able) > 1:
        own = {"": "As the rest"} | foes
        fields += [advanced(choice(_target_field(n), f"{n}'s target", own)) for n in able]
    verb = "Attack" if any(_reaches(turn, foe) for foe in foes) or not is_fight(game) else "Charge"
    yield Offer(
        "attack",
        f"{verb} with all {len(able)}" if able[1:] else verb,
        members[0],
        partial(_attack_with_all, single, members),
        fields=tuple(fields),
        cite="SW-6",
        says=f"{group}: {len(able)} attack" if able[1:] else f"{first} attacks",
        preview=partial(_preview, single, game, first),
    )


def _pick_target(turn: Turn, values: Values, load: Counter[str]) -> str | None:
    """Return the target that the GM named, or else the one in reach that has had fewest attacks."""
    foes = _foes(turn)
    if (named := values.get(_target_field(turn.name)) or values["target"]) in foes:
        return str(named)
    people = [foe for foe in foes if foe in turn.game.characters] or foes
    nearest = [foe for foe in people if turn.within_reach[foe] == turn.within_reach[people[0]]]
    in_reach = [foe for foe in people if _reaches(turn, foe, values["weapon"])]
    among = engaged_with(turn.game, turn.name) or in_reach or nearest
    return min(among, key=load.__getitem__, default=None)


def _take(
    single: SingleOffers, context: Context, name: str, action: str, values: Values
) -> Rule[bool]:
    """Have a member take an offer, and return False if they lack it or it lacks their target."""
    offer = offer_of(single, context.game, name, action) if context.game.in_play(name) else None
    if offer is None or (own := fitted(offer, values)).get("target") != values.get("target"):
        return False
    if says := offer.says if isinstance(offer.says, str) else offer.says(own):
        yield happen.narrate(context.game, says, name)
    yield from offer.rule(context, own)
    return True


def _approach(
    single: SingleOffers, context: Context, name: str, target: str, weapon: str
) -> Rule[None]:
    yield from hand_to(context, name)
    if conditions.has(context.game, name, conditions.PRONE):
        yield from _take(single, context, name, STAND, {})
    if not _reaches(Turn(context.game, name), target, weapon):
        yield from _take(single, context, name, MOVE, {"target": target})


def _attack_values(values: Values, target: str) -> Values:
    return {key: values[key] for key in _PASSED_ON} | {"target": target}


def _play(
    single: SingleOffers, context: Context, name: str, target: str, values: Values
) -> Rule[None]:
    """Play one member's turn. One who cannot attack breaks free or reloads, if that is on offer."""
    own = _attack_values(values, target)
    is_empty = any(not arm.shots_left(context.game) for arm in arms(context.game, name).values())
    yield from hand_to(context, name)
    if is_empty and not _reaches(Turn(context.game, name), target, values["weapon"]):
        yield from _take(single, context, name, "reload", {})
    yield from _approach(single, context, name, target, values["weapon"])
    while (yield from _take(single, context, name, "attack", own)):
        pass
    if "attack" in Turn(context.game, name).done:
        yield from _take(single, context, name, "off-hand-attack", own)
    elif conditions.has(context.game, name, *conditions.RESTRAINTS):
        yield from _take(single, context, name, "break-free", {})


def _attack_with_all(
    single: SingleOffers, members: list[str], context: Context, values: Values
) -> Rule[None]:
    game, load = context.game, Counter[str]()
    results: dict[str, list[bool]] = {}
    # Those in melee go first, since they have no choice of target and the others even it out.
    for name in sorted(members, key=lambda name: not engaged_with(game, name)):
        seen: list[GameEvent] = []
        with suppress(GoneError):  # the GM can take one away, and the others still attack
            if is_waiting(context.game, name) and _has_work(context.game, name):
                target = str(_pick_target(Turn(context.game, name), values, load))
                load[target] += 1
                turn = unasked(context, _play(single, context, name, target, values))
                yield from folded(turn, members, seen)
                if hits := _hits_by(name, seen):
                    results.setdefault(target, []).extend(hits)
    yield from folded(end_all(members, context, values), members, [])
    yield from _sum_up(context.game, group_of(game, members[0]), results)


def _hits_by(name: str, events: list[GameEvent]) -> list[bool]:
    """Return whether each of a member's attack rolls hit."""
    own = (event for event in events if isinstance(event, Resolved) and event.name == name)
    return [bool(event.success) for event in own if event.what.startswith("attack")]


def _sum_up(game: Game, group: str, results: dict[str, list[bool]]) -> Rule[None]:
    shown = {n: hits for n, hits in results.items() if game.has(n) and not game.hidden(n)}
    parts = [f"{sum(hits)} of {len(hits)} hit {name}" for name, hits in shown.items()]
    yield happen.narrate(game, f"{group}: {', '.join(parts) or 'nobody gets to attack'}")


def end_all(members: list[str], context: Context, values: Values) -> Rule[None]:
    """End the turn of each member who still has one."""
    for name in members:
        with suppress(GoneError):
            if conditions.status(context.game, name) in ("waiting", "acting", "holding"):
                yield from unasked(context, turns.end_turn(context, name))


def _preview(
    single: SingleOffers, game: Game, name: str, knows: Knows, values: Values
) -> Preview | None:
    """Return the odds of the first member's attack, unless dice stand between them and it."""
    context = Context(game)
    target = str(_pick_target(Turn(game, name), values, Counter()))
    for step in _approach(single, context, name, target, values["weapon"]):
        if not isinstance(step, GameEvent):
            return None
        context.game = evolve(context.game, step)
    offer = offer_of(single, context.game, name, "attack")
    own = fitted(offer, _attack_values(values, target)) if offer else {}
    if not (offer and offer.preview and own["target"] == target):
        return None
    shown = offer.preview(knows, own)
    whose = f"for {name} against {target}"
    return shown and replace(shown, caveat="; ".join(filter(None, (whose, shown.caveat))))
