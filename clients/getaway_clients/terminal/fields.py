"""A control for each type of field that an offer can have."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import tomli_w
from textual.widget import Widget
from textual.widgets import Checkbox, Input, OptionList, Select, Static, TextArea

from getaway_clients.plain import UNSAFE, joined, plain
from getaway_clients.terminal.wording import choice_text, switch_text
from getaway_events.wire.offers import Field, OfferRow


@dataclass(frozen=True)
class Control:
    label: str
    widget: Widget
    read: Callable[[], dict[str, Any]]  # raises ValueError, in words for the user
    show_odds: Callable[[Field], None] = lambda _: None  # is given its field with new odds
    put: Callable[[Any], None] = lambda _: None  # shows another value


def as_toml(value: dict[str, Any]) -> str:
    """Return TOML with unsafe characters escaped, so that it is safe to show and reads back."""

    def without_nulls(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: without_nulls(item) for key, item in part.items() if item is not None}
        return [*map(without_nulls, part)] if isinstance(part, list) else part

    lines = tomli_w.dumps(without_nulls(value)).split("\n")
    return "\n".join(UNSAFE.sub(lambda char: f"\\u{ord(char[0]):04x}", line) for line in lines)


def read_faces(typed: str, dice: tuple[int, ...]) -> list[int]:
    """Parse "5 2", "5,2" and the like. The server checks that the dice have such faces."""
    faces = re.findall(r"[^\s,;]+", typed)
    if len(faces) != len(dice) or not all(face.isdecimal() and len(face) < 5 for face in faces):
        raise ValueError(f"Type one number for each die, {len(dice)} in all.")
    return [int(face) for face in faces]


def _dice(offer: OfferRow) -> Control:
    box = Input(placeholder="or leave empty to let the server roll", compact=True)
    return Control(
        "The faces of " + " ".join(f"d{sides}" for sides in offer.dice),
        box,
        lambda: {"faces": read_faces(box.value, offer.dice)} if box.value.strip() else {},
    )


def _relabel(menu: Select[str | int], field: Field) -> None:
    """Give a menu's choices new odds, and leave its value and its cursor where they are."""
    rows = menu.query_one(OptionList)
    value, cursor = menu.value, rows.highlighted
    with menu.prevent(Select.Changed):
        menu.set_options((choice_text(choice), choice.value) for choice in field.choices)
        menu.value = value
        # A closed menu is redrawn only when its value changes, so say that it has.
        menu.mutate_reactive(Select.value)  # type: ignore[misc]
    rows.highlighted = cursor


def _choice(field: Field) -> Control:
    values = [choice.value for choice in field.choices]
    if values == [field.default]:
        return Control("", Static(joined(field.label, field.choices[0].label, by=": ")), dict)
    menu = Select(
        [(choice_text(choice), choice.value) for choice in field.choices],
        value=field.default if field.default in values else Select.NULL,
        allow_blank=field.default not in values,
        compact=True,
    )

    def put(value: str | int) -> None:
        if value in values:
            menu.value = value

    return Control(
        field.label,
        menu,
        lambda: {} if menu.is_blank() else {field.name: menu.value},
        partial(_relabel, menu),
        put,
    )


def _number(field: Field) -> Control:
    box = Input("" if field.default is None else plain(str(field.default)), compact=True)

    def read() -> dict[str, Any]:
        try:
            return {field.name: int(box.value)} if box.value.strip() else {}
        except ValueError:
            raise ValueError(f"{field.label} must be a whole number.") from None

    def put(value: int) -> None:
        box.value = str(value)

    bounded = field.min is not None and field.max is not None
    return Control(field.label + f" ({field.min} to {field.max})" * bounded, box, read, put=put)


def _switch(field: Field) -> Control:
    box = Checkbox(switch_text(field, on=bool(field.default)), bool(field.default), compact=True)

    def show_odds(weighed: Field) -> None:
        box.label = switch_text(weighed, on=box.value)

    return Control("", box, lambda: {field.name: box.value}, show_odds)


def _text(field: Field) -> Control:
    shown = plain(field.default or "")
    box = Input(shown, compact=True)
    return Control(field.label, box, lambda: {} if box.value == shown else {field.name: box.value})


def _names(field: Field) -> Control:
    box = Input(compact=True)

    def read() -> dict[str, Any]:
        return {field.name: [name for name in box.value.split(";") if name.strip()]}

    return Control(f"{field.label}, with ; between names", box, read)


def _document(field: Field) -> Control:
    area = TextArea(as_toml(field.default or {}), placeholder='key = "value"', compact=True)

    def read() -> dict[str, Any]:
        try:
            typed = tomllib.loads(area.text)
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"{field.label}: {error}") from None
        if field.type == "options":  # those that are not sent stay as they are by then
            typed = {key: value for key, value in typed.items() if value != field.default.get(key)}
        return {field.name: typed}

    return Control(f"{field.label}, as in a scenario file", area, read)


def controls(offer: OfferRow) -> dict[str, Control]:
    """Return a control for each field, by its name, but none for an advanced one with no choice."""
    if offer.dice:
        return {"faces": _dice(offer)}
    makers = {"choice": _choice, "int": _number, "bool": _switch, "text": _text, "names": _names}
    return {
        field.name: makers.get(field.type, _document)(field)
        for field in offer.fields
        if not (field.advanced and len(field.choices) == 1)
    }
