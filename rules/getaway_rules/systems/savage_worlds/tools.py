"""The GM's tools that every Savage Worlds ruleset has."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import Final

from getaway_events.action import Values
from getaway_events.dice import Resolved, Rolled
from getaway_events.effects import Ability
from getaway_events.event import GM_ONLY
from getaway_events.wire.offers import Edit, Field
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_projections.stored_form import form_key
from getaway_rules import happen
from getaway_rules.effects.lifetime import without_single_uses
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import ACTION
from getaway_rules.fields import advanced, choice, flag, number, titled
from getaway_rules.forms import parse_form
from getaway_rules.steps import Context, Offer, RefusedError, Rule, all_knowing
from getaway_rules.tools.secret_rolls import IN_SECRET, is_secret_roll

from . import cards, conditions, turns
from .abilities import on_sheet
from .actions.free import switch
from .attacks.arms import Arm
from .checks import Plan, as_group_roll, maneuvering, plain_target, trait_check
from .conditions import FATIGUE, PERSONAL, STANCES
from .groups.group_rolls import GROUP_TRAITS, for_all
from .groups.unasked import unasked
from .light import light_of, set_light
from .odds import TARGET
from .parties import maneuvering_skill
from .rolls import attempt, results_of, throw_for
from .setting import setting_of, switches
from .sheets import CharacterSheet, VehicleSheet
from .traits import TRAITS, title
from .upkeep import CONVICTION
from .vocabulary import LIGHT_LEVELS, PURPOSES

_Sheets = tuple[tuple[str, bytes], ...]  # each actor's name, and the `form_key` of its sheet

_CALL: Final = (
    number("modifier", "Modifier", 0, -20, 20),
    number("needs", "Target number", TARGET, 1, 40),
    advanced(choice("purpose", "It is for", {ACTION: "An action"} | titled(PURPOSES))),
    IN_SECRET,
)
_TRAITS: Final = {trait: title(trait) for trait in ("maneuvering", *TRAITS)}
_CARD: Final = choice("card", "Card", cards.CARDS[::-1], "AS")
_LIGHT: Final = choice(
    "light",
    "Light",
    {"normal": "Normal"}
    | {level: f"{label}: {LIGHT_LEVELS[level]}" for level, label in titled(LIGHT_LEVELS).items()},
    "dim",
)


def tool(
    action: str,
    label: str,
    rule: Callable[[Context, Values], Rule[None]],
    *fields: Field,
    says: str | Callable[[Values], str] = "",
    secret: bool | Callable[[Values], bool] = False,
    edits: Iterable[Edit] = (),
) -> Offer:
    return Offer(
        action, label, None, rule, fields=fields, says=says, secret=secret, edits=tuple(edits)
    )


def tools(game: Game) -> Iterator[Offer]:
    if dealt := game.initiative.order:
        yield _card_tool(tuple(dealt))
    yield _light_tool(light_of(game))
    people = tuple([(name, form_key(who.sheet)) for name, who in game.characters.items()])
    machines = tuple([(name, form_key(each.sheet)) for name, each in game.vehicles.items()])
    yield from _shots_tool(people, machines)
    if not people:
        return
    yield tool(
        "call-roll",
        "Call for a roll",
        _call_roll,
        *_call_fields(people, tuple(game.groups())),
        says=lambda values: f"The GM calls for {title(values['trait'])} from {values['target']}",
        secret=lambda values: any(is_secret_roll(game, each) for each in _rollers(game, values)),
    )
    if switches(game).conviction:
        yield _conviction_tool(tuple(game.characters))
    yield from _ability_tool(people, game.abilities)


@lru_cache(maxsize=1024)
def _card_tool(dealt: tuple[str, ...]) -> Offer:
    whose = choice("target", "Whose", dealt)
    return tool("set-card", "Set a card", _set_card, whose, _CARD, edits=[Edit("card", "card")])


@cache
def _light_tool(level: str) -> Offer:
    edits = [Edit("light", "light", value=level)]
    return tool("set-light", "Set the light", _set_light, _LIGHT, edits=edits)


@lru_cache(maxsize=1024)
def _shots_tool(people: _Sheets, machines: _Sheets) -> tuple[Offer, ...]:
    """Return the tool that sets a weapon's shots, if any weapon counts them."""
    carried = [(name, parse_form(sheet, CharacterSheet).weapons) for name, sheet in people]
    carried += [(name, parse_form(sheet, VehicleSheet).weapons) for name, sheet in machines]
    arms = {f"{n}: {w.name}": Arm(w, n) for n, weapons in carried for w in weapons if w.shots}
    if not arms:
        return ()
    full = next(iter(arms.values())).weapon.shots or 0
    fields = choice("weapon", "Weapon", list(arms)), number("shots", "Shots", full, 0, 10_000)
    edits = [
        Edit("counter", "shots", arm.counter, owner=arm.owner, choice=label, value=arm.weapon.shots)
        for label, arm in arms.items()
    ]
    rule = partial(_set_shots, arms)
    return (tool("set-shots", "Set a weapon's shots", rule, *fields, edits=edits),)


