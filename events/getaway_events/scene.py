"""Events that move a scene: its rounds, turns, leads and outcome."""

from typing import Any, Literal

from getaway_events.event import GameEvent, Record

TurnStatus = Literal["waiting", "acting", "holding", "done"]
TrackStyle = Literal["bands", "leads", "race", "route", "clock", "fight", "melee", "cards"]
Mark = int | float | str | bool | tuple[str, ...] | None


class Hazard(Record, frozen=True):
    """What a Complication means on the cards of one suit."""

    suit: str  # "S", "H", "D", "C" or "Joker"
    modifier: int
    price: str  # of a failure: "Bumped"


class Track(Record, frozen=True):
    """How to draw a scene.

    bands: parties stand at their places on an endless line; `labels` name the gaps from 0 up.
    leads: each pursuer stands at its lead behind its quarry; `labels` are the leads, nearest first.
    race: places are tokens, from 0 to `length`; `labels` name the even stretches of the course.
    route: places are indexes into `labels`.
    clock: the facts with a `value` are spans of time, in seconds.
    fight: as `bands`, but nobody is on the road, and those who are engaged stand together.
    melee: the two sides face each other.
    cards: places are card numbers, from 1; `labels` are the cards ("QS", "10H", "Joker", or ""
    while face down), and `length` is the number of the finish card, if there is one.
    """

    style: TrackStyle
    labels: tuple[str, ...] = ()
    length: int | None = None
    hazards: tuple[Hazard, ...] = ()


class EncounterOpened(GameEvent, frozen=True, tag="encounter-opened"):
    title: str
    ruleset: str
    options: dict[str, Any]


class OptionsChanged(GameEvent, frozen=True, tag="options-changed"):
    options: dict[str, Any]


class SceneSet(GameEvent, frozen=True, tag="scene-set"):
    """A new scene, not yet started. The cast stays; leads, places, turns and marks are cleared."""

    kind: str
    settings: dict[str, Any]
    title: str = ""


class SessionBegan(GameEvent, frozen=True, tag="session-began"):
    """The next game session began. The first one begins with the encounter, and has no event."""


class SceneStarted(GameEvent, frozen=True, tag="scene-started"):
    pass


class SceneDecided(GameEvent, frozen=True, tag="scene-decided"):
    outcome: str


class TrackLaid(GameEvent, frozen=True, tag="track-laid"):
    track: Track
    shift: int = 0  # it has grown by this much at the rear, which is added to every place


class FactNoted(GameEvent, frozen=True, tag="fact-noted"):
    """A fact is shown beside the track, to this event's audience. An empty text removes it."""

    label: str
    text: str
    value: float | None = None


class RoundBegan(GameEvent, frozen=True, tag="round-began"):
    """A round began. This clears the initiative order, except for those who are holding."""

    round: int


class InitiativeSet(GameEvent, frozen=True, tag="initiative-set"):
    name: str
    rank: int  # the order runs from the highest down; equals stay in the order they were set
    score: int | None = None
    card: str | None = None
    shared: bool = False  # the card is a whole group's


class InitiativeLost(GameEvent, frozen=True, tag="initiative-lost"):
    name: str


class TurnChanged(GameEvent, frozen=True, tag="turn-changed"):
    name: str
    status: TurnStatus


class LeadChanged(GameEvent, frozen=True, tag="lead-changed"):
    quarry: str
    pursuer: str
    lead: str | None  # None when the one no longer chases the other


class Moved(GameEvent, frozen=True, tag="moved"):
    name: str
    place: int


class EngagementChanged(GameEvent, frozen=True, tag="engagement-changed"):
    """Two people are now engaged in melee, or no longer are."""

    name: str
    other: str
    engaged: bool


class FateMet(GameEvent, frozen=True, tag="fate-met"):
    """A party is out of the scene ("escaped", "caught", "wrecked"), or back in it with None."""

    name: str
    fate: str | None


class Marked(GameEvent, frozen=True, tag="marked"):
    """A ruleset's own bookkeeping, such as the actions left. No panel or journal shows it."""

    name: str  # empty for the scene itself
    key: str
    value: Mark


class Narrated(GameEvent, frozen=True, tag="narrated"):
    text: str
