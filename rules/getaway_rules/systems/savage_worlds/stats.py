"""The numbers on a sheet as they stand in play, with all that abilities do to them."""

from math import ceil
from typing import Final

from getaway_events.cast import Speed
from getaway_projections.game import Game
from getaway_rules.effects.matching import holds
from getaway_rules.memo import per_cast
from getaway_rules.scenario.speed import convert
from getaway_rules.steps import Knows, all_knowing

from .abilities import effects_of, lent, rule, standing, standing_facts
from .parties import driver, maneuvering_skill
from .setting import setting_of
from .sheets import BUILDS, COVER, Cover, is_wild_card, machine, person
from .traits import TraitDie
from .vocabulary import roll_word

WILD_CARD_WOUNDS: Final = 3
_PACE: Final = 6
_PACE_PER_MPH: Final = 1.5
_GARGANTUAN: Final = 6  # its Scale
_SCALES: Final = (
    (12, 6),
    (8, 4),
    (4, 2),
    (-1, 0),
    (-2, -2),
    (-3, -4),
    (-4, -6),
)  # from each Size up


def bonus(
    game: Game, name: str, number: str, *, printed: bool = False, knows: Knows = all_knowing
) -> int:
    """Return what effects add to one of a person's numbers.

    If the sheet gives the number, it is `printed`, and the Edges that it includes are left out.
    """
    effects = standing(game, name, "number")
    effects += [
        effect
        for effect, leader in lent(game, name)
        if effect.kind == "number" and number in effect.of and knows(str(leader))
        if holds(effect, standing_facts(game, name))
    ]
    return sum([e.amount for e in effects if number in e.of and not (printed and e.printed)])


def _number(
    game: Game, name: str, number: str, given: int | None, usual: int, knows: Knows = all_knowing
) -> int:
    base = usual if given is None else given
    return base + bonus(game, name, number, printed=given is not None, knows=knows)


@per_cast
def die(game: Game, name: str, trait: str) -> TraitDie:
    own = person(game, name).die(trait)
    steps = sum([e.amount for e in standing(game, name, "step") if roll_word(trait) in e.rolls])
    return own.stepped(steps) if steps else own


@per_cast
def size(game: Game, name: str) -> int:
    if name in game.characters:
        return _number(game, name, "size", person(game, name).size, 0)
    sheet = machine(game, name)
    return BUILDS[sheet.kind].size if sheet.size is None else sheet.size


def scale_of(size: int) -> int:
    """Return the Scale modifier that a Size gives (SW-7)."""
    return next((scale for least, scale in _SCALES if size >= least), _SCALES[-1][1])


@per_cast
def scale(game: Game, name: str) -> int:
    return scale_of(size(game, name))


def armor(game: Game, name: str) -> int:
    if name in game.vehicles:
        return machine(game, name).armor
    return person(game, name).armor + bonus(game, name, "armor", printed=True)


def toughness(game: Game, name: str, knows: Knows = all_knowing) -> int:
    """Return it with Armor, and without what a leader adds whose sheet is not known."""
    if name in game.vehicles:
        sheet = machine(game, name)
        return sheet.toughness or BUILDS[sheet.kind].toughness + sheet.armor
    own = person(game, name)
    usual = own.toughness or 2 + own.die("vigor").half + size(game, name) + own.armor
    return (
        _number(game, name, "toughness", own.toughness, usual, knows)
        + armor(game, name)
        - own.armor
    )


def parry(game: Game, name: str) -> int:
    """Return an actor's Parry. A vehicle's follows from its driver's maneuvering die."""
    if name in game.characters:
        given = person(game, name).parry
        return _number(game, name, "parry", given, _parry_with(game, name, "fighting"))
    return _parry_with(game, driver(game, name), maneuvering_skill(game, name))


def _parry_with(game: Game, name: str | None, skill: str) -> int:
    is_skilled = name is not None and not person(game, name).is_unskilled(skill)
    return 2 + die(game, name, skill).half if name and is_skilled else 2


def wounds_borne(game: Game, name: str) -> int:
    """Return how many Wounds somebody or something can have and still go on."""
    if name in game.vehicles:
        return setting_of(game).vehicle_wounds(size(game, name))
    own = WILD_CARD_WOUNDS if is_wild_card(game, name) else 0
    return max(0, own + max(scale(game, name), 0) // 2 + bonus(game, name, "wounds"))


@per_cast
def has_heavy_armor(game: Game, name: str) -> bool:
    """Return whether only a Heavy Weapon can damage the actor (SW-25)."""
    if name in game.vehicles:
        return machine(game, name).heavy_armor
    return scale(game, name) == _GARGANTUAN or bool(rule(game, name, "heavy-armor"))


def cover_aboard(game: Game, vehicle: str) -> Cover:
    sheet = machine(game, vehicle)
    return sheet.cover or BUILDS[sheet.kind].cover


def is_closed(game: Game, vehicle: str) -> bool:
    return COVER[cover_aboard(game, vehicle)] <= COVER["medium"]


def pace(game: Game, name: str) -> float:
    """Return somebody's Pace on foot as it now is, in inches."""
    return round(speed(game, name) * _PACE_PER_MPH, 2)


@per_cast
def speed(game: Game, party: str) -> float:
    """Return its top speed as it now is, in mph."""
    if party in game.vehicles:
        top = game.vehicles[party].current_speed
    elif flying := bonus(game, party, "flying-pace"):
        top = Speed(max(0, flying) / _PACE_PER_MPH, "mph")
    elif (top := game.character(party).top_speed) is None:
        inches = max(0, _number(game, party, "pace", person(game, party).pace, _PACE))
        top = Speed(inches / _PACE_PER_MPH, "mph")
    return _quickened(game, party, convert(top, "mph")) if top else 0


def _quickened(game: Game, party: str, mph: float) -> float:
    """Return a speed that is doubled, or halved with the Pace rounded up, as effects say."""
    rules = {word for e in effects_of(game, party) if e.kind == "rule" for word in e.of}
    if "double-pace" in rules:
        mph *= 2
    return ceil(round(mph * _PACE_PER_MPH, 2) / 2) / _PACE_PER_MPH if "half-pace" in rules else mph
