"""The GM's tools that every Savage Worlds ruleset has."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.dice import Resolved, Rolled
from getaway_events.event import GM_ONLY
from getaway_events.wire.offers import Edit, Field
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.effects.lifetime import without_single_uses
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import ACTION
from getaway_rules.fields import advanced, choice, flag, number, titled
from getaway_rules.steps import Context, Offer, RefusedError, Rule, all_knowing
from getaway_rules.tools.secret_rolls import IN_SECRET, is_secret_roll

from . import cards, conditions, turns
from .actions.free import switch, switchable
from .attacks.arms import Arm
from .checks import Plan, maneuvering, plain_target, trait_check
from .conditions import PERSONAL, STANCES
from .light import set_light
from .odds import TARGET
from .rolls import attempt, results_of, throw_for
from .setting import setting_of, switches
from .sheets import machine, person
from .traits import TRAITS, title
from .upkeep import CONVICTION
from .vocabulary import LIGHT_LEVELS, PURPOSES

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


def tools_read(game: Game) -> object:
    """Return what these tools depend on, beside what all tools do."""
    return game.initiative.order, [who.sheet for who in game.characters.values()]


def tools(game: Game) -> Iterator[Offer]:
    if dealt := game.initiative.order:
        whose = choice("target", "Whose", dealt)
        yield tool("set-card", "Set a card", _set_card, whose, _CARD, edits=[Edit("card", "card")])
    yield tool("set-light", "Set the light", _set_light, _LIGHT, edits=[Edit("light", "light")])
    if counting := _counting_shots(game):
        full = next(iter(counting.values())).weapon.shots or 0
        fields = (
            choice("weapon", "Weapon", list(counting)),
            number("shots", "Shots", full, 0, 10_000),
        )
        yield tool(
            "set-shots",
            "Set a weapon's shots",
            partial(_set_shots, counting),
            *fields,
            edits=[
                Edit("counter", "shots", arm.counter, owner=arm.owner, choice=label)
                for label, arm in counting.items()
            ],
        )
    if not game.characters:
        return
    who = choice("target", "Who", list(game.characters))
    own = {trait: title(trait) for name in game.characters for trait in person(game, name).traits}
    yield tool(
        "call-roll",
        "Call for a roll",
        _call_roll,
        *(who, choice("trait", "Trait", _TRAITS | own), *_CALL),
        says=lambda values: f"The GM calls for {title(values['trait'])} from {values['target']}",
        secret=lambda values: is_secret_roll(game, values),
    )
    if switches(game).conviction:
        yield tool(
            "set-conviction",
            "Set Conviction",
            _set_conviction,
            who,
            number("points", "Points", 1, 0, 99),
            edits=[Edit("counter", "points", CONVICTION)],
        )
    abilities = {
        f"{name}: {label}": (name, label)
        for name in game.characters
        for label in switchable(game, name)
    }
    if abilities:
        fields = choice("ability", "Which", list(abilities)), flag("on", "It applies", default=True)
        yield tool(
            "set-ability",
            "Switch an ability on or off",
            partial(_set_ability, abilities),
            *fields,
            edits=[
                Edit("ability", "on", owner=name, choice=key)
                for key, (name, _) in abilities.items()
            ],
        )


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


def _counting_shots(game: Game) -> dict[str, Arm]:
    """Return every weapon that counts its shots, under its label."""
    carried = [(name, person(game, name).weapons) for name in game.characters]
    carried += [(name, machine(game, name).weapons) for name in game.vehicles]
    return {f"{n}: {w.name}": Arm(w, n) for n, weapons in carried for w in weapons if w.shots}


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


def _call_roll(context: Context, values: Values) -> Rule[None]:
    """A secret roll spends no Benny and no modifier, since either would give it away."""
    game, name, trait = context.game, values["target"], values["trait"]
    check = maneuvering(game, name) if trait == "maneuvering" else trait_check(game, name, trait)
    check = check.plus(Term("the GM's modifier", values["modifier"]), rolls=[values["purpose"]])
    plan = Plan(check, plain_target(values["needs"]))
    if not is_secret_roll(game, values):
        yield from attempt(context, plan)
        return
    lasting = without_single_uses(game)
    (result,) = results_of(lasting, plan, (yield from throw_for(lasting, plan)))
    yield Rolled(name, "test", result.as_known(all_knowing), audience=GM_ONLY)
    yield Resolved(name, check.what, str(result), result.success, audience=GM_ONLY)


def set_condition(context: Context, name: str, condition: str, on: bool) -> Rule[None]:
    if condition in (*STANCES, *setting_of(context.game).party_conditions):
        name = context.game.party_of(name)
    if not on:
        return conditions.lose(context, name, condition, why=RULING)
    if name in context.game.vehicles and condition in PERSONAL:
        raise RefusedError(f"A vehicle is never {condition.capitalize()}, though its crew can be.")
    return conditions.gain(context, name, condition, RULING)
