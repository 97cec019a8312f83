"""The characters and vehicles of an encounter, and the events that change them."""

from typing import Any, Literal

from getaway_events.effects import Effect
from getaway_events.event import GameEvent, Record

Side = Literal["quarry", "pursuer"]
Secrecy = Literal["open", "masked", "hidden"]
SpeedUnit = Literal["km/h", "mph", "m"]  # "m" is metres a round
Sheet = dict[str, Any]  # the keys that only a ruleset understands


class Speed(Record, frozen=True):
    value: float
    unit: SpeedUnit


class Actor(Record, frozen=True, kw_only=True):
    name: str
    side: Side
    secrecy: Secrecy
    sheet: Sheet
    notes: str = ""
    top_speed: Speed | None = None
    wounds: int = 0
    boxes: str = ""  # one letter a filled box, where a ruleset tells kinds of wound apart
    conditions: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()  # the active ones; a sheet gives others
    counters: dict[str, int] = {}  # what is used up in play: "Rifle shots", "Conviction"


class Character(Actor, frozen=True, kw_only=True):
    player: bool = False
    points: int = 0  # Bennies or Edge left
    group: str = ""  # the name of the entry whose `count` made it one of several


class Impairment(Record, frozen=True):
    """What one hit took from a vehicle for good, beside any wounds."""

    handling: int = 0
    speed: int = 0  # per cent of its top speed
    lost: tuple[str, ...] = ()


class Vehicle(Actor, frozen=True, kw_only=True):
    driver: str | None = None
    passengers: tuple[str, ...] = ()
    wrecked: bool = False
    handling: int | None = None
    handling_lost: int = 0
    speed_percent: int = 100
    lost: tuple[str, ...] = ()  # weapons and systems that no longer work
    impairments: tuple[Impairment, ...] = ()  # what makes up those three, the latest last

    @property
    def crew(self) -> tuple[str, ...]:
        return self.passengers if self.driver is None else (self.driver, *self.passengers)

    @property
    def current_handling(self) -> int | None:
        return None if self.handling is None else self.handling - self.handling_lost

    @property
    def current_speed(self) -> Speed | None:
        if self.top_speed is None:
            return None
        return Speed(round(self.top_speed.value * self.speed_percent / 100, 2), self.top_speed.unit)


class CharacterAdded(GameEvent, frozen=True, tag="character-added"):
    character: Character


class CharacterEdited(GameEvent, frozen=True, tag="character-edited"):
    character: Character


class VehicleAdded(GameEvent, frozen=True, tag="vehicle-added"):
    vehicle: Vehicle


class VehicleEdited(GameEvent, frozen=True, tag="vehicle-edited"):
    vehicle: Vehicle


class ActorRemoved(GameEvent, frozen=True, tag="actor-removed"):
    name: str


class SecrecyChanged(GameEvent, frozen=True, tag="secrecy-changed"):
    name: str
    secrecy: Secrecy


class CrewChanged(GameEvent, frozen=True, tag="crew-changed"):
    name: str
    driver: str | None
    passengers: tuple[str, ...]


class CharacterWounded(GameEvent, frozen=True, tag="character-wounded"):
    name: str
    wounds: int  # the new total
    boxes: str = ""


class VehicleWounded(GameEvent, frozen=True, tag="vehicle-wounded"):
    name: str
    wounds: int  # the new total
    wrecked: bool
    boxes: str = ""


class VehicleImpaired(GameEvent, frozen=True, tag="vehicle-impaired"):
    """A vehicle's lasting damage changed, other than its wounds. The fields are the new totals."""

    name: str
    handling_lost: int
    speed_percent: int
    lost: tuple[str, ...]


class ConditionGained(GameEvent, frozen=True, tag="condition-gained"):
    name: str
    condition: str


class ConditionLost(GameEvent, frozen=True, tag="condition-lost"):
    name: str
    condition: str


class PointsChanged(GameEvent, frozen=True, tag="points-changed"):
    name: str | None  # None is the GM's own pool
    currency: str  # "Bennies", "Edge"
    points: int  # the new total


class CounterChanged(GameEvent, frozen=True, tag="counter-changed"):
    name: str
    counter: str
    value: int | None  # None drops the counter, as when a weapon is full again
