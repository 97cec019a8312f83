"""What somebody may do right now, described fully enough that a client needs no rules."""

from typing import Any, Literal

from msgspec import field

from getaway_events.dice import Modifier, Purpose
from getaway_events.wire.shape import Shape

# "names" holds a list of actors' names. Those after it hold an object, with the keys of a scenario
# file or of that part of one.
FieldType = Literal[
    "choice", "int", "bool", "text", "names", "character", "vehicle", "scene", "options", "scenario"
]
Figure = Literal[
    "wounds",
    "damage",
    "points",
    "condition",
    "recovery",
    "lead",
    "place",
    "card",
    "chase-card",
    "score",
    "counter",
    "ability",
    "modifier",
    "light",
    "scene",
    "ride",
    "seat",
    "arrival",
]


class Odds(Shape, frozen=True, kw_only=True):
    """Exact chances from 0 to 1, before any reroll."""

    success: float
    raised: float | None = field(name="raise", default=None)
    critical_failure: float | None = None
    wipe_out: float | None = None


class Preview(Shape, frozen=True, kw_only=True):
    """The roll behind an offer, as far as this viewer may know it."""

    roll: str  # "Driving d8 and a Wild Die", "8 dice"
    modifiers: tuple[Modifier, ...] = ()
    odds: Odds | None = None
    caveat: str = ""  # what the odds leave out: "before the other driver rolls"


class Choice(Shape, frozen=True):
    value: str | int
    label: str
    odds: Odds | None = None  # with the other fields at their defaults


class Field(Shape, frozen=True, kw_only=True):
    name: str
    label: str
    type: FieldType
    default: Any
    choices: tuple[Choice, ...]
    min: int | None = None
    max: int | None = None
    advanced: bool = False  # seldom changed, so a form can fold it away
    shortcut: bool = False  # for a yes-or-no field: often set, so it deserves a button of its own
    odds_on_request: bool = False  # a brief row leaves its odds out, and `POST /odds` gives them
    odds: Odds | None = None  # for a yes-or-no field: the odds if only this one is flipped


class Edit(Shape, frozen=True):
    """A figure that a GM's tool changes. A client finds tools by this, not by their names."""

    figure: Figure
    field: str = ""  # the field that takes the figure's new value, if one does
    counter: str = ""  # the counter's name, when the figure is one
    # A tool with no `target` lists each actor's figure, with the first field's value that picks it.
    owner: str = ""
    choice: str = ""
    value: str | int | None = None  # the figure's present value, when no panel shows it


class OfferRow(Shape, frozen=True, kw_only=True):
    id: str
    action: str
    label: str
    actor: str | None
    kind: Literal["play", "gm"]
    passes: bool = field(name="pass")
    fields: tuple[Field, ...]
    usual: bool = False  # the one that most players want
    confirm: str = ""  # for a final move: what it costs, to be shown before it is taken
    rule: str = ""  # a key of the rulebook's `reminders`
    preview: Preview | None = None  # with every field at its default
    dice: tuple[int, ...] = ()  # the sides to roll, when the action is "dice"
    purpose: Purpose | None = None
    edits: tuple[Edit, ...] = ()  # the figures that a GM's tool changes
