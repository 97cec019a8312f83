"""The GM's tools that are particular to these rules."""

from collections.abc import Callable, Iterator
from typing import Final

from getaway_events.action import Values
from getaway_events.dice import Modifier, Resolved, Rolled
from getaway_events.event import GM_ONLY
from getaway_events.wire.offers import Field
from getaway_projections.game import INCAPACITATED, Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, flag, number, titled
from getaway_rules.steps import Offer, RefusedError, Rule, Table
from getaway_rules.systems.savage_worlds.dice import trait_dice
from getaway_rules.systems.savage_worlds.odds import TARGET
from getaway_rules.systems.savage_worlds.traits import ATTRIBUTES, SKILLS, title

from . import cards, conditions, crashes, damage, ranges, turns
from .checks import Plan, maneuvering, trait_check
from .conditions import DISTRACTED, SHAKEN, STANCES, STOPPED
from .escapes import ESCAPED, note_head_start
from .fates import disabled
from .parties import able, is_machine, is_race, kind, running
from .race import WON
from .rolls import attempt, result_of, roll_of

_TRAIT: Final = choice(
    "trait", "Trait", {trait: title(trait) for trait in ("maneuvering", *ATTRIBUTES, *SKILLS)}
)
_CALL: Final = (
    _TRAIT,
    number("modifier", "Modifier", 0, -20, 20),
    number("needs", "Target number", TARGET, 1, 40),
    flag("secret", "In secret"),
)
_CARD: Final = choice("card", "Card", cards.CARDS[::-1], "AS")
_CHARTS: Final = (crashes.OUT_OF_CONTROL, crashes.CRITICAL_HIT)
_TABLE: Final = choice("table", "Table", {str(chart.purpose): chart.name for chart in _CHARTS})
_LEAD: Final = choice("lead", "Range", titled(ranges.BANDS), "short")
_MOVED: Final = choice("moves", "By moving", {"pursuer": "The pursuer", "quarry": "The quarry"})


def _tool(
    action: str,
    label: str,
    rule: Callable[[Table, Values], Rule[None]],
    *fields: Field,
    says: str | Callable[[Values], str] = "",
    secret: bool | Callable[[Values], bool] = False,
) -> Offer:
    return Offer(action, label, None, rule, fields=fields, says=says, secret=secret)


def tools(game: Game) -> Iterator[Offer]:
    yield from _placing_tools(game)
    if dealt := game.initiative.order:
        yield _tool("set-card", "Set a card", _set_card, choice("target", "Whose", dealt), _CARD)
    if game.characters:
        yield _tool(
            "call-roll",
            "Call for a roll",
            _call_roll,
            *(choice("target", "Who", list(game.characters)), *_CALL),
            says=lambda values: (
                f"The GM calls for {title(values['trait'])} from {values['target']}"
            ),
            secret=lambda values: _is_secret(game, values),
        )
    if parties := running(game):
        yield _tool(
            "roll-table",
            "Roll on a table",
            _roll_table,
            *(choice("target", "For", parties), _TABLE),
            says=lambda values: f"The GM calls for a roll on a table for {values['target']}",
        )
    if manned := [party for party in game.parties() if able(game, party)]:
        wrecks_first = sorted(manned, key=lambda p: game.scene.fates.get(p) != crashes.WRECKED)
        yield _tool(
            "crew-damage",
            "Damage a crew",
            _damage_crew,
            *(choice("target", "Of", wrecks_first), number("dice", "d6 for each", 3, 1, 10)),
            says=lambda values: f"The GM rules damage for {_crew_of(game, values['target'])}",
        )


def _crew_of(game: Game, party: str) -> str:
    return f"everybody aboard {party}" if party in game.vehicles else party


def _placing_tools(game: Game) -> Iterator[Offer]:
    if game.scene.outcome or not (parties := game.parties()):
        return
    party = choice("target", "Who", parties)
    quarries, pursuers = game.parties("quarry"), game.parties("pursuer")
    if is_race(game):
        tokens = number("tokens", "Tokens", 0, 0, ranges.goal(game))
        yield _tool("set-tokens", "Set Race Tokens", _set_tokens, party, tokens)
    elif quarries and pursuers:
        pair = choice("quarry", "Quarry", quarries), choice("pursuer", "Pursuer", pursuers)
        yield _tool("set-lead", "Set a range", _set_lead, *pair, _LEAD, _MOVED)
    fates = titled(("out", WON) if is_race(game) else ("out", ESCAPED, "caught"))
    fate = choice("fate", "Fate", fates | {"": "Back in the scene"})
    yield _tool("set-fate", "Put a party out, or back in", _set_fate, party, fate)


