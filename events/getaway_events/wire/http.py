"""The bodies of the HTTP routes. `{id}` stands for `/api/encounters/{id}`."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from getaway_events.wire.commands import Key, Seq
from getaway_events.wire.faults import Fault
from getaway_events.wire.journal import Line
from getaway_events.wire.offers import Field, Preview
from getaway_events.wire.panels import Panels
from getaway_events.wire.shape import Shape


class Problem(Shape, frozen=True):
    """The body of every error response."""

    code: str
    message: str
    field: str | None = None  # the place of a scenario's fault: "characters[2].traits.driving"
    faults: tuple[Fault, ...] = ()  # all those of a scenario; `message` is the first
    more_faults: bool = False  # there are more than the list holds
    last_good: int | None = None  # for the GM of a damaged encounter: the seq to export or fork at


class Example(Shape, frozen=True):
    """GET /api/examples gives a list. GET /api/examples/{name} gives one's scenario as JSON."""

    name: str
    ruleset: str
    title: str
    kind: str


class SceneForm(Shape, frozen=True):
    kind: str
    label: str
    schema: dict[str, Any]


class Rulebook(Shape, frozen=True, kw_only=True):
    """GET /api/rulesets gives a list. Forms are JSON Schemas, with no `$ref`."""

    id: str
    title: str
    credit: str
    currency: str  # what a character's `points` are called
    wound_track: int  # how many wounds to draw
    conditions: tuple[str, ...]
    reminders: dict[str, str]  # each rule in a sentence or two, by its number
    character: dict[str, Any]
    vehicle: dict[str, Any]
    options: dict[str, Any]
    scenes: tuple[SceneForm, ...]
    stock_characters: tuple[dict[str, Any], ...]
    stock_vehicles: tuple[dict[str, Any], ...]
    reads_sheets: bool = False  # POST /api/sheets works for this ruleset
    system: str = ""  # rulesets with the same one take the same sheets: "savage_worlds"


# What Getaway does with an ability, in order: it applies it; applies it once it is switched on;
# finds it already counted on the sheet; knows it and leaves it to the people playing; or does not
# know it.
AbilityStatus = Literal["applied", "on-request", "printed", "table", "unknown"]


class AbilityRow(Shape, frozen=True, kw_only=True):
    """An ability that a sheet names, and what Getaway does with it in play."""

    printed: str  # as the sheet has it
    name: str  # what it was taken for, or the same again if it is unknown
    status: AbilityStatus
    text: str = ""
    doubt: str = ""  # why the sheet may not say what was meant: 'Did you mean "Quick"?'


class CheckedScenario(Shape, frozen=True):
    """POST /api/scenarios/check takes a scenario, TOML or JSON, and gives it tidied as both.

    GET {id}/scenario gives the GM the present cast in the same way.
    """

    scenario: dict[str, Any]
    toml: str
    abilities: dict[str, tuple[AbilityRow, ...]] = {}  # of each character that has any


class Sheets(Shape, frozen=True):
    """POST /api/sheets?ruleset=ID takes an exported file or pasted text, for the host or a GM.

    Each entry has the keys of a scenario file, and plays once it is given a `side`.
    """

    characters: tuple[dict[str, Any], ...]
    vehicles: tuple[dict[str, Any], ...]
    warnings: tuple[str, ...]  # what was guessed or left out, each after its sheet's name


LibraryKind = Literal["character", "vehicle", "scenario"]
IfTaken = Literal["refuse", "replace", "keep-both"]  # what to do if a different item has the name


class LibraryItem(Shape, frozen=True):
    """A character, vehicle or scenario in the host's library."""

    kind: LibraryKind
    ruleset: str
    content: dict[str, Any]  # with the keys of a scenario file
    saved: Annotated[float, Meta(ge=0, le=1e11)] = 0  # seconds since the epoch
    id: str = ""  # given by a search, for DELETE /api/library/items/{id}


class LibraryFile(Shape, frozen=True, kw_only=True):
    """GET /api/library/export gives one, and POST /api/library takes one."""

    format: int = 0  # of the release that wrote it
    items: tuple[LibraryItem, ...]


class LibraryMatches(Shape, frozen=True):
    """GET /api/library gives the first 100 items that match."""

    items: tuple[LibraryItem, ...]
    total: int
    unreadable: tuple[str, ...]  # the ids of items that are damaged, or from a later release


class LibrarySaved(Shape, frozen=True):
    """The response to POST /api/library."""

    names: tuple[str, ...]  # what each item is called in the library
    changed: int  # how many were not there already


class Created(Shape, frozen=True):
    """The response to POST /api/encounters, /api/encounters/import and {id}/fork."""

    id: str
    tokens: dict[str, str]  # gm, player, spectator
    links: dict[str, str]


class Origin(Shape, frozen=True, kw_only=True):
    """How an encounter came to be on this server."""

    how: Literal["scenario", "import", "fork"]
    at: float  # seconds since the epoch
    # For a fork: the encounter that it was made from, with its title and round at the time.
    encounter: str = ""
    title: str = ""
    round: int = 0


