"""Finds and reads pasted vehicles: the rows of a table, and labelled stat blocks."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final

from getaway_rules.sheet_drafts import Draft

from .printed import masked, one_line
from .vehicles import SPEED_NUMBER, UNIT, add_notes, put_kind, put_top_speed
from .weapon_list import add_gear

_SCALE: Final = r"\((?:tiny|very\ssmall|small|normal|large|huge|gargantuan|[a-z]{1,4}\.?)\)"
_DASH: Final = "[-\N{EM DASH}]"
# For each column: its label, and what its value looks like in a row.
_COLUMNS: Final = {
    "size": (r"size", rf"[+-]?[0-9]{{1,2}}(?:\s?{_SCALE})?"),
    "handling": (r"handling|hand\.|han\b", rf"[+-] ?[0-9]|0|{_DASH}|(?<=\)\s)[0-9]"),
    "speed": (
        rf"(?:acc/)?(?:top\s)?speed(?:\s?\(?(?:{UNIT})\)?)?",
        rf"(?:{SPEED_NUMBER})(?:\s?(?:{UNIT}))?|{_DASH}",
    ),
    "toughness": (r"toughness|tough\.", r"[0-9]{1,3}(?:\s?\([0-9]{1,3}\))?"),
    "armor": (r"armou?r", rf"\+?[0-9]{{1,3}}|{_DASH}"),
    "crew": (r"crew", r"[0-9]{1,4}(?: ?\+ ?[0-9]{1,4})?"),
    "cost": (r"cost|price", ""),
    "name": (r"vehicles?|name|type|model|ship", ""),
    "notes": (r"notes", ""),
    "weapons": (r"weapons", ""),
}
_ANY_CELL: Final = r"[^\s|;]{1,20}"
_BOOK_ORDER: Final[tuple[str, ...]] = ("size", "handling", "speed", "toughness", "crew")
_LABEL: Final = "|".join(f"(?P<{key}>{label})" for key, (label, _) in _COLUMNS.items())
_ANY_LABEL: Final = "|".join(label for label, _ in _COLUMNS.values())
_GAP: Final = r"[\s|;,]{1,6}+"
_OTHER_LABEL: Final = rf"(?<!\n)(?!{_ANY_LABEL})(?-i:[A-Z])[a-z]{{1,20}}+"  # a setting's own column
_HEADER: Final = re.compile(
    rf"\b(?:(?:{_ANY_LABEL})(?:{_GAP}|\Z)(?:(?:{_OTHER_LABEL}{_GAP}){{1,2}}(?={_ANY_LABEL}))?)"
    r"{4,12}+",
    re.IGNORECASE,
)
_FIELD_LABEL: Final = r"size|handling|(?:acc/)?(?:top\s)?speed|toughness|crew|cost"
_FIELD: Final = re.compile(
    rf"\b({_FIELD_LABEL})(?: ?\(({UNIT})\))?:?\s?"
    r"((?:[+$-] ?)?[0-9]"
    rf"(?:(?!\b(?:{_FIELD_LABEL}|notes|weapons)\b)[^;\n]|\n(?=\(|{UNIT})){{0,40}})",
    re.IGNORECASE,
)
_MOST_BETWEEN_FIELDS: Final = 60  # characters


@dataclass
class Found:
    """A vehicle's numbers as they are printed, and where they stand in the text."""

    start: int
    end: int
    cells: dict[str, str] = field(default_factory=dict)
    unit: str = ""  # of speeds, if a header gives one
    is_row: bool = True


def find_vehicles(text: str) -> Iterator[Found | None]:
    """Yield all rows and stat blocks, and None between steps. A header has no cells."""
    order, unit, done = _BOOK_ORDER, "", 0
    for header in _HEADER.finditer(text):
        columns, end = _header_columns(header)
        if header.start() < done or not {"handling", "toughness"} <= set(columns):
            continue
        yield from _rows(text, done, header.start(), order, unit)
        named = re.search(UNIT, header[0], re.IGNORECASE)
        numeric = [n for n, key in enumerate(columns) if key in _COLUMNS and _COLUMNS[key][1]]
        order = tuple(columns[numeric[0] : numeric[-1] + 1])
        unit, done = named[0] if named else "", end
        if delimited := list(_delimited_table(text, header.start(), unit)):
            done = delimited[-1].end
        yield from delimited or [Found(header.start(), end)]
    yield from _rows(text, done, len(text), order, unit)
    yield from _stat_blocks(text)


def _header_columns(header: re.Match[str]) -> tuple[list[str], int]:
    """Return the columns, and where they end: the first row may start with a word like "Speed"."""
    columns: list[str] = []
    for label in re.finditer(rf"{_ANY_LABEL}|[a-z]+", header[0], re.IGNORECASE):
        key = _column(label[0]) or label[0].lower()
        if key in columns or (key == "name" and "size" in columns):
            return columns, header.start() + label.start()
        columns.append(key)
    return columns, header.end()


