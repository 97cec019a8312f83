"""Rolls as they are typed: each ruleset's own shorthand, and plain dice such as `3d6+2`."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from getaway_events.dice import Die, Modifier, Roll
from getaway_events.wire.offers import Odds
from getaway_rules.engine.randomness import Luck
from getaway_rules.ruleset import Notation
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError, Rule, Throw, throw

MAX_DICE: Final = 100
MAX_SIDES: Final = 100


@dataclass(frozen=True)
class PlainDice:
    text: str
    count: int
    sides: int
    bonus: int

    def odds(self, target: int | None) -> Odds:
        if target is None:
            raise RefusedError(f"{self.text} has no usual target, so name one.")
        ways = [1]  # to make each total, from the lowest up
        for _ in range(self.count):
            running = [0] * self.sides + [*accumulate(ways + [0] * (self.sides - 1))]
            ways = [high - low for low, high in zip(running, running[self.sides :], strict=False)]
        short = max(0, target - self.bonus - self.count)
        return Odds(success=sum(ways[short:]) / self.sides**self.count)

    def roll(self) -> Rule[Roll]:
        faces = yield from throw(None, "other", [self.sides] * self.count, self.text)
        return Roll(
            what=self.text,
            dice=tuple(Die(self.sides, (face,)) for face in faces),
            modifiers=(Modifier("modifier", self.bonus),) if self.bonus else (),
            total=sum(faces) + self.bonus,
        )


def read_notation(typed: str) -> Notation:
    """Rulesets are given it in lower case, with no spaces."""
    text = spelling.plain(typed[:100]).replace(" ", "")
    for ruleset in rulesets().values():
        if notation := ruleset.notation(text):
            return notation
    parts = re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,4})?", text)
    if parts is None:
        examples = ", ".join(filter(None, (each.notation_hint for each in rulesets().values())))
        raise RefusedError(f"{spelling.quote(typed)} is not a roll. Try {examples} or 3d6+1.")
    count, sides = int(parts[1] or 1), int(parts[2])
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        raise RefusedError(f"A roll takes 1 to {MAX_DICE} dice, of 2 to {MAX_SIDES} sides.")
    return PlainDice(text, count, sides, int(parts[3] or 0))


def roll_freely(typed: str, luck: Luck) -> Roll:
    rule = read_notation(typed).roll()
    try:
        step = next(rule)
        while isinstance(step, Throw):
            step = rule.send(luck.throw(step))
    except StopIteration as end:
        roll: Roll = end.value
        return roll
    raise TypeError("a free roll can only throw dice")
