"""The effects that somebody has: from their own sheet, from their card, and from leaders nearby."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.effects import Ability, Effect
from getaway_projections.game import Game
from getaway_projections.stored_form import form_key
from getaway_rules.effects.abilities import Listed
from getaway_rules.effects.matching import Source, holds
from getaway_rules.effects.vocabulary import ON_REQUEST
from getaway_rules.forms import parse_form
from getaway_rules.memo import per_cast

from .catalogue import catalogue
from .parties import able, are_foes, running
from .setting import inches
from .sheets import CharacterSheet, is_wild_card
from .vocabulary import roll_word

SWITCH: Final = "switch"  # the kind of the active effect that turns on an on-request ability
PRINTED_MODIFIER: Final = "printed-modifier"  # the fact that the trait's die has one, as in d6+2
_FOLLOWER: Final = "follower"
_COMMAND_RANGE: Final = 5  # inches


class SheetAbilities(NamedTuple):
    listed: tuple[Listed, ...]
    always: tuple[Effect, ...]
    on_request: dict[str, tuple[Effect, ...]]  # by the ability's label


@lru_cache(maxsize=4096)
def _read(names: tuple[str, ...], defined: tuple[Ability, ...]) -> SheetAbilities:
    listed = catalogue(defined).read_all(names)
    always: list[Effect] = []
    on_request: dict[str, tuple[Effect, ...]] = {}
    for effect in (effect for each in listed for effect in each.effects(roll_word)):
        when = tuple(fact for fact in effect.when if fact != ON_REQUEST)
        if effect.printed and effect.kind == "add":
            when += (f"not-{PRINTED_MODIFIER}",)
        if ON_REQUEST in effect.when:
            on_request[effect.name] = (*on_request.get(effect.name, ()), replace(effect, when=when))
        else:
            always.append(replace(effect, when=when))
    return SheetAbilities(tuple(listed), tuple(always), on_request)


def on_sheet(sheet: CharacterSheet, defined: tuple[Ability, ...] = ()) -> SheetAbilities:
    """Read a sheet's names. A known name works in any of the three lists."""
    return _read(sheet.edges + sheet.hindrances + sheet.abilities, defined)


class _Index(Struct, frozen=True):
    """All of one actor's effects, sorted in the ways in which the rules look for them."""

    effects: tuple[Effect, ...]
    own: dict[str, tuple[Effect, ...]]  # those on the bearer, by kind
    rules: frozenset[str]  # the coded rules that those can give
    for_allies: tuple[Effect, ...]


def _index(game: Game, name: str) -> _Index:
    if who := game.characters.get(name):
        return _indexed(form_key(who.sheet), who.effects, game.abilities)
    return _indexed(None, game.vehicle(name).effects, ())


@lru_cache(maxsize=4096)
def _indexed(
    sheet: bytes | None, active: tuple[Effect, ...], defined: tuple[Ability, ...]
) -> _Index:
    """Return the effects of a character's sheet, or of none, together with the active ones."""
    effects = [each for effect in active for each in (effect, *effect.parts)]
    if sheet is not None:
        listed = on_sheet(parse_form(sheet, CharacterSheet), defined)
        switched = (listed.on_request.get(each.name, ()) for each in active if each.kind == SWITCH)
        effects[:0] = *listed.always, *chain.from_iterable(switched)
    own: dict[str, tuple[Effect, ...]] = {}
    for effect in effects:
        if effect.whom == "bearer":
            own[effect.kind] = (*own.get(effect.kind, ()), effect)
    rules = frozenset(which for effect in own.get("rule", ()) for which in effect.of)
    return _Index(tuple(effects), own, rules, tuple(e for e in effects if e.whom == "allies"))


def effects_of(game: Game, name: str) -> Sequence[Effect]:
    return _index(game, name).effects


def standing_facts(game: Game, name: str) -> tuple[str, ...]:
    """Return the facts about somebody that hold whatever they roll."""
    rank = "wild-card" if is_wild_card(game, name) else "extra"
    conditions = game.characters[name].conditions
    return (rank, *conditions) if name in game.rides else (rank, "on-foot", *conditions)


def standing(game: Game, name: str, kind: str) -> list[Effect]:
    """Return somebody's own effects of one kind, where the standing facts meet their condition."""
    if not (found := _index(game, name).own.get(kind)):
        return []
    return [e for e in found if not e.when or holds(e, standing_facts(game, name))]


def rule(game: Game, name: str, which: str) -> Effect | None:
    """Return the effect that gives somebody one of the coded rules: the strongest, of several."""
    if name not in game.characters or which not in _index(game, name).rules:
        return None
    giving = [effect for effect in standing(game, name, "rule") if which in effect.of]
    return max(giving, key=lambda effect: effect.amount, default=None)


def rule_amount(game: Game, name: str, which: str) -> int:
    """Return 0 for somebody who lacks the rule, and otherwise at least 1."""
    effect = rule(game, name, which)
    return max(effect.amount, 1) if effect else 0


def _is_in_command_range(game: Game, leader: str, name: str) -> bool:
    if name == leader or not game.in_play(name) or are_foes(game, leader, name):
        return False
    further = (e.amount for e in standing(game, leader, "number") if "command-range" in e.of)
    return inches(game, leader, name) <= _COMMAND_RANGE + sum(further)


def _follows(game: Game, leader: str, name: str) -> bool:
    return not is_wild_card(game, name) or bool(rule(game, leader, "lead-wild-cards"))


def followers(game: Game, leader: str) -> list[str]:
    """Return the allies whom somebody's Leadership Edges reach."""
    people = (name for party in running(game) for name in able(game, party))
    return [
        n for n in people if _is_in_command_range(game, leader, n) and _follows(game, leader, n)
    ]


@per_cast
def _lending(game: Game) -> list[Source]:
    """Return every effect that is for allies, with the leader who lends it.

    Open leaders come first, so that an effect which two leaders lend is credited to a public one.
    """
    found = [
        Source(effect, name)
        for name in game.characters
        for effect in _index(game, name).for_allies
        if game.in_play(name)
    ]
    return found and sorted(found, key=lambda source: not game.is_open(str(source.owner)))


@per_cast
def lent(game: Game, name: str) -> list[Source]:
    """Return the effects that allies in range lend. Two leaders' like Edges count once."""
    found: dict[Effect, Source] = {}
    for effect, leader in _lending(game):
        if leader and _is_in_command_range(game, leader, name):
            led = _follows(game, leader, name)
            when = tuple(fact for fact in effect.when if not (led and fact == _FOLLOWER))
            if _FOLLOWER not in when:
                found.setdefault(effect, Source(replace(effect, when=when), leader))
    return list(found.values())
