"""The autopilot's choices in a fight: whom to attack and how, and when to do something else."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.marks import counted
from getaway_rules.ruleset import Move
from getaway_rules.steps import Offer

from ..conditions import DODGING, can_move, has
from ..odds import chance, spread
from ..pools import dice_in
from ..round import budget
from ..round.attacks import described
from ..round.escapes import dodge_test
from ..round.fray import friends
from ..round.plans import attack_test
from ..round.reactions import Dive, cover_to_hand
from ..round.turns import TAKEN, turns_of
from ..settings import CLOSE_QUARTERS
from .estimates import Shot, best_attack, harm, risk, standing_foes

ROUNDS_AHEAD: Final = 2  # for which a lasting advantage is counted
_A_HOLD: Final = 0.6  # the worth of holding somebody who could bolt, beside putting them down
_A_CHASE: Final = 0.45  # the chance of getting away after a bolt

Weighed = tuple[float, Offer, Values]


class Outlook:
    """How a fight stands for one character. Gains and losses are shares of a whole side."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        self.foes = standing_foes(game, name)
        self.friends = [each for each in friends(game, name) if game.in_play(each)]

    @cached_property
    def best_attack(self) -> tuple[Shot, Values]:
        return best_attack(self.game, self.name, self.foes)

    @cached_property
    def _threats(self) -> list[Shot]:
        return [best_attack(self.game, foe, [self.name])[0] for foe in self.foes]

    def gain(self, done: float) -> float:
        return done / max(1, len(self.foes))

    def offence(self, attacks: float) -> float:
        """Return what so many attacks would gain."""
        return self.gain(risk([self.best_attack[0]], attacks))

    def danger(self, harder: int = 0, rounds: int = 1) -> float:
        """Return what the foes' attacks would cost, if they are spread over the whole side."""
        side = 1 + len(self.friends)
        return risk(self._threats, rounds * budget.TURN / side, harder) / side

    @property
    def balance(self) -> float:
        """What the next rounds would gain, less what they would cost."""
        attacks = ROUNDS_AHEAD * budget.TURN * turns_of(self.game, self.name)
        return self.offence(attacks) - self.danger(rounds=ROUNDS_AHEAD)

    @cached_property
    def wants_out(self) -> bool:
        """Whether this is a quarry who has a better chance in a chase than in the fight."""
        if not _could_bolt(self.game, self.name):
            return False
        attacks = budget.TURN * turns_of(self.game, self.name)
        offence, danger = self.gain(attacks * harm(self.best_attack[0])), self.danger()
        return offence <= _A_CHASE * (offence + danger)


def _could_bolt(game: Game, name: str) -> bool:
    party = game.party_of(name)
    is_runner = game.actor(party).side == "quarry" and game.driver(party) == name
    return game.scene.kind == CLOSE_QUARTERS and is_runner and can_move(game, party)


def _targets(game: Game, offer: Offer) -> list[str]:
    named = (str(choice.value) for choice in offer.fields[0].choices)
    return [name for name in named if name in game.characters and game.in_play(name)]


def _dodge(outlook: Outlook) -> float:
    """Return the worth of a dodge. It wins no fight, so it must buy time for something else."""
    game, name = outlook.game, outlook.name
    has_more_turns = counted(game, name, TAKEN) < turns_of(game, name)
    friends_fight = any(not has(game, friend, DODGING) for friend in outlook.friends)
    if has(game, name, DODGING) or not (outlook.wants_out or has_more_turns or friends_fight):
        return 0
    shares = enumerate(spread(dice_in(game, dodge_test(game, name))))
    after = sum(share * outlook.danger(max(0, hits - 1)) for hits, share in shares if share > 0.01)
    return (outlook.danger() - after) * (_A_CHASE if outlook.wants_out else 1)


def _grabs(outlook: Outlook, offer: Offer) -> Iterator[Weighed]:
    game = outlook.game
    for target in (each for each in _targets(game, offer) if _could_bolt(game, each)):
        grab = replace(described(game, outlook.name, {"target": target}), kind="grab")
        test = attack_test(game, grab)
        held = chance(dice_in(game, test), test.needed)
        yield outlook.gain(held * _A_HOLD), offer, {"target": target}


def weigh_moves(outlook: Outlook, offers: Sequence[Offer]) -> Iterator[Weighed]:
    """Yield what each move would be worth, if the rest of the turn went on it."""
    game, name = outlook.game, outlook.name
    for offer in offers:
        if offer.action == "attack" and (targets := _targets(game, offer)):
            is_usual = targets == outlook.foes
            shot, values = outlook.best_attack if is_usual else best_attack(game, name, targets)
            if values:
                attacks = max(1, budget.left(game, name))
                # Even a hopeless attack is better than none.
                yield outlook.gain(risk([shot], attacks)) + 1e-9, offer, values
        elif offer.action == "dodge":
            yield _dodge(outlook), offer, {}
        elif offer.action == "abduct":
            yield from _grabs(outlook, offer)
        elif offer.action == "search" and not any(each.action == "attack" for each in offers):
            yield 1e-9, offer, {}


def dive(outlook: Outlook, offer: Dive) -> Move | None:
    """Dive if the cover, which lasts, is worth more than the action. A bolt needs that action."""
    game, name = outlook.game, outlook.name
    slot = game.initiative.slots.get(name)
    is_spare = game.initiative.round == 1 and slot is not None and budget.left(game, name) > 0
    if outlook.wants_out and not is_spare:
        return None
    ends_soon = outlook.wants_out or any(_could_bolt(game, foe) for foe in outlook.foes)
    rounds = 1 if ends_soon else ROUNDS_AHEAD
    saved = outlook.danger(0, rounds) - outlook.danger(cover_to_hand(game), rounds)
    cost = outlook.offence(1) if not (slot and slot.status == "done" and is_spare) else 0
    return (offer, {}) if saved > max(cost, _dodge(outlook) * outlook.wants_out) else None
