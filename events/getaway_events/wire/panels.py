"""The parts of a screen. Each is sent whenever it changes for its viewer."""

from typing import Any, Literal

from getaway_events.cast import Secrecy, Side, SpeedUnit
from getaway_events.scene import Track, TurnStatus
from getaway_events.table import Preferences
from getaway_events.wire.offers import OfferRow
from getaway_events.wire.shape import Role, Shape

TakeBackAnswer = Literal["granted", "declined"]


class SlotRow(Shape, frozen=True, kw_only=True):
    name: str
    status: TurnStatus
    score: int | None = None
    card: str | None = None
    shared: bool = False  # the card is a whole group's
    # A group with a `count` has one row, whose `name` is that of the member who is up next.
    group: str = ""
    members: tuple[str, ...] = ()


class InitiativePanel(Shape, frozen=True):
    round: int
    order: tuple[SlotRow, ...]


class LeadRow(Shape, frozen=True):
    quarry: str
    pursuer: str
    lead: str


class EngagementRow(Shape, frozen=True):
    """Two people in melee. The first engaged the other."""

    name: str
    other: str


class PartyRow(Shape, frozen=True, kw_only=True):
    """A vehicle with its crew, or somebody on foot."""

    name: str
    side: Side
    kind: str  # "foot", or the vehicle's kind: "car", "truck", "motorcycle", "mount", "boat"...
    place: int | None = None
    fate: str | None = None  # why it is out of the scene
    down: bool = False  # somebody on foot who is incapacitated


class FactRow(Shape, frozen=True):
    label: str
    text: str
    value: float | None = None


class BoostRow(Shape, frozen=True, kw_only=True):
    """An active effect on a character, a vehicle or the scene."""

    id: str  # what the GM's `remove-modifier` takes
    name: str
    value: int  # the amount that it adds, or 0 for an effect of another kind
    text: str  # "+2 on the next attack roll"
    rounds: int = 0  # that it has left, if it counts down


class ChasePanel(Shape, frozen=True, kw_only=True):
    kind: str
    started: bool
    outcome: str | None
    leads: tuple[LeadRow, ...]
    parties: tuple[PartyRow, ...]
    facts: tuple[FactRow, ...]
    track: Track | None
    title: str = ""  # the scene's own, if it was given one
    winner: str | None = None  # of a race that is won
    engaged: tuple[EngagementRow, ...] = ()
    boosts: tuple[BoostRow, ...] = ()


class VehicleRow(Shape, frozen=True, kw_only=True):
    name: str
    side: Side
    secrecy: Secrecy
    driver: str | None
    passengers: tuple[str, ...]
    wounds: int
    wrecked: bool
    wound_track: int | None = None  # how many wounds to draw, if not the rulebook's number
    conditions: tuple[str, ...]
    boxes: str = ""
    handling: int | None = None
    top_speed: int | float | None = None
    unit: SpeedUnit | None = None
    lost: tuple[str, ...] = ()
    boosts: tuple[BoostRow, ...] = ()
    counters: dict[str, int] = {}


class CharacterRow(Shape, frozen=True, kw_only=True):
    name: str
    side: Side
    secrecy: Secrecy
    player: bool
    wounds: int
    conditions: tuple[str, ...]
    boxes: str = ""
    group: str = ""  # the name of the entry whose `count` made it one of several
    points: int | None = None
    boosts: tuple[BoostRow, ...] = ()
    counters: dict[str, int] = {}


class EncounterPanel(Shape, frozen=True, kw_only=True):
    title: str
    ruleset: str
    options: dict[str, Any]
    gm_points: int | None = None
    session: int = 1


class WaitingRow(Shape, frozen=True):
    actor: str | None  # None is the GM
    prompt: str  # follows "Waiting for Courier": "to match the stunt"


class SeatRow(Shape, frozen=True, kw_only=True):
    id: str
    name: str
    characters: tuple[str, ...]
    typed_dice: bool


class SeatRequestRow(Shape, frozen=True, kw_only=True):
    id: str  # what `answer-seat-request` takes
    seat: str
    code: str  # four digits that the asker's screen shows too, to tell them from an impostor
    leaving: str | None = None  # the seat that the asker has now, which a grant removes


class TablePanel(Shape, frozen=True, kw_only=True):
    seats: tuple[SeatRow, ...]
    paused: bool
    archived: bool
    secrets_released: bool
    take_back: str | None  # the last of `take_backs`
    autopilot: tuple[str, ...]
    autopilot_stopped: bool
    closed: bool = False  # to newcomers
    take_backs: tuple[str, ...] = ()  # the seats that are asking for one, in the order of asking
    take_back_answer: TakeBackAnswer | None = None  # to your own, until you move or ask again
    seat_requests: tuple[SeatRequestRow, ...] = ()  # for the GM, in the order of asking
    preferences: Preferences | None = None  # your own seat's, once it has set any


class YouPanel(Shape, frozen=True, kw_only=True):
    role: Role
    seat: str | None
    characters: tuple[str, ...]


class TakeBackRow(Shape, frozen=True, kw_only=True):
    """A seat's request for a take-back, with all that granting it would undo."""

    seat: str
    move: str | None  # None if the seat has made no move lately
    to: int | None  # the seq that play would return to, for `GET {id}/rewind/{seq}`
    later: tuple[str, ...]  # the actions since that move


class TimelinePanel(Shape, frozen=True):
    """Names the action that undo would take back and the one that redo would restore. GM only."""

    undo: str | None
    redo: str | None
    take_backs: tuple[TakeBackRow, ...] = ()


class Panels(Shape, frozen=True, kw_only=True):
    initiative: InitiativePanel | None = None
    chase: ChasePanel | None = None
    vehicles: tuple[VehicleRow, ...] | None = None
    characters: tuple[CharacterRow, ...] | None = None
    # By name, each actor that the viewer knows, with the keys of a scenario file.
    sheets: dict[str, dict[str, Any]] | None = None
    encounter: EncounterPanel | None = None
    offers: tuple[OfferRow, ...] | None = None
    waiting: tuple[WaitingRow, ...] | None = None
    table: TablePanel | None = None
    you: YouPanel | None = None
    timeline: TimelinePanel | None = None