def _set_tokens(table: Table, values: Values) -> Rule[None]:
    return ranges.move(table, values["target"], values["tokens"], RULING)


def _set_lead(table: Table, values: Values) -> Rule[None]:
    game, quarry, pursuer = table.game, values["quarry"], values["pursuer"]
    bands = ranges.BANDS.index(values["lead"])
    yield from happen.lead(game, quarry, pursuer, values["lead"], RULING)
    if values["moves"] == "pursuer":
        yield from ranges.move(table, pursuer, ranges.place(game, quarry) - bands)
    else:
        yield from ranges.move(table, quarry, ranges.place(game, pursuer) + bands)


def _set_fate(table: Table, values: Values) -> Rule[None]:
    party, fate = values["target"], values["fate"] or None
    if fate is None and (cause := disabled(table.game, party)):
        raise RefusedError(f"{party} is {cause}. Set its Wounds or its crew to bring it back.")
    yield from happen.fate(table.game, party, fate, RULING)
    if fate is None and not is_race(table.game):  # or it would escape again at once
        yield from note_head_start(table, party)


def _set_card(table: Table, values: Values) -> Rule[None]:
    """A card that is in another hand is swapped for the old one, so none is ever held twice."""
    game, name, card = table.game, values["target"], values["card"]
    old, hand = cards.card_of(game, name), cards.sharing(game, name)
    if old is None or old == card:
        return
    if cards.in_hand(game).count(card) < (2 if card == cards.JOKER else 1):
        yield from cards.take_out(table, card)
        yield from cards.give(table, hand, card, RULING)
    else:
        holder = next(n for n in game.initiative.order if cards.card_of(game, n) == card)
        yield from cards.hand_over(table, hand, card, RULING)
        yield from cards.hand_over(table, cards.sharing(game, holder), old)
    yield from turns.give_way(table)


def _is_secret(game: Game, values: Values) -> bool:
    return bool(values["secret"]) or game.hidden(values["target"])


def _call_roll(table: Table, values: Values) -> Rule[None]:
    """A secret roll spends no Benny and no modifier, since either would give it away."""
    game, name, trait, needs = table.game, values["target"], values["trait"], values["needs"]
    check = maneuvering(game, name) if trait == "maneuvering" else trait_check(game, name, trait)
    check = check.plus(Modifier("the GM's modifier", values["modifier"]))
    if not _is_secret(game, values):
        yield from attempt(table, Plan(check, needs))
        return
    fell = yield from trait_dice(name, check.dice, check.what)
    result = result_of(check, fell, needs)
    yield Rolled(name, "test", roll_of(check, fell, needs), audience=GM_ONLY)
    yield Resolved(name, check.what, str(result), result.success, audience=GM_ONLY)


def _roll_table(table: Table, values: Values) -> Rule[None]:
    party = values["target"]
    if values["table"] == crashes.OUT_OF_CONTROL.purpose:
        return crashes.out_of_control(table, party)
    if not is_machine(table.game, party):
        raise RefusedError(f"{party} is not a vehicle that can take a Critical Hit.")
    return crashes.critical_hit(table, party)


def _damage_crew(table: Table, values: Values) -> Rule[None]:
    crew = able(table.game, values["target"])
    return damage.hurt_by_chance(table, crew, (6,) * values["dice"], "crash damage")


def set_wounds(table: Table, name: str, wounds: int) -> Rule[None]:
    if name in table.game.characters:
        return damage.set_wounds(table, name, wounds, RULING)
    if wounds and kind(table.game, name) == "mount":
        raise RefusedError("Horses are never hurt. Stop it, or put it out of the scene.")
    return crashes.set_wounds(table, name, wounds, RULING)


def set_condition(table: Table, name: str, condition: str, on: bool) -> Rule[None]:
    if condition in (*STANCES, STOPPED):  # these belong to the whole party
        name = table.game.party_of(name)
    if not on:
        return conditions.lose(table, name, condition, why=RULING)
    if name in table.game.vehicles and condition in (SHAKEN, DISTRACTED, INCAPACITATED):
        raise RefusedError(f"A vehicle is never {condition.capitalize()}, though its crew can be.")
    return conditions.gain(table, name, condition, RULING)
