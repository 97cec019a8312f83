"""What a rule is: a generator that yields events, dice and questions, and is sent the answers."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, ClassVar, TypeAlias, TypeVar

from msgspec import Struct

from getaway_events.action import Answered, Values
from getaway_events.dice import Purpose
from getaway_events.event import GameEvent
from getaway_events.wire.messages import Code
from getaway_events.wire.offers import Edit, Field, Preview
from getaway_projections.game import Game

T = TypeVar("T")
Rule: TypeAlias = Generator["GameEvent | Ask | Throw | Draw", Any, T]
# A long computation, which yields wherever it may be paused so that other encounters can run.
Work: TypeAlias = Generator[None, None, T]
# Takes an actor's name, and returns whether the viewer may know that actor's numbers.
Knows: TypeAlias = Callable[[str], bool]


class RefusedError(Exception):
    """The command is against the rules. Its message says why, and nothing is stored."""

    code: ClassVar[Code] = "invalid"

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.field = field


class StaleError(RefusedError):
    code = "stale"


class ForbiddenError(RefusedError):
    code = "forbidden"


class Context:
    """Gives a running rule the game. Read `game` again after each yield, since it then changes."""

    __slots__ = ("game",)

    def __init__(self, game: Game) -> None:
        self.game = game


Table = Context  # the name under which the first release's manual shows it


def all_knowing(name: str) -> bool:
    return True


def nothing(*_: object) -> Rule[None]:
    """The rule that does nothing."""
    yield from ()


class Offer(Struct, frozen=True):
    """Something that an actor or the GM may do. Its actor, action and key identify it."""

    action: str
    label: str
    actor: str | None  # None is the GM
    rule: Callable[[Context, Values], Rule[None]] = nothing  # unused for the answer to a question
    key: str = ""
    fields: tuple[Field, ...] = ()
    passes: bool = False  # the choice that does least
    usual: bool = False  # the choice that most players want
    confirm: str = ""  # for a final move: what it costs, which clients show before they take it
    cite: str = ""  # a key of the ruleset's reminders, sent as `OfferRow.rule`
    says: str | Callable[[Values], str] = ""  # the journal's sentence; none if empty
    secret: bool | Callable[[Values], bool] = False  # for its actor's player and the GM alone
    preview: Callable[[Knows, Values], Preview | None] | None = None
    weighed: tuple[str, ...] = ()  # the fields whose every choice shows its odds
    edits: tuple[Edit, ...] = ()  # the figures that a GM's tool changes, so a click can open it
    # For a tool whose form starts from what is there, such as a sheet: returns that, by field.
    # When the tool is played again, only what the GM changed of it is applied.
    present: Callable[[Game, Values], Values] | None = None

    @property
    def defaults(self) -> Values:
        return {field.name: field.default for field in self.fields}


class Ask(Struct, frozen=True):
    """A question. The rule that yields it waits, and is sent the `Answered` event.

    The GM can change anything meanwhile, so the options are worked out from the game as it then
    is. If none is left, or the one who is asked leaves play, `GoneError` is raised in the rule.
    """

    actor: str | None
    topic: str
    prompt: str  # follows "Waiting for Courier"
    options: Callable[[Game], Sequence[Offer]]
    private: bool = False  # outsiders are not told what is being asked


class Throw(Struct, frozen=True):
    """A request for dice. The rule is sent one face for each of the `sides`, rolled or typed in."""

    actor: str | None
    purpose: Purpose
    sides: tuple[int, ...]
    what: str  # "Driving", "ram damage". Any details follow in brackets.
    aces: bool = False  # the dice that show their top face will be thrown again

    @property
    def topic(self) -> str:
        """Return `what` without its details, which a correction can change."""
        return self.what.partition(" (")[0]


class Draw(Struct, frozen=True):
    """A request for a random pick. The rule is sent one of the `lots`."""

    actor: str | None
    lots: Sequence[str]


def ask(question: Ask) -> Rule[Answered]:
    answer: Answered = yield question
    return answer


def throw(
    actor: str | None, purpose: Purpose, sides: Sequence[int], what: str, *, aces: bool = False
) -> Rule[list[int]]:
    return list((yield Throw(actor, purpose, tuple(sides), what, aces))) if sides else []


def draw(actor: str | None, lots: Sequence[str]) -> Rule[str]:
    lot: str = yield Draw(actor, lots)
    return lot
