"""The effects that somebody has: from their sheet, their conditions and their active powers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple, cast

from msgspec.structs import asdict, replace

from getaway_events.dice import Modifier
from getaway_events.effects import Ability, Effect
from getaway_projections.game import Game
from getaway_projections.stored_form import form_key
from getaway_rules.effects.abilities import Listed
from getaway_rules.effects.matching import Situation, Source, applying, candidates, holds
from getaway_rules.effects.vocabulary import ON_REQUEST
from getaway_rules.forms import parse_form
from getaway_rules.scenario import spelling

from .catalogue import catalogue
from .catalogue.power import Power
from .conditions import AILMENTS, SUPPRESSED
from .effects import LEVELS
from .sheets import CharacterSheet
from .traits import ATTRIBUTES

# The kinds of the active effects that stand for a whole power, on its user and on its victim.
SWITCH: Final = "switch"
AFFLICTION: Final = "affliction"
PRINTED: Final = "printed bonus"
_NORMAL_MAXIMUM: Final = 6


class SheetAbilities(NamedTuple):
    listed: tuple[Listed, ...]  # the sheet's own names
    levels: dict[str, int]  # of each discipline
    powers: dict[str, Power]  # all that work, with the disciplines, by name
    always: tuple[Effect, ...]
    on_request: dict[str, list[Effect]]  # by the power that is activated


class Profile(NamedTuple):
    """All that follows from a character's sheet, conditions and active effects."""

    sheet: CharacterSheet
    own: SheetAbilities
    effects: tuple[Effect, ...]
    active: tuple[Power, ...]  # without those that suppression has paused
    standing: dict[tuple[str, str], list[Effect]]  # by kind, and by each word of `of`
    attributes: dict[str, tuple[Modifier, ...]]  # what changes each one
    suppressed: bool


def power_of(listed: Listed) -> Power | None:
    return cast("Power | None", listed.ability)


def power_named(game: Game, name: str) -> Power | None:
    return power_of(catalogue(game.abilities).read(name))


def own_power(game: Game, name: str, which: str) -> Power:
    """Return one of somebody's powers, or refuse a recorded choice of one that they lack."""
    powers = profile(game, name).own.powers
    return powers.get(which) or powers[spelling.one_of(which, list(powers), "power")]


@lru_cache(maxsize=4096)
def read_names(names: tuple[str, ...], defined: tuple[Ability, ...] = ()) -> SheetAbilities:
    """Read a sheet's names, and add the passive bonus of each discipline once (AS-47)."""
    book = catalogue(defined) if names else None
    listed = book.read_all(names) if book else []
    levels: dict[str, int] = {}
    for power in filter(None, map(power_of, listed)):
        levels |= {each: max(power.level, levels.get(each, 0)) for each in power.disciplines}
    working = [*map(book.read, levels)] if book else []
    working += [each for each in listed if not each.replaced_by]
    powers = {power.name: power for power in map(power_of, working) if power}
    always: list[Effect] = []
    on_request: dict[str, list[Effect]] = {}
    for power in powers.values():
        level = LEVELS[max((levels[each] for each in power.disciplines), default=1) - 1]
        for effect in (e for e in power.effects if set(e.when) & set(LEVELS) <= {level}):
            when = tuple(fact for fact in effect.when if fact not in (level, ON_REQUEST))
            is_switched = ON_REQUEST in effect.when
            into = on_request.setdefault(power.part_of or power.name, []) if is_switched else always
            into.append(replace(effect, when=when))
    return SheetAbilities(tuple(listed), levels, powers, tuple(always), on_request)


def names_on(sheet: CharacterSheet) -> tuple[str, ...]:
    """Return a sheet's names. A known one works in either of the two lists."""
    return (*sheet.powers, *sheet.advantages, *filter(None, (sheet.subtype, sheet.size)))


def profile(game: Game, name: str) -> Profile:
    who = game.character(name)
    return _profile(form_key(who.sheet), who.conditions, who.effects, game.abilities)


