"""Complications, Critical Failures, lost control and wrecks (CH-14, CH-15, CH-18, CH-20)."""

from typing import Final

from getaway_projections.game import Game
from getaway_projections.journal.sentences import spell_card
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import number
from getaway_rules.steps import Ask, Context, Offer, Rule, ask
from getaway_rules.systems.savage_worlds import cards, conditions, turns
from getaway_rules.systems.savage_worlds.actions.turn import done, used
from getaway_rules.systems.savage_worlds.checks import Plan, maneuvering, preview
from getaway_rules.systems.savage_worlds.dice import TraitDice
from getaway_rules.systems.savage_worlds.harm.crashes import out_of_control, roll_for
from getaway_rules.systems.savage_worlds.harm.wounds import hurt_by_chance
from getaway_rules.systems.savage_worlds.parties import able, driver, drives, maneuvering_skill
from getaway_rules.systems.savage_worlds.rolls import attempt

from . import row
from .bumps import bump
from .groups import leads_group, moving_with, with_group_rolls

STUMBLING: Final = "stumbling"  # a party whose driver loses the rest of this turn, or the next
FIRED: Final = "fired"  # a mark on a party: the last round in which it attacked on its own card
_FUMBLED: Final = "fumbled"  # a mark on a party, until its Critical Failure has been played out
_COMPLICATION: Final = "complication"
_LOST_TURN, _TIRED, _TIRED_MOUNT = "loses the turn", "Fatigue", "the mount is Fatigued"
# By maneuvering skill, what each face of a d6 makes of a Critical Failure.
_MISHAPS: Final = {
    "athletics": (_TIRED, _LOST_TURN) * 3,
    "riding": (_LOST_TURN, _LOST_TURN, _TIRED_MOUNT, _TIRED_MOUNT, _TIRED, _TIRED),
}


def note_roll(context: Context, name: str, rolls: frozenset[str], fell: TraitDice) -> Rule[None]:
    """Note an attack, and a driver's Critical Failure, which counts once the action is over."""
    game = context.game
    if not (game.scene.started and game.in_play(name)):
        return
    party = game.party_of(name)
    if "maneuvering" in rolls and fell.critical and drives(game, name):
        yield from happen.mark(game, party, _FUMBLED, True)
    is_attack = "attack" in rolls and turns.acting(game) == name
    if is_attack and driver(game, party) in cards.sharing(game, name):
        yield from happen.mark(game, party, FIRED, game.initiative.round)


def fumbler(game: Game) -> str | None:
    """Return a party whose Critical Failure has yet to be played out, if any."""
    return next((party for party in game.sides if game.mark(party, _FUMBLED)), None)


def critical_failure(context: Context, party: str) -> Rule[None]:
    """Play out a Critical Failure. One that was rolled and also inflicted counts only once."""
    yield from happen.mark(context.game, party, _FUMBLED, None)
    if not context.game.in_play(party):
        return
    if not (mishaps := _MISHAPS.get(maneuvering_skill(context.game, party))):
        yield from out_of_control(context, party)
        return
    mishap = mishaps[(yield from roll_for(context, party, "other", (6,), "Critical Failure")) - 1]
    yield happen.resolved(context.game, party, "Critical Failure", mishap, None)
    for each in moving_with(context.game, party):
        if mishap == _LOST_TURN:
            yield from conditions.gain(context, each, STUMBLING)
        elif tired := each if mishap == _TIRED_MOUNT else driver(context.game, each):
            yield from conditions.tire(context, tired, "")


def is_stumbling(game: Game, name: str) -> bool:
    return conditions.has(game, game.party_of(name), STUMBLING) and drives(game, name)


def lose_turn(context: Context, name: str) -> Rule[None]:
    yield happen.narrate(context.game, f"{name} loses the turn", name)
    yield from conditions.lose(context, context.game.party_of(name), STUMBLING)
    yield from turns.end_turn(context, name)


def faces_complication(game: Game, name: str) -> bool:
    """Return whether somebody is starting a turn as a driver on a Club, and has yet to roll."""
    is_club = str(cards.card_of(game, name)).endswith("C")
    if not is_club or done(game, name) or _COMPLICATION in used(game, name):
        return False
    return drives(game, name) and leads_group(game, game.party_of(name))


def _plan_complication(game: Game, name: str) -> Plan:
    modifier = Term("Chase Card", row.hazard_under(game, game.party_of(name)).modifier)
    return with_group_rolls(game, Plan(maneuvering(game, name).plus(modifier)))


def complication_offer(game: Game, name: str) -> Offer:
    """Return the offer to keep a Club, for a driver who could still buy another card."""
    return Offer(
        "keep",
        "Keep the Club, and face its Complication",
        name,
        lambda context, _: complication(context, name),
        passes=True,
        usual=True,
        cite="CH-14",
        preview=lambda knows, _: preview(game, knows, _plan_complication(game, name)),
    )


def complication(context: Context, name: str) -> Rule[None]:
    game, party = context.game, context.game.party_of(name)
    card, price = row.card_under(game, party), row.hazard_under(game, party).price
    yield from turns.use(context, name, _COMPLICATION)
    where = f"card {row.place(game, party)}, {spell_card(card)}"
    yield happen.narrate(game, f"A Club brings {party} a Complication on {where}", party)
    if (yield from attempt(context, _plan_complication(game, name), "Complication roll")).success:
        return
    if price == row.CRITICAL_FAILURE:
        yield from critical_failure(context, party)
    else:
        yield from bump(context, party, -2 if price == row.BUMPED_TWO else -1)


def keep_control(context: Context, vehicle: str, dealer: str | None) -> Rule[None]:
    """Have the driver of a damaged vehicle roll to avoid going Out of Control and being Bumped."""
    if not context.game.in_play(vehicle):
        return
    if name := driver(context.game, vehicle):
        plan = Plan(maneuvering(context.game, name))
        if (yield from attempt(context, plan, "roll to keep control")).success:
            return
    yield from happen.mark(context.game, vehicle, _FUMBLED, None)
    yield from out_of_control(context, vehicle)
    yield from bump(context, vehicle, by=dealer)


def hurt_crew(context: Context, vehicle: str) -> Rule[None]:
    """Deal a wreck's damage to those aboard, once the GM has confirmed the dice."""
    if not able(context.game, vehicle):
        return
    dice = number("dice", "d6 for each (5 at high speed)", 3, 0, 10)
    label = f"Damage everybody aboard {vehicle}"
    offers = [Offer("concede", label, None, fields=(dice,), passes=True, usual=True, cite="CH-20")]
    answer = yield from ask(Ask(None, "wreck", "to confirm the wreck's damage", lambda _: offers))
    if sides := (6,) * answer.values["dice"]:
        yield from hurt_by_chance(context, able(context.game, vehicle), sides, "crash damage")
