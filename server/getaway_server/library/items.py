"""Checks one item of the library, and gives it its id, its searchable text and its stored form."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from getaway_events.checksum import with_checksum, without_checksum
from getaway_events.commit import FORMAT
from getaway_events.wire.commands import MAX_NAME
from getaway_events.wire.http import LibraryFile, LibraryItem
from getaway_rules.forms import keys_of, sort_keys, within
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import sections, spelling
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.spelling import FaultError

_MAX_TITLE: Final = 120
_MAX_DEPTH: Final = 16
# These keys say where somebody is in one scenario, so the next scenario must not inherit them.
_PLACEMENT: Final = ("side", "driver", "passengers", "secrecy")


class _Actor(msgspec.Struct):
    name: str = ""
    passengers: list[str] = []


class _Outline(msgspec.Struct):
    """What prep needs in order to open a scenario. Unfinished prep can have any other fault."""

    scene: dict[str, Any]
    options: dict[str, Any] = {}
    characters: list[_Actor] = []
    vehicles: list[_Actor] = []


def checked(item: LibraryItem, place: str) -> LibraryItem:
    """Return an item as it is kept, or raise `FaultError`."""
    known, inner = list(rulesets()), within(place, "content")
    ruleset = spelling.one_of(item.ruleset, known, within(place, "ruleset"), "a ruleset")
    if not _is_shallow(item.content, _MAX_DEPTH):
        raise FaultError(inner, "it is nested too deeply")
    item = replace(item, ruleset=ruleset, content=spelling.all_printable(item.content))
    if len(msgspec.json.encode(item.content)) > sections.MAX_SCENARIO:
        raise FaultError(inner, f"it is larger than {sections.MAX_SCENARIO // 1024**2} MiB")
    content = _scenario(item, inner) if item.kind == "scenario" else _sheet(item, inner)
    return replace(item, content=content)


def _parts(value: object) -> Iterable[object]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _is_shallow(value: object, levels: int) -> bool:
    return levels > 0 and all(_is_shallow(part, levels - 1) for part in _parts(value))


def _scenario(item: LibraryItem, place: str) -> dict[str, Any]:
    try:
        msgspec.convert(item.content, _Outline)
    except msgspec.ValidationError as error:
        raise FaultError(place, f"this is no scenario: {spelling.excerpt(error)}") from None
    if not (title := spelling.line(item.content.get("title", ""), f"{place}.title", _MAX_TITLE)):
        raise FaultError(f"{place}.title", "a scenario needs a title to be kept under")
    return item.content | {"title": title, "ruleset": item.ruleset}


def _sheet(item: LibraryItem, place: str) -> dict[str, Any]:
    ruleset, faults = rulesets()[item.ruleset], Faults()
    common, own = (
        (sections.CharacterEntry, ruleset.character_sheet)
        if item.kind == "character"
        else (sections.VehicleEntry, ruleset.vehicle_sheet)
    )
    given = sort_keys(item.content, keys_of(common) + keys_of(own), place, faults)
    sheet = {key: value for key, value in given.items() if key not in _PLACEMENT}
    form = sections.for_ruleset(common, ruleset)
    faults.require(
        faults.attempt(sections.read_entry, sheet | {"side": "quarry"}, form, own, place)
    )
    return sheet | {"name": spelling.line(sheet["name"], place, MAX_NAME)}


def _name_key(item: LibraryItem) -> str:
    return "title" if item.kind == "scenario" else "name"


def name_of(item: LibraryItem) -> str:
    return str(item.content[_name_key(item)])


def numbered(item: LibraryItem, number: int) -> LibraryItem:
    """Return an item with a number after its name, which is cut short to make room for it."""
    room = (_MAX_TITLE if item.kind == "scenario" else MAX_NAME) - len(f" {number}")
    name = f"{name_of(item)[:room].rstrip()} {number}"
    return replace(item, content=item.content | {_name_key(item): name})


def id_of(item: LibraryItem) -> str:
    """Return an id that follows from the name, so that saving twice cannot make two items."""
    identity = ascii((item.kind, item.ruleset, spelling.plain(name_of(item))))
    return sha256(identity.encode()).hexdigest()[:24]


def fits(item: LibraryItem, ruleset_id: str) -> bool:
    """Return whether a ruleset can use an item. Rulesets of one system share their sheets."""
    ours, theirs = rulesets()[ruleset_id], rulesets().get(item.ruleset)
    if theirs is None or item.kind == "scenario":
        return theirs is ours
    form = f"{item.kind}_sheet"
    return getattr(ours, form) is getattr(theirs, form)


def searched_text(item: LibraryItem) -> str:
    """Return every text in an item, such as its Edges, weapons and notes, ready for comparing."""
    return spelling.plain(" ".join(_texts(item.content)))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for part in _parts(value):
        yield from _texts(part)


def encode(item: LibraryItem) -> bytes:
    """Return an item's stored form, which is a library file of that one item, with a checksum."""
    return with_checksum(msgspec.json.encode(LibraryFile(format=FORMAT, items=(item,))))


def decode(stored: bytes) -> LibraryItem | None:
    """Return a stored item, or None if it is damaged or a later release wrote it."""
    try:
        file = msgspec.json.decode(without_checksum(stored), type=LibraryFile)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return file.items[0] if file.format <= FORMAT and file.items else None
