"""Cleans pasted text, and divides it into the stat blocks and table rows that it holds."""

import re
from collections.abc import Generator, Iterator
from typing import Final

from getaway_rules.scenario import spelling
from getaway_rules.sheet_drafts import Draft
from getaway_rules.steps import RefusedError

from . import stat_block
from .headings import Heading, heading_of_block, heading_of_row
from .printed import one_line, with_plain_signs
from .vehicle_text import Found, find_vehicles, read_vehicle

MAX_TEXT: Final = 100_000  # characters
MAX_BLOCK: Final = 10_000  # characters of one sheet

# Shops stamp each page with the buyer's name and order, or address.
_WATERMARK: Final = re.compile(
    r"(?:^[^\n,:()]{0,40}|(?:\b[^\W\d]{1,20}\.? ){0,2})\(order ?# ?[0-9]{1,12}\)"
    r"|^[^\n:]{0,60}<[\w.+-]{1,40}@[\w.-]{1,40}>[^\n:]{0,40}$",
    re.IGNORECASE | re.MULTILINE,
)
# A number alone on its line, unless the line before it calls for one.
_PAGE_NUMBER: Final = re.compile(
    r"(?<![:+/(-]\n)(?<!\bap\n)(?<!rof\n)(?<!shots\n)(?<!size\n)(?<!pace\n)(?<!parry\n)"
    r"(?<!toughness\n)(?<!armor\n)(?<!reload\n)^[0-9]{1,3}$(?!\n[x\xd7] )",
    re.IGNORECASE | re.MULTILINE,
)
_PAGE_TITLE: Final = re.compile(r"^(?!.*(?:ABILITIES|POWERS))[A-Z][A-Z' ]{6,40}$", re.MULTILINE)
# A PDF's Wild Card symbol is copied as a "W", or as a character of its own.
_WILD_CARD: Final = re.compile(
    r"^(?:W |[\u2600-\u27bf\ue000-\uf8ff]|WC\b:?|wild ?card ?:)|[(\[](?:WC|wild ?card)[)\]]", re.I
)


def read_pasted(pasted: str) -> Iterator[Draft | str | None]:
    if len(pasted) > MAX_TEXT:
        raise RefusedError(f"This is not JSON, and is longer than {MAX_TEXT:,} characters.")
    text = _cleaned(pasted)
    yield None
    places = yield from _find_sheets(text)
    done = 0  # where the next sheet's own text can start at the earliest
    waiting: tuple[Heading, Found] | None = None  # a sheet whose end is not known yet
    for place in [*places, Found(len(text), len(text))]:
        before = text[done : place.start]
        heading = _heading(place, before, is_first=waiting is None)
        if waiting:
            yield _read_sheet(*waiting, before[: heading.start])
        elif stray := one_line(before[: heading.start][:200]):
            yield f"Left out text that belongs to no sheet: {spelling.quote(stray)}"
        waiting = (heading, place) if place.cells or not place.is_row else None
        done = place.end
        yield None


def _cleaned(pasted: str) -> str:
    """Return the text with plain signs and single spaces, and with no Markdown emphasis."""
    lines = "\n".join(pasted.replace("\x95", "•").splitlines())
    text = with_plain_signs(spelling.printable(re.sub("\xad\n?", "", lines)))
    text = re.sub(r"\*\*|__|^#{1,6} ", "", text, flags=re.MULTILINE)
    text = re.sub(r"[^\S\n\t]+", " ", text)
    text = "\n".join(line.strip(" ") for line in text.split("\n"))
    if not re.search(r".\n.", text):  # double-spaced, so its blank lines mean nothing
        text = text.replace("\n\n", "\n")
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<=[^\W\d]-)\n(?=[^\W\d])", "", text))


def _find_sheets(text: str) -> Generator[None, None, list[Found]]:
    """Return where each sheet's numbers start, in order. A character is a block with no cells."""
    starts = re.finditer(stat_block.START, text, re.IGNORECASE)
    found = [Found(start.start(), start.start(), is_row=False) for start in starts]
    for vehicle in find_vehicles(text):
        # A vehicle in brackets is an item of some character's gear.
        if vehicle and not text.endswith("(", 0, vehicle.start):
            found.append(vehicle)
        yield None
    places: list[Found] = []
    for place in sorted(found, key=lambda place: place.start):
        if not places or place.start >= places[-1].end:
            places.append(place)
    return places


def _heading(place: Found, before: str, is_first: bool) -> Heading:
    if place.is_row and (not place.cells or "name" in place.cells):
        return Heading(len(before), one_line(place.cells.get("name", "")))
    skipped = max(0, len(before) - MAX_BLOCK)
    find = heading_of_row if place.is_row else heading_of_block
    heading = find(_spaced(before[skipped:]), is_first)
    return Heading(skipped + heading.start, heading.name, heading.rest, heading.is_doubtful)


def _spaced(text: str) -> str:
    return text.replace("\t", " ")


def _read_sheet(heading: Heading, place: Found, body: str) -> Draft:
    draft = Draft("vehicles" if place.cells else "characters", heading.name)
    if heading.is_doubtful:
        draft.warn("Its name was taken from a line that could also end the sheet before it")
    if description := one_line(heading.rest):
        draft.warn("Left out its description", description)
    if len(body) > MAX_BLOCK:
        draft.warn(f"Left out all past its first {MAX_BLOCK:,} characters", body[MAX_BLOCK:])
    body = "\n".join(" ".join(line.split()) for line in body[:MAX_BLOCK].split("\n"))
    body = _without(_WATERMARK, body, draft)
    if place.cells:
        read_vehicle(draft, place, body)
        return draft
    draft.name, marks = _WILD_CARD.subn("", draft.name)
    if marks:
        draft.put("wild_card", True)
        draft.warn("Read as a Wild Card, by the mark in its heading", heading.name)
    else:
        draft.warn("The text does not say whether it is a Wild Card, so it is an Extra")
    body = _without(_PAGE_NUMBER, body, draft)
    stat_block.read_stat_block(
        draft, body if body.isupper() else _without(_PAGE_TITLE, body, draft)
    )
    return draft


def _without(debris: re.Pattern[str], text: str, draft: Draft) -> str:
    if found := debris.findall(text):
        draft.warn("Left out what looks like a watermark, or a page's number or title", *found)
    return re.sub(r"\n*\0\n*", "\n", debris.sub("\0", text)) if found else text