@lru_cache(maxsize=1024)
def _call_fields(people: _Sheets, groups: tuple[str, ...]) -> tuple[Field, ...]:
    sheets = {name: parse_form(sheet, CharacterSheet) for name, sheet in people}
    own = {trait: title(trait) for sheet in sheets.values() for trait in sheet.traits}
    return (
        choice("target", "Who", (*sheets, *groups)),
        choice("trait", "Trait", _TRAITS | own),
        *_CALL,
    )


@lru_cache(maxsize=1024)
def _conviction_tool(names: tuple[str, ...]) -> Offer:
    fields = choice("target", "Who", names), number("points", "Points", 1, 0, 99)
    edits = [Edit("counter", "points", CONVICTION, value=0)]
    return tool("set-conviction", "Set Conviction", _set_conviction, *fields, edits=edits)


@lru_cache(maxsize=1024)
def _ability_tool(people: _Sheets, defined: tuple[Ability, ...]) -> tuple[Offer, ...]:
    """Return the tool that switches an on-request ability, if anybody has one."""
    abilities = {
        f"{name}: {label}": (name, label)
        for name, sheet in people
        for label in on_sheet(parse_form(sheet, CharacterSheet), defined).on_request
    }
    if not abilities:
        return ()
    fields = choice("ability", "Which", list(abilities)), flag("on", "It applies", default=True)
    edits = [Edit("ability", "on", owner=name, choice=key) for key, (name, _) in abilities.items()]
    rule = partial(_set_ability, abilities)
    return (tool("set-ability", "Switch an ability on or off", rule, *fields, edits=edits),)


def _set_card(context: Context, values: Values) -> Rule[None]:
    """A card that is in another hand is swapped for the old one, so none is ever held twice."""
    game, name, card = context.game, values["target"], values["card"]
    old, hand = cards.card_of(game, name), cards.sharing(game, name)
    if old is None or old == card:
        return
    if cards.in_hand(game).count(card) < (2 if card == cards.JOKER else 1):
        yield from cards.take_out(context, card)
        yield from cards.give(context, hand, card, RULING)
    else:
        holder = next(n for n in game.initiative.order if cards.card_of(game, n) == card)
        yield from cards.hand_over(context, hand, card, RULING)
        yield from cards.hand_over(context, cards.sharing(game, holder), old)
    yield from turns.give_way(context)


def _set_light(context: Context, values: Values) -> Rule[None]:
    return set_light(context, values["light"], RULING)


def _set_shots(counting: dict[str, Arm], context: Context, values: Values) -> Rule[None]:
    arm = counting[values["weapon"]]
    if values["shots"] > (arm.weapon.shots or 0):
        raise RefusedError(f"{arm.weapon.name} holds {arm.weapon.shots} shots at most.", "shots")
    return arm.set_shots(context, values["shots"], RULING)


def _set_conviction(context: Context, values: Values) -> Rule[None]:
    return happen.count(
        context.game, values["target"], CONVICTION, values["points"] or None, RULING
    )


def _set_ability(
    abilities: dict[str, tuple[str, str]], context: Context, values: Values
) -> Rule[None]:
    return switch(context, *abilities[values["ability"]], on=values["on"], why=RULING)


def _rollers(game: Game, values: Values) -> list[Values]:
    """Return the values of a called roll for each who makes it, as a whole group may be called."""
    if not (members := game.groups().get(values["target"])):
        return [values]
    able = [name for name in members if game.in_play(name)] or members
    return [values | {"target": name} for name in able]


def _call_roll(context: Context, values: Values) -> Rule[None]:
    """Make the called roll. A group makes one for all, if the trait allows that (SW-5)."""
    rollers = _rollers(context.game, values)
    as_one = len(rollers) > 1 and values["trait"] in GROUP_TRAITS
    for each in rollers[:1] if as_one else rollers:
        rule = _roll_as_called(context, each, as_one=as_one)
        yield from unasked(context, rule) if rollers[1:] and not as_one else rule


def _roll_as_called(context: Context, values: Values, *, as_one: bool) -> Rule[None]:
    """A secret roll spends no Benny and no modifier, since either would give it away."""
    game, name, trait = context.game, values["target"], values["trait"]
    check = maneuvering(game, name) if trait == "maneuvering" else trait_check(game, name, trait)
    check = check.plus(Term("the GM's modifier", values["modifier"]), rolls=[values["purpose"]])
    what = for_all(game, name, check.what) if as_one else check.what
    plan = Plan(as_group_roll(check) if as_one else check, plain_target(values["needs"]))
    if not is_secret_roll(game, values):
        yield from attempt(context, plan, what)
        return
    lasting = without_single_uses(game)
    (result,) = results_of(lasting, plan, (yield from throw_for(lasting, plan)))
    yield Rolled(name, "test", result.as_known(all_knowing), audience=GM_ONLY)
    yield Resolved(name, what, str(result), result.success, audience=GM_ONLY)


def set_condition(context: Context, name: str, condition: str, on: bool) -> Rule[None]:
    if condition in (*STANCES, *setting_of(context.game).party_conditions):
        name = context.game.party_of(name)
    if not on:
        return conditions.lose(context, name, condition, why=RULING)
    can_tire = condition in FATIGUE and maneuvering_skill(context.game, name) == "riding"
    if name in context.game.vehicles and condition in PERSONAL and not can_tire:
        raise RefusedError(f"A vehicle is never {condition.capitalize()}, though its crew can be.")
    return conditions.gain(context, name, condition, RULING)
