"""The parts of a scenario that every ruleset has: characters, vehicles, the scene, the options.

A scenario file and the GM's tools read them in the same way.
"""

from functools import cache
from typing import Annotated, Any, Final, Literal, TypeVar, cast

from msgspec import Meta, Struct, defstruct

from getaway_events.cast import Secrecy, Side
from getaway_events.wire.commands import MAX_NAME
from getaway_rules.forms import keys_of, read_form, sort_keys, store_form, within
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.lasting_forms import LastingOfCharacter, LastingOfVehicle
from getaway_rules.scenario.speed import SpeedText
from getaway_rules.scenario.spelling import FaultError

F = TypeVar("F", bound=Struct)

MAX_SCENARIO: Final = 1024 * 1024  # bytes
MAX_ACTORS: Final = 200  # characters and vehicles together
MAX_DELAY: Final = 3600

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
_Secrecy = Annotated[
    Secrecy | None,
    Meta(description="Masked hides its numbers. Hidden keeps it off stage until you reveal it."),
]
_Notes = Annotated[str, Meta(max_length=4000, description="For the GM alone.")]
_Wounds = Annotated[int, Meta(ge=0)] | None  # `for_ruleset` adds the upper limit
_LASTING: Final = Meta(
    title="From earlier scenes", description="What it carries from earlier scenes, beside wounds."
)


class CharacterEntry(Struct, frozen=True):
    name: Name
    player: Annotated[bool, Meta(description="A player can claim this character.")] = False
    side: Annotated[Side | None, Meta(description="A crew takes its vehicle's side.")] = None
    secrecy: _Secrecy = None
    top_speed: Annotated[
        SpeedText | None, Meta(description="On foot, if it is not the usual one.")
    ] = None
    wounds: _Wounds = None
    lasting: Annotated[LastingOfCharacter | None, _LASTING] = None
    notes: _Notes = ""


class VehicleEntry(Struct, frozen=True):
    name: Name
    side: Side
    top_speed: SpeedText
    driver: Annotated[str | None, Meta(extra_json_schema={"names": "characters"})] = None
    passengers: Annotated[tuple[str, ...], Meta(extra_json_schema={"names": "characters"})] = ()
    secrecy: _Secrecy = None
    wounds: _Wounds = None
    lasting: Annotated[LastingOfVehicle | None, _LASTING] = None
    notes: _Notes = ""


def for_ruleset(entry: type[F], ruleset: Ruleset) -> type[F]:
    """Return `CharacterEntry` or `VehicleEntry` with this ruleset's limit on `wounds`."""
    return cast("type[F]", _with_most_wounds(entry, ruleset.most_wounds))


@cache
def _with_most_wounds(entry: type[Struct], most: int) -> type[Struct]:
    wounds: Any = Annotated[
        Annotated[int, Meta(ge=0, le=most)] | None, Meta(description="What it starts with.")
    ]
    return defstruct(entry.__name__, [("wounds", wounds, None)], bases=(entry,), frozen=True)


class Options(Struct, frozen=True):
    dice: Annotated[
        Literal["server", "typed"], Meta(description="Typed: everybody rolls real dice.")
    ] = "server"
    spectator_delay: Annotated[
        float, Meta(ge=0, le=MAX_DELAY, description="How many seconds spectators lag behind.")
    ] = 0


def read_entry(
    typed: object, common: type[F], own: type[Struct], place: str
) -> tuple[F, dict[str, Any]]:
    """Read one table that holds the keys of every ruleset and those of one.

    A ruleset's form can have a static method `respell`, which rewrites the table as it was typed.
    That is for printed spellings that span several keys, such as a Toughness of "7 (1)".
    """
    faults = Faults()
    given = sort_keys(spelling.mapping(typed, place), keys_of(common) + keys_of(own), place, faults)
    return faults.require(faults.attempt(_read_values, given, common, own, place))


def _read_values(
    given: dict[str, Any], common: type[F], own: type[Struct], place: str
) -> tuple[F, dict[str, Any]]:
    def part(form: type[Struct]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if key in keys_of(form)}

    faults = Faults()
    try:
        entry = faults.attempt(read_form, part(common), common, place)
        sheet = faults.attempt(read_form, _respelled(part(own), own, place, faults), own, place)
        return faults.require(entry), store_form(faults.require(sheet))
    except FaultError as error:
        first, *others = (_with_name(fault, given.get("name"), place) for fault in error.faults)
        raise FaultError(first.place, first.cause, others) from None


def _respelled(
    typed: dict[str, Any], form: type[Struct], place: str, faults: Faults
) -> dict[str, Any]:
    """Apply the form's `respell`. A key that it refuses is left out, and the rest tried again."""
    try:
        return getattr(form, "respell", dict)(typed)
    except FaultError as fault:
        faults.add(FaultError(within(place, fault.place), fault.cause))
        faults.ignore(within(place, fault.place))
        rest = {key: value for key, value in typed.items() if key != fault.place}
    return _respelled(rest, form, place, faults) if len(rest) < len(typed) else rest


def _with_name(fault: FaultError, name: object, place: str) -> FaultError:
    """Add the entry's name to a fault, since an entry is easier to find by name than by number."""
    if fault.place == within(place, "name") or not isinstance(name, str) or not name.strip():
        return fault
    return FaultError(fault.place, f"{fault.cause} (in {spelling.quote(name)})")


def read_scene(typed: object, ruleset: Ruleset, place: str) -> tuple[str, dict[str, Any]]:
    """Read a `[scene]` table, and return its kind and its settings."""
    settings = dict(spelling.mapping(typed, place))
    if (key := spelling.find("kind", list(settings))) is None:
        hint = spelling.hint("", list(ruleset.scenes))
        raise FaultError(within(place, "kind"), f'the key "kind" is missing. {hint}')
    what = f"a kind of scene in {ruleset.title}"
    kind = spelling.one_of(settings.pop(key), list(ruleset.scenes), within(place, "kind"), what)
    return kind, store_form(read_form(settings, ruleset.scenes[kind].settings, place))


def read_options(typed: object, ruleset: Ruleset, place: str) -> dict[str, Any]:
    options, switches = read_entry(typed, Options, ruleset.switches, place)
    delay = float(options.spectator_delay)
    plain_delay = int(delay) if delay.is_integer() else delay
    return store_form(options) | {"spectator_delay": plain_delay} | switches