def _column(label: str) -> str:
    found = re.fullmatch(_LABEL, label.strip(), re.IGNORECASE)
    return found.lastgroup or "" if found else ""


@lru_cache(maxsize=16)
def _row_pattern(order: tuple[str, ...]) -> re.Pattern[str]:
    shapes = {key: shape for key, (_, shape) in _COLUMNS.items() if shape}
    cells = [f"(?P<{key}>{shapes.get(key, _ANY_CELL)})" for key in order]
    last = rf"(?:{_GAP}{cells.pop()}|(?= ?\|?$))" if order[-1] == "crew" else ""
    row = rf"(?<![^\s|;,]){_GAP.join(cells)}{last}(?![^\s|;,*]| \([0-9])"
    return re.compile(row, re.IGNORECASE | re.MULTILINE)


def _rows(text: str, start: int, end: int, order: tuple[str, ...], unit: str) -> Iterator[Found]:
    for row in _row_pattern(order).finditer(text, start, end):
        yield Found(*row.span(), {key: row[key] for key in order if row[key]}, unit)


def _delimited_table(text: str, at: int, unit: str) -> Iterator[Found]:
    """Read a table from a spreadsheet or Markdown, whose cells may be empty or of unknown kinds."""
    start = text.rfind("\n", 0, at) + 1
    lines = re.compile(r".{1,2000}\n?").finditer(text, start)
    if (header := next(lines, None)) is None:
        return
    mark = max("|\t;,", key=header[0].count)
    if len(labels := _cells(header[0], mark)) < 4:
        return
    keys = [_column(label) or one_line(label) for label in labels]
    if "name" not in keys:
        keys[0] = "name"
    yield Found(*header.span())
    for line in lines:
        if len(cells := _cells(line[0], mark)) != len(keys) or "handling" in line[0].casefold():
            return
        filled = {key: cell for key, cell in zip(keys, cells, strict=True) if cell.strip(" -:")}
        yield Found(*line.span(), filled if filled.keys() & _BOOK_ORDER else {}, unit)


def _cells(line: str, mark: str) -> list[str]:
    return next(csv.reader([line.strip("| \n")], delimiter=mark, skipinitialspace=True))


def _stat_blocks(text: str) -> Iterator[Found | None]:
    block = Found(0, 0, is_row=False)
    for printed in _FIELD.finditer(text):
        key = _column(printed[1])
        between = text[block.end : printed.start()]
        if key in block.cells or not block.cells or len(between) > _MOST_BETWEEN_FIELDS:
            yield block if _is_vehicle(block) else None
            block = Found(printed.start(), printed.end(), is_row=False)
        elif one_line(between):
            block.cells["notes"] = f"{block.cells.get('notes', '')} {between}"
        block.cells[key], block.end = printed[3], printed.end()
        block.unit = printed[2] or block.unit
    yield block if _is_vehicle(block) else None


def _is_vehicle(block: Found) -> bool:
    return "toughness" in block.cells and bool(block.cells.keys() & {"handling", "crew"})


def read_vehicle(draft: Draft, found: Found, after: str) -> None:
    """Fill the draft from a vehicle's numbers, and from the notes and weapons that follow them."""
    cells = {key: one_line(cell) for key, cell in found.cells.items() if key != "name"}
    put_kind(draft)
    for key in ("size", "handling", "toughness", "armor"):
        _read_number(draft, key, cells.pop(key, ""))
    put_top_speed(draft, cells.pop("speed", ""), found.unit)
    add_gear(draft, cells.pop("weapons", ""))
    add_notes(draft, cells.pop("notes", ""))
    for column, cell in cells.items():
        add_notes(draft, f"{column.capitalize()} {cell}")
    labels = list(re.finditer(r"\b(?:notes|(weapons?|armament)) ?:", masked(after), re.IGNORECASE))
    starts = [*(label.start() for label in labels), len(after)]
    add_notes(draft, after[: starts[0]].replace("|", " "))
    for label, end in zip(labels, starts[1:], strict=True):
        if label[1]:  # one to a line, or in a list
            add_gear(draft, after[label.end() : end].replace(")\n", "), "))
        else:
            add_notes(draft, after[label.end() : end])


def _read_number(draft: Draft, key: str, cell: str) -> None:
    number = re.match(rf"([+-]? ?[0-9]{{1,3}}) ?(?:\(([0-9]{{1,3}})\)|{_SCALE})?", cell, re.I)
    if not number:
        if key != "armor":
            draft.warn("These were not found, so they are the usual ones", key.title())
        return
    draft.keys.setdefault(key, int(number[1].replace(" ", "")))
    if key == "toughness" and number[2]:
        draft.put("armor", int(number[2]))
    add_notes(draft, cell[number.end() :])