@lru_cache(maxsize=8192)
def _profile(
    key: bytes, conditions: tuple[str, ...], borne: tuple[Effect, ...], defined: tuple[Ability, ...]
) -> Profile:
    sheet = parse_form(key, CharacterSheet)
    own = read_names((*names_on(sheet), *(c for c in conditions if c in AILMENTS)), defined)
    suppressors = {each for e in own.always if e.kind == "suppressed-by" for each in e.of}
    suppressed = not {SUPPRESSED, *suppressors}.isdisjoint(conditions)
    effects, active = [*own.always, *_printed_bonuses(sheet)], []
    for effect in borne:
        if effect.kind == SWITCH and not suppressed and (power := own.powers.get(effect.name)):
            effects += _scaled(own.on_request.get(power.name, ()), power, effect)
            active.append(power)
        elif effect.kind == AFFLICTION and (
            power := power_of(catalogue(defined).read(effect.name))
        ):
            effects += _scaled(power.inflicts, power, effect)
        else:
            effects.append(effect)
    standing: dict[tuple[str, str], list[Effect]] = {}
    for effect in effects:
        for word in () if effect.rolls else effect.of or ("",):
            standing.setdefault((effect.kind, word), []).append(effect)
    attributes = {each: _changes(sheet, each, standing, suppressed) for each in ATTRIBUTES}
    return Profile(sheet, own, tuple(effects), tuple(active), standing, attributes, suppressed)


def _printed_bonuses(sheet: CharacterSheet) -> Iterator[Effect]:
    for which, amount in asdict(sheet.bonuses).items() if sheet.bonuses else ():
        if amount and which in ATTRIBUTES:
            yield Effect(name=PRINTED, kind="number", amount=amount, of=(which,))
        elif amount:
            yield Effect(name=PRINTED, amount=amount, rolls=(which,))


def _scaled(effects: Iterable[Effect], power: Power, cause: Effect) -> Iterator[Effect]:
    """Yield a power's effects as strong as it was paid for or rolled, under its own condition."""
    times = cause.amount if power.scales else 1
    for effect in effects:
        when = effect.when + cause.when
        yield replace(effect, amount=effect.amount * times, when=when, source=cause.source)


def _changes(
    sheet: CharacterSheet,
    which: str,
    standing: dict[tuple[str, str], list[Effect]],
    suppressed: bool,
) -> tuple[Modifier, ...]:
    changes = [Modifier(e.name, e.amount) for e in standing.get(("number", which), ())]
    total = getattr(sheet.traits, which) + sum(change.value for change in changes)
    caps = [(e.amount, e.name) for e in standing.get(("cap", which), ())]
    most, why = min([*caps, (_NORMAL_MAXIMUM if suppressed else total, SUPPRESSED)])
    if total > most:
        changes.append(Modifier(why, most - total))
    elif total < 0:
        changes.append(Modifier("back to 0", -total))
    return tuple(changes)


def effects_of(game: Game, name: str) -> Sequence[Effect]:
    return profile(game, name).effects if name in game.characters else game.vehicle(name).effects


def sources(game: Game, roll: Situation) -> list[Source]:
    """Return the effects that apply to a roll."""
    among = candidates(game, roll.name, roll.vehicle, roll.against, effects_of)
    return applying(game, roll, among) if among else among


def rating(game: Game, name: str, which: str) -> int:
    """Return a trait, with all that changes it if it is an attribute."""
    known = profile(game, name)
    base: int = getattr(known.sheet.traits, which)
    changes = known.attributes.get(which)
    return base + sum([change.value for change in changes]) if changes else base


def best(game: Game, name: str, *traits: str) -> str:
    return max(traits, key=lambda which: rating(game, name, which))


def standing(game: Game, name: str, kind: str, word: str = "") -> Sequence[Effect]:
    """Return somebody's effects of one kind that name no rolls, and act on `word`."""
    return profile(game, name).standing.get((kind, word), ()) if name in game.characters else ()


def rule(game: Game, name: str, which: str) -> Effect | None:
    """Return the effect that gives somebody one of the coded rules, if any does."""
    return next(iter(standing(game, name, "rule", which)), None)


def number(game: Game, name: str, which: str) -> int:
    return sum([effect.amount for effect in standing(game, name, "number", which)])


def capped(game: Game, name: str, which: str, value: int) -> int:
    return min([value, *(effect.amount for effect in standing(game, name, "cap", which))])


def immunity(game: Game, name: str, facts: frozenset[str]) -> Effect | None:
    return next((e for e in standing(game, name, "immune") if holds(e, facts)), None)


def potency(game: Game, name: str) -> int:
    known = profile(game, name)
    return 0 if known.suppressed else known.sheet.potency


def is_super_fast(game: Game, name: str) -> bool:
    """Return whether somebody can run down a moving car (AS-42)."""
    return profile(game, name).sheet.super_speed or bool(rule(game, name, "super-speed"))
