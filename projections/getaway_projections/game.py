"""Defines the game at one moment. It is immutable, so moments share whatever did not change."""

from itertools import filterfalse
from typing import Any, Final

from msgspec import Struct

from getaway_events.cast import Character, Side, Vehicle
from getaway_events.effects import Ability, Effect
from getaway_events.event import EVERYONE, Audience
from getaway_events.scene import Mark, Track, TurnStatus

INCAPACITATED: Final = "incapacitated"
DEAD: Final = "dead"
WON: Final = "won"  # the outcome of a race, and the fate of its winner


class GoneError(LookupError):
    """Somebody or something that an action relies on has left the game."""


class State(Struct, frozen=True, gc=False):
    """The base of all folded state. Its dicts are shared between moments, so never change them."""


class Slot(State, frozen=True):
    """A place in the initiative order."""

    rank: int
    status: TurnStatus
    score: int | None
    card: str | None
    shared: bool = False


class Initiative(State, frozen=True):
    round: int
    slots: dict[str, Slot]

    @property
    def order(self) -> list[str]:
        return sorted(self.slots, key=lambda name: -self.slots[name].rank)

    def having(self, status: TurnStatus) -> list[str]:
        slots = self.slots
        found = [name for name, slot in slots.items() if slot.status == status]
        return sorted(found, key=lambda name: -slots[name].rank) if found[1:] else found


class Fact(State, frozen=True):
    """A labelled note that the scene shows to its audience."""

    text: str
    value: float | None
    audience: Audience


class Scene(State, frozen=True, kw_only=True):
    number: int
    kind: str
    settings: dict[str, Any]
    title: str = ""
    started: bool = False
    outcome: str | None = None
    track: Track | None = None
    facts: dict[str, Fact] = {}
    leads: dict[tuple[str, str], str] = {}  # by quarry and pursuer
    places: dict[str, int] = {}
    fates: dict[str, str] = {}
    engaged: tuple[tuple[str, str], ...] = ()  # the pairs in melee, the earliest first
    effects: tuple[Effect, ...] = ()  # on everybody who rolls in it

    @property
    def winner(self) -> str | None:
        return next((party for party, fate in self.fates.items() if fate == WON), None)


class Game(State, frozen=True, kw_only=True):
    title: str = ""
    ruleset: str = ""
    options: dict[str, Any] = {}
    abilities: tuple[Ability, ...] = ()  # those that the scenario defines
    powers: tuple[dict[str, Any], ...] = ()  # likewise
    characters: dict[str, Character] = {}
    vehicles: dict[str, Vehicle] = {}
    rides: dict[str, str] = {}  # each crew member's vehicle
    sides: dict[str, Side] = {}  # the side of each party that is not hidden, vehicles first
    gm_points: int = 0
    session: int = 1
    scene: Scene = Scene(number=0, kind="", settings={})
    initiative: Initiative = Initiative(0, {})
    marks: dict[tuple[str, str], Mark] = {}

    @property
    def memo_key(self) -> tuple[object, ...]:
        """The whole game as the inputs of a `Memo`, with the order of its dicts.

        The initiative comes first because it is the likeliest part to differ.
        """
        scene, slots = self.scene, self.initiative.slots
        order = [*self.characters, *self.vehicles, *slots, *self.marks]
        return slots, self, order, [*scene.leads, *scene.places, *scene.fates, *scene.facts]

    def has(self, name: str) -> bool:
        return name in self.characters or name in self.vehicles

    def character(self, name: str) -> Character:
        try:
            return self.characters[name]
        except KeyError:
            raise GoneError(name) from None

    def vehicle(self, name: str) -> Vehicle:
        try:
            return self.vehicles[name]
        except KeyError:
            raise GoneError(name) from None

    def actor(self, name: str) -> Character | Vehicle:
        return self.characters.get(name) or self.vehicles.get(name) or self.vehicle(name)

    def mark(self, name: str, key: str) -> Mark:
        return self.marks.get((name, key))

    def ride(self, name: str) -> Vehicle | None:
        """Return the vehicle that a character is aboard, if any."""
        return self.vehicles[self.rides[name]] if name in self.rides else None

    def party_of(self, name: str) -> str:
        """Return an actor's party, which is named for its vehicle, or for a character on foot."""
        return self.rides.get(name, name)

    def hidden(self, name: str) -> bool:
        """Return whether an actor is hidden, or is aboard a hidden vehicle."""
        if self.actor(name).secrecy == "hidden":
            return True
        return name in self.rides and self.vehicles[self.rides[name]].secrecy == "hidden"

    def is_open(self, name: str) -> bool:
        """Return whether everybody may know an actor's sheet."""
        if self.actor(name).secrecy != "open":
            return False
        return name not in self.rides or self.vehicles[self.rides[name]].secrecy != "hidden"

    def parties(self, side: Side | None = None) -> list[str]:
        """Return the parties that are not hidden, whether or not they are still in the scene."""
        return [name for name, own in self.sides.items() if own == side] if side else [*self.sides]

    def members(self, party: str) -> list[str]:
        """Return the characters of a party who are not hidden, its driver first."""
        if party not in self.vehicles:
            return [party]
        crew = self.vehicles[party].crew
        return [name for name in crew if self.characters[name].secrecy != "hidden"]

    def groups(self) -> dict[str, list[str]]:
        """Return the members of each group that an entry's `count` made."""
        found: dict[str, list[str]] = {}
        for who in self.characters.values():
            if who.group:
                found.setdefault(who.group, []).append(who.name)
        return found

    def driver(self, party: str) -> str | None:
        """Return who moves a party: the character at its wheel, or the one on foot."""
        name = self.vehicles[party].driver if party in self.vehicles else party
        return None if name is None or self.character(name).secrecy == "hidden" else name

    def in_play(self, name: str) -> bool:
        """Return whether an actor is visible, in the scene, and not wrecked or incapacitated."""
        actor = self.characters.get(name) or self.vehicles.get(name)
        if actor is None or self.hidden(name) or self.rides.get(name, name) in self.scene.fates:
            return False
        if isinstance(actor, Vehicle):
            return not actor.wrecked
        return INCAPACITATED not in actor.conditions

    def seeing(self, *names: str) -> Audience:
        """Return who may be told what happens to all of these actors."""
        secrets = [*filter(self.hidden, names)]
        return self._insiders(secrets) if secrets else EVERYONE

    def knowing(self, *names: str) -> Audience:
        """Return who may be told the sheets, dice and modifiers of all of these actors."""
        secrets = [*filterfalse(self.is_open, names)]
        return self._insiders(secrets) if secrets else EVERYONE

    def _insiders(self, secrets: list[str]) -> Audience:
        """Return the characters who are, or are aboard, every one of these secret actors."""
        circles = [self.vehicles[n].crew if n in self.vehicles else (n,) for n in secrets]
        return tuple(name for name in circles[0] if all(name in circle for circle in circles))
