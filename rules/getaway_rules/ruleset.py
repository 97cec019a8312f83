"""Defines what a ruleset gives the engine. Each is a package under `rulesets` with a `RULESET`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Character
from getaway_events.effects import Ability
from getaway_events.table import FreeResult
from getaway_events.wire.http import AbilityRow
from getaway_events.wire.offers import Odds
from getaway_projections.game import Game
from getaway_rules.effects.abilities import Catalogue
from getaway_rules.effects.vocabulary import Vocabulary
from getaway_rules.sheet_drafts import SheetReader
from getaway_rules.steps import Context, Knows, Offer, Rule, nothing

Move = tuple[Offer, Values]


class Blank(Struct, frozen=True):
    """A form with no keys."""


@dataclass(frozen=True, kw_only=True)
class SceneKind:
    """The rules of one kind of scene, as functions that keep no state of their own.

    The engine calls them after every action and correction. `judge` and `advance` are called
    repeatedly, and must yield nothing once all is in order.
    """

    label: str
    settings: type[Struct] = Blank  # the keys of `[scene]`, beside its kind
    outcomes: tuple[str, ...]
    # What may be done between actions, while the scene runs. One of them always passes.
    offers: Callable[[Game], Iterable[Offer]]
    # The outcome, once the scene is decided for every party.
    outcome: Callable[[Game], str | None]
    # Once, when the scene is set: lay its track, and drop what only lasted for the scene before.
    set_up: Callable[[Context], Rule[None]] = nothing
    # Keep leads, places and fates in line with the cast. It runs before the start and in the
    # middle of an action too, so it neither asks nor rolls.
    judge: Callable[[Context], Rule[None]] = nothing
    # One step of the flow of turns and rounds. It runs only between actions, and may ask and roll.
    advance: Callable[[Context], Rule[None]] = nothing
    leads: tuple[str, ...] = ()  # the leads at which a party can arrive late
    # Put a party that has just arrived at one of the `leads`. `judge` places all other newcomers.
    arrive: Callable[[Context, str, str], Rule[None]] = nothing
    # Whether each side is told what the other must not know. That limits who may claim whom.
    secret_sides: bool = False


@dataclass(frozen=True, kw_only=True)
class Downtime:
    """What a ruleset adds to the time between scenes. With none, all harm lasts until mended."""

    # The conditions that pass within minutes. Every other one lasts, and is saved with the cast.
    passing: tuple[str, ...] = ()
    # The kinds of effect that only the rules' code gives and that last, such as an injury, each
    # with the words that its `of` can hold.
    lasting_kinds: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What so many hours of rest do for one actor, such as ending Fatigue. It cannot ask or roll.
    rest: Callable[[Context, str, int], Rule[None]] = nothing
    # The vehicle that somebody on foot left during this scene, and whether they drove it.
    last_ride: Callable[[Game, str], tuple[str, bool] | None] = lambda game, name: None
    # Whether a new session gives everybody their starting points again.
    refreshes_points: Callable[[Game], bool] = lambda game: True


class Notation(Protocol):
    """A roll as it is typed in chat or given to `getaway odds`."""

    @property
    def dice(self) -> int:
        """The number of dice that it throws, before any aces."""

    @property
    def results(self) -> int:
        """The number of results that it gives."""

    def odds(self, target: int | None) -> Odds:
        """Return the chance of each outcome in at least one of the results."""

    def roll(self) -> Rule[list[FreeResult]]:
        """Make the roll, yielding only throws."""


def take_the_usual(game: Game, knows: Knows, offers: Sequence[Offer]) -> Move:
    """Choose the usual offer, or else one that passes. This is the default advice."""
    return min(offers, key=lambda offer: (not offer.usual, not offer.passes)), {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    """Everything that the engine and the server need from one game's rules."""

    id: str
    title: str
    credit: str
    package: str  # holds reminders.toml, stock.toml and examples/*.toml
    system: str | None = None  # the package of the core that it builds on, with more reminders
    scenes: dict[str, SceneKind]

    # The keys that a scenario file has beside those that every ruleset has.
    character_sheet: type[Struct]
    vehicle_sheet: type[Struct]  # `kind` picks its picture, and `handling` shows in its panel
    switches: type[Struct] = Blank

    currency: str
    starting_points: Callable[[Character], int]
    # Gives a newcomer whatever else their sheet says that they start with, such as Fatigue.
    outfit: Callable[[Game, Character], Character] = lambda _, who: who
    gm_points_per_player: int | None = None  # None where the GM has no pool
    wound_track: int  # how many wounds to draw
    # How many to draw for one vehicle, where that follows from what anybody can see of it.
    vehicle_wound_track: Callable[[Game, str], int] | None = None
    most_wounds: int  # how many the GM can set
    conditions: tuple[str, ...]
    # The GM's corrections, with all that follows from them: name, wounds; name, condition, on.
    set_wounds: Callable[[Context, str, int], Rule[None]]
    set_condition: Callable[[Context, str, str, bool], Rule[None]]
    tools: Callable[[Game], Iterable[Offer]] = lambda _: ()
    downtime: Downtime = Downtime()
    # The keys of marks whose values name actors. A removed actor is taken out of those.
    naming_marks: tuple[str, ...] = ()
    # Ignored. The first release's manual shows it, so a ruleset may still give it.
    tools_read: Callable[[Game], object] | None = None

    # The words for rolls that the GM's modifiers and a scenario's own abilities can use.
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    # Its own abilities together with those of a scenario. None if its sheets have no abilities.
    catalogue: Callable[[tuple[Ability, ...]], Catalogue] | None = None
    # Checks one of a scenario's `[[powers]]` at a place, and returns it as it is stored.
    read_power: Callable[[object, str], dict[str, Any]] | None = None
    # What becomes of each ability on a character's sheet.
    explain: Callable[[Game, str], Iterable[AbilityRow]] = lambda game, name: ()

    # Reads one free roll, in lower case and with no spaces. Returns None for a text that is not
    # this ruleset's, and raises RefusedError for one that is, but is faulty.
    notation: Callable[[str], Notation | None] = lambda _: None
    notation_hint: str = ""  # examples of it, for an error message
    # Reads exported files and pasted text. It raises RefusedError for a text that holds no sheet.
    read_sheets: SheetReader | None = None
    # The autopilot's choice among one actor's offers, from what that actor knows.
    advise: Callable[[Game, Knows, Sequence[Offer]], Move] = take_the_usual

    def fresh(self, game: Game, who: Character) -> Character:
        """Return a character as it enters the encounter."""
        return self.outfit(game, replace(who, points=self.starting_points(who)))

    def abilities(self, game: Game, name: str) -> tuple[AbilityRow, ...]:
        return tuple(self.explain(game, name))

    def scene(self, game: Game) -> SceneKind:
        return self.scenes[game.scene.kind]
