"""Gives a replayed action the dice and cards that it had, and fresh ones where it lacks any."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import TypeGuard

from msgspec.structs import replace

from getaway_events.action import Drawn, Thrown
from getaway_events.event import GameEvent
from getaway_rules.engine.randomness import Randomness
from getaway_rules.steps import Draw, Throw


class _Die:
    """A recorded die: its first face, and then the face after each of its aces."""

    def __init__(self, sides: int, *faces: int) -> None:
        self.sides, self.faces = sides, deque(faces)


class RecordedDice:
    """Gives each roll its own recorded dice, and asks `otherwise` for just the missing ones."""

    def __init__(self, events: Iterable[GameEvent], otherwise: Randomness) -> None:
        self._otherwise = otherwise
        self._thrown = defaultdict[object, list[Thrown]](list)  # by actor and purpose
        self._lots = defaultdict[str | None, deque[str]](deque)
        self._aced: list[_Die] = []  # in the last throw, so the next throw is theirs
        self._fresh: list[int] = []  # how many were missing, in each throw or draw since `mark`
        for event in events:
            if isinstance(event, Thrown):
                self._thrown[event.actor, event.purpose].append(event)
            elif isinstance(event, Drawn):
                self._lots[event.actor].append(event.lot)

    def throw(self, throw: Throw) -> tuple[int, ...]:
        goes_on = throw.aces and tuple(die.sides for die in self._aced) == throw.sides
        dice = self._aced if goes_on else _match(throw.sides, self._take_roll(throw))
        if missing := [die for die in dice if not die.faces]:
            fresh = self._otherwise.throw(replace(throw, sides=tuple(d.sides for d in missing)))
            for die, face in zip(missing, fresh, strict=True):
                die.faces.append(face)
        self._fresh.append(len(missing))
        self._aced = [die for die in dice if throw.aces and die.faces[0] == die.sides]
        return tuple(die.faces.popleft() for die in dice)

    def draw(self, draw: Draw) -> str:
        lots = self._lots[draw.actor]
        had = bool(lots) and lots[0] in draw.lots
        self._fresh.append(not had)
        return lots.popleft() if had else self._otherwise.draw(draw)

    def mark(self, events: Iterable[GameEvent]) -> list[GameEvent]:
        """Return the events that were played since the last call, with what is fresh marked."""
        counts, self._fresh = iter(self._fresh), []
        return [_with_fresh(e, next(counts)) if is_random(e) else e for e in events]

    def _take_roll(self, throw: Throw) -> list[_Die]:
        """Remove the first unused record of this roll, with its aces, and return its dice."""
        unused = self._thrown[throw.actor, throw.purpose]
        at = next((n for n, thrown in enumerate(unused) if _is_for(thrown, throw)), None)
        if at is None:
            return []
        first = unused.pop(at)
        rolling = dice = [_Die(*die) for die in zip(first.sides, first.faces, strict=True)]
        while throw.aces and at < len(unused):
            rolling = [die for die in rolling if die.faces[-1] == die.sides]
            if unused[at].sides != tuple(die.sides for die in rolling):
                break
            for die, face in zip(rolling, unused.pop(at).faces, strict=True):
                die.faces.append(face)
        return dice


def _is_for(thrown: Thrown, throw: Throw) -> bool:
    """Return whether a record is of this roll. An older log does not say, so its dice decide."""
    if thrown.what:
        return thrown.what == throw.topic
    return not set(thrown.sides).isdisjoint(throw.sides)


def _match(wanted: tuple[int, ...], had: list[_Die]) -> list[_Die]:
    """Return a recorded die for each wanted one, or else a die with no faces.

    If the number of dice is the same, a die that was not changed keeps its position. So a trait
    die that has become a d6 does not take the Wild Die's face.
    """
    kept = {}
    if len(had) == len(wanted):
        kept = {n: die for n, die in enumerate(had) if die.sides == wanted[n]}
    spare = defaultdict[int, deque[_Die]](deque)
    for n, die in enumerate(had):
        if n not in kept:
            spare[die.sides].append(die)
    return [
        kept.get(n) or (spare[sides].popleft() if spare[sides] else _Die(sides))
        for n, sides in enumerate(wanted)
    ]


def is_random(event: GameEvent) -> bool:
    return isinstance(event, Thrown | Drawn)


def is_fresh(event: GameEvent) -> TypeGuard[Thrown | Drawn]:
    return isinstance(event, Thrown | Drawn) and bool(event.fresh)


def unmarked(event: GameEvent) -> GameEvent:
    """Return an event without the mark that an earlier fix put on it."""
    return _with_fresh(event, 0) if is_fresh(event) else event


def _with_fresh(event: GameEvent, count: int) -> GameEvent:
    return replace(event, fresh=count if isinstance(event, Thrown) else bool(count))