class Listed(Shape, frozen=True, kw_only=True):
    """GET /api/encounters gives a list, the last played or made first. DELETE {id} removes one."""

    id: str
    title: str
    ruleset: str
    played: float  # seconds since the epoch
    archived: bool
    link: str  # the GM's; empty if damage has taken the links
    damage: str = ""  # what is damaged, if the encounter is known to be
    origin: Origin | None = None
    players: tuple[str, ...] = ()  # the names of the seats
    session: int = 1
    scene: int = 1  # the present scene's number
    scene_title: str = ""
    started: bool = False
    round: int = 0
    outcome: str | None = None


class Invitation(Shape, frozen=True):
    url: str
    qr: str  # a data: URL of an SVG


class Invites(Shape, frozen=True):
    """The response to GET {id}/invites, which is for the GM.

    GET {id}/seats/{seat}/link gives one too, whose only link is under the seat's id.
    """

    links: dict[str, Invitation]  # player, spectator, co-gm; and gm, but not for a co-GM
    reachable: bool  # False when only this computer can open them
    advice: str | None = None  # then, how to let others in, with what to type in backticks


class SeatRequest(Shape, frozen=True):
    """The body of POST {id}/seat-request, which asks the GM for a seat, by the players' link.

    Send the same body again to learn the answer.
    """

    seat: str
    key: Key  # a random secret, by which only the asker gets the answer
    leaving: str | None = None  # the token of a seat that the asker has now, and would give up
    withdraw: bool = False


class SeatRequestState(Shape, frozen=True):
    """The response to POST {id}/seat-request. A closed request was refused or withdrawn."""

    state: Literal["waiting", "granted", "closed"]
    code: str | None = None  # while it waits: four digits that the GM sees too
    token: str | None = None  # once it is granted: the seat's


class View(Shape, frozen=True):
    """GET {id}/at/{seq} gives the caller's screen as it was at that commit.

    With `?as=` and a seat's id or `spectator`, the GM gets that viewer's screen.
    """

    seq: int
    panels: Panels
    journal: tuple[Line, ...]
    earlier: bool = False


class Steps(Shape, frozen=True):
    """GET {id}/steps gives the seqs at which the viewer's screen changed. It takes `?as=` too."""

    seqs: tuple[int, ...]


class Page(Shape, frozen=True):
    """GET {id}/journal?before=SEQ pages back, and {id}/why?about=KEY explains a number."""

    journal: tuple[Line, ...]
    earlier: bool


class RewindPreview(Shape, frozen=True):
    """GET {id}/rewind/{seq} shows the GM what a rewind to that commit would change."""

    taken_back: tuple[Line, ...]
    brought_back: tuple[Line, ...]
    revealed: tuple[str, ...]  # the actors whose secrets were shown in what is taken back
    more: bool = False  # the lists were cut short


class Trial(Shape, frozen=True):
    """An offer with values for its fields, which is not carried out.

    POST {id}/preview takes one and gives its `Preview`, or null. GET {id}/suggestion gives the GM
    the one that the autopilot would take next, or null.
    """

    offer: str
    values: dict[str, Any]


class FormOdds(Shape, frozen=True):
    """POST {id}/odds takes a `Trial`, and gives all the odds that a form shows for its values."""

    preview: Preview | None
    fields: tuple[Field, ...]  # each choice's odds are with the other fields at those values


class Amendment(Shape, frozen=True):
    """The body of POST {id}/amend, which previews the `amend` command."""

    at: Seq
    offer: str
    values: dict[str, Any]


class Replayed(Shape, frozen=True):
    before: tuple[Line, ...]
    after: tuple[Line, ...]  # empty for an action that could not be played again
    differs: bool
    unknown: bool = False  # it comes after fresh dice, so `after` is empty until the fix is applied


class AmendPreview(Shape, frozen=True):
    actions: tuple[Replayed, ...]
    stopped: str | None  # why the later actions could not all be played again
    fresh: str | None = (
        None  # the first dice or card that the fix has to add; the preview ends there
    )


class Fork(Shape, frozen=True):
    at: Seq


class Share(Shape, frozen=True):
    share: float
    margin: float  # of error, at 95%


class Rehearsal(Shape, frozen=True, kw_only=True):
    """The summary of many runs of a scene on autopilot.

    POST /api/scenarios/rehearse?runs=N plays a scenario, and {id}/rehearse the present position.
    """

    runs: int
    outcomes: dict[str, int]
    shares: dict[str, Share]
    rounds: dict[int, int]  # how many runs lasted each number of rounds
    wrecks: dict[str, float]  # each vehicle's share of runs
    wounds: dict[str, float]  # each actor's mean at the end


class Webhook(Shape, frozen=True):
    """The body of PUT {id}/discord. None disconnects."""

    url: str | None


class DiscordStatus(Shape, frozen=True):
    """The response to the GM's GET and PUT {id}/discord. It never includes the webhook's URL."""

    connected: bool
    problem: str | None = None
