"""Area attacks: where a miss lands, who is caught, and the damage to each (SW-23, SW-24)."""

from contextlib import suppress
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.dice import Die, Roll
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import flag
from getaway_rules.steps import Ask, Context, Offer, Rule, ask, throw

from .. import stats
from ..checks import Check, Plan, trait_check, when
from ..conditions import PRONE, has
from ..engagement import around
from ..harm.damage import Blow
from ..harm.hits import strike
from ..parties import able, are_foes, beside, is_machine, running
from ..rolls import Result, attempt
from ..setting import inches
from ..weapons import Blast
from .blows import blow_of
from .options import Attack


class _Template(NamedTuple):
    radius: int  # inches; a cone that misses hits nobody, so it has none
    people: int  # how many it usually catches


_TEMPLATES: Final[dict[Blast | None, _Template]] = {
    "small": _Template(1, 2),
    "medium": _Template(2, 3),
    "large": _Template(3, 4),
    "cone": _Template(0, 3),
}
_LYING_FLAT: Final = -4


def is_shut_in(game: Game, name: str, attacker: str) -> bool:
    """Return whether Heavy Armor keeps an attacker outside it from reaching somebody (SW-25)."""
    ride = game.rides.get(name)
    return bool(ride and ride != game.rides.get(attacker) and stats.has_heavy_armor(game, ride))


def resolve_blast(
    context: Context, attack: Attack, check: Check, step: int, result: Result
) -> Rule[None]:
    (target,) = attack.targets
    if not (result.success or (yield from _lands_close(context, attack, step))):
        yield happen.narrate(context.game, "It catches nobody")
        return
    people = yield from victims(context, attack, target)
    yield from hit_all(context, attack, check, step, result, people)


def hit_all(
    context: Context, attack: Attack, check: Check, step: int, result: Result, people: list[str]
) -> Rule[None]:
    """Deal a blast's damage to the people whom it has caught, and to their vehicles."""
    (target,) = attack.targets
    rides = dict.fromkeys(context.game.party_of(name) for name in (target, *people))
    for name in dict.fromkeys((*people, *rides)):
        with suppress(GoneError):  # the GM can take one victim away, and the others are still hit
            is_caught = context.game.in_play(name) and (
                name in people or is_machine(context.game, name)
            )
            if is_caught and not (yield from _evades(context, attack, name)):
                blow = blow_of(
                    context.game, attack, check, name, step=step, raised=result.raises > 0
                )
                yield from strike(context, _in_a_blast(context.game, blow, attack.name, name))


def _lands_close(context: Context, attack: Attack, step: int) -> Rule[bool]:
    """Roll how far a miss deviates, and return whether that is still within the blast."""
    name, weapon = attack.name, attack.arm.weapon
    if not (radius := _TEMPLATES[weapon.template].radius):
        return False
    faces = yield from throw(name, "other", [6] * (1 if weapon.is_thrown else 2), "deviation")
    roll = Roll(what="deviation", dice=tuple(Die(6, (face,)) for face in faces), total=sum(faces))
    yield happen.rolled(context.game, name, "other", roll)
    off = sum(faces) * (step + 1)
    yield happen.confide(context.game, f'It lands {off}" off, with a radius of {radius}"', name)
    return off <= radius


def _together(game: Game, target: str) -> list[str]:
    """Return those engaged or aboard with the target, and then its own side's people beside it."""
    allies = (other for other in beside(game, target) if not are_foes(game, target, other))
    return list(dict.fromkeys((*around(game, target), *allies)))


def _caught(game: Game, attack: Attack, target: str) -> dict[str, bool]:
    """Return everybody who is at the target's place, and whether they are proposed as victims."""
    name, template = attack.name, attack.arm.weapon.template
    first = [target] if target in game.characters else []
    near = (party for party in running(game) if not inches(game, target, party))
    everybody = (
        *first,
        *_together(game, target),
        *(n for party in near for n in able(game, party)),
    )
    exposed = [n for n in dict.fromkeys(everybody) if not is_shut_in(game, n, name)]
    if template == "cone":  # it starts at the attacker
        exposed = [other for other in exposed if other != name]
    together = [other for other in exposed if other in (target, *_together(game, target))]
    return {other: other in together[: _TEMPLATES[template].people] for other in exposed}


def victims(context: Context, attack: Attack, target: str) -> Rule[list[str]]:
    """Have the GM confirm who is caught, unless the target is alone."""

    def options(game: Game) -> list[Offer]:
        caught = _caught(game, attack, target)
        fields = tuple(flag(who, who, default=proposed) for who, proposed in caught.items())
        names = ", ".join(who for who, proposed in caught.items() if proposed) or "nobody"
        label = f"The blast catches {names}"
        return [Offer("concede", label, None, fields=fields, passes=True, usual=True, cite="SW-23")]

    caught = _caught(context.game, attack, target)
    if sum(name in caught for name in (target, *_together(context.game, target))) > 1:
        answer = yield from ask(Ask(None, "blast", "to pick who is hit", options, private=True))
        caught = answer.values
    return [name for name, is_caught in caught.items() if is_caught and context.game.has(name)]


def _evades(context: Context, attack: Attack, name: str) -> Rule[bool]:
    game = context.game
    if "evadable" not in attack.arm.weapon.notes or name in game.vehicles or name in game.rides:
        return False
    plan = Plan(trait_check(game, name, "agility", "evasion").plus(Term("Evasion", -2)))
    return (yield from attempt(context, plan, "Evasion")).success


def _in_a_blast(game: Game, blow: Blow, attacker: str, name: str) -> Blow:
    ride = game.rides.get(name)
    is_shielded = ride and ride != game.rides.get(attacker) and stats.is_closed(game, ride)
    return replace(
        blow,
        terms=(*blow.terms, when(has(game, name, PRONE), "Prone", _LYING_FLAT)),
        shielding=stats.armor(game, ride) if ride and is_shielded else 0,
        shielded_by=ride if is_shielded else None,
        crew="spared",
    )
