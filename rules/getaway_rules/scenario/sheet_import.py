"""Turns exported files and pasted text into scenario entries that the loader is sure to accept."""

from collections.abc import Callable
from typing import Any, Final

from getaway_events.wire.commands import MAX_NAME
from getaway_events.wire.http import Sheets
from getaway_rules.forms import keys_of, store_form
from getaway_rules.ruleset import Ruleset
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import sections, spelling
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.sheet_drafts import Draft, Section, distinct_name
from getaway_rules.steps import RefusedError, Work

MAX_SHEET_FILE: Final = 2 * 1024 * 1024  # bytes
_PLACEHOLDERS: Final = {"characters": "Unnamed character", "vehicles": "Unnamed vehicle"}
# Stand-ins for the keys that the loader requires, so that any other key can be checked alone.
_REQUIRED: Final = {"name": "Name", "side": "quarry", "top_speed": "1 mph"}

_FindFault = Callable[[Any], FaultError | None]


class SheetImport:
    """Gathers the sheets of one or more files, and gives each a name that no other has."""

    def __init__(self, ruleset_id: object) -> None:
        known = rulesets()
        self._ruleset = known[spelling.one_of(ruleset_id, list(known), "ruleset", "a ruleset")]
        if self._ruleset.read_sheets is None:
            able = ", ".join(ruleset.id for ruleset in known.values() if ruleset.read_sheets)
            cause = f"{self._ruleset.title} cannot read sheets. These rulesets can: {able}."
            raise FaultError("ruleset", cause)
        self._reader = self._ruleset.read_sheets
        self._entries: dict[Section, list[dict[str, Any]]] = {"characters": [], "vehicles": []}
        self._names: set[str] = set()
        self._warnings: list[str] = []

    @property
    def sheets(self) -> Sheets:
        characters, vehicles = self._entries["characters"], self._entries["vehicles"]
        return Sheets(tuple(characters), tuple(vehicles), tuple(self._warnings))

    def read(self, source: bytes) -> Work[None]:
        """Add the sheets of one file. Raises `RefusedError` for a file that holds none."""
        for found in self._reader(_decoded(source)):
            if isinstance(found, Draft):
                yield from self._add(found)
            elif found is not None:
                self._warn(found)
            yield

    def _add(self, draft: Draft) -> Work[None]:
        if len(self._names) >= sections.MAX_ACTORS:
            raise RefusedError(f"At most {sections.MAX_ACTORS} sheets can be read at once.")
        name = self._claim_name(draft)
        entry = yield from _checked(draft, self._ruleset)
        self._entries[draft.section].append({"name": name, **entry})
        for warning in draft.warnings:
            self._warn(f"{name}: {warning}")

    def _warn(self, warning: str) -> None:
        self._warnings.append(_one_line(warning))

    def _claim_name(self, draft: Draft) -> str:
        printed = _one_line(draft.name[: 10 * MAX_NAME])
        name = distinct_name(printed or _PLACEHOLDERS[draft.section], self._names)
        if not printed:
            draft.warn("No name was found, so this one is a placeholder")
        elif name != printed:
            draft.warn("Its name was too long or already in use, and was changed from", printed)
        self._names.add(spelling.plain(name))
        return name


def _decoded(source: bytes) -> str:
    if len(source) > MAX_SHEET_FILE:
        raise RefusedError(f"The file is larger than {MAX_SHEET_FILE // 1024**2} MiB.")
    try:
        return source.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RefusedError(
            "This is not UTF-8 text. Give an exported JSON file, or a stat block's text: copy it "
            "out of its PDF, or save it as UTF-8."
        ) from None


def _one_line(text: str) -> str:
    return " ".join(spelling.printable(text).split())


def _checked(draft: Draft, ruleset: Ruleset) -> Work[dict[str, Any]]:
    """Return the draft's keys in their stored spellings, without the values that are refused."""
    common, own = (
        (sections.CharacterEntry, ruleset.character_sheet)
        if draft.section == "characters"
        else (sections.VehicleEntry, ruleset.vehicle_sheet)
    )

    required = {key: _REQUIRED[key] for key in keys_of(common) if key in _REQUIRED}

    def read(keys: dict[str, Any]) -> dict[str, Any]:
        form = sections.for_ruleset(common, ruleset)
        entry, sheet = sections.read_entry(required | keys, form, own, "")
        stored = store_form(entry) | sheet
        return {key: _only_given(stored[key], keys[key]) for key in keys if key in stored}

    def find_fault(keys: dict[str, Any]) -> FaultError | None:
        try:
            read(keys)
        except FaultError as fault:
            return fault
        return None

    kept: dict[str, Any] = {}
    for key, value in draft.keys.items():
        kept |= yield from _accepted(draft, key, value, find_fault)
        yield
    return read(kept)


def _accepted(draft: Draft, key: str, value: Any, find_fault: _FindFault) -> Work[dict[str, Any]]:
    """Return `{key: value}` with as much of a table or list as the loader takes, or else `{}`."""
    if (fault := find_fault({key: value})) is None:
        return {key: value}
    if isinstance(value, dict) and not find_fault({key: {}}):
        accepted = {}
        for name, item in value.items():
            if refused := find_fault({key: {name: item}}):
                _warn_of(draft, name, refused)
            else:
                accepted[name] = item
            yield
        value = accepted
    elif isinstance(value, list) and not find_fault({key: []}):
        items = []
        for item in value:
            items += _accepted_item(draft, key, item, lambda one: find_fault({key: [one]}))
            yield
        value = items
    if (fault := find_fault({key: value})) is None:
        return {key: value}
    _warn_of(draft, key, fault)
    return {}


def _accepted_item(draft: Draft, key: str, item: Any, find_fault: _FindFault) -> list[Any]:
    """Return a list's item, such as a weapon, without its refused keys, or else no item."""
    label = item.get("name", key) if isinstance(item, dict) else key
    dropped: dict[str, FaultError] = {}
    while fault := find_fault(item):
        part = fault.place.rpartition(".")[2].partition("[")[0]
        if not isinstance(item, dict) or part not in item:
            _warn_of(draft, label, dropped.get(part, fault))
            return []
        dropped[part] = fault
        item = {name: value for name, value in item.items() if name != part}
    for part, fault in dropped.items():
        _warn_of(draft, f"the {part} of {label}", fault)
    return [item]


def _warn_of(draft: Draft, what: str, fault: FaultError) -> None:
    cause = fault.cause.removesuffix(f' (in "{_REQUIRED["name"]}")').rstrip(".")
    draft.warn(f"Left out {what[: 2 * MAX_NAME]}, since {cause}")


def _only_given(stored: Any, given: Any) -> Any:
    """Take the loader's defaults out of a list's tables again, so that entries stay short."""
    if not (isinstance(stored, list) and isinstance(given, list)):
        return stored
    return [
        {key: item[key] for key in typed if key in item} if isinstance(typed, dict) else item
        for item, typed in zip(stored, given, strict=True)
    ]
