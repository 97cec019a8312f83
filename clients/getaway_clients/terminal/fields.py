"""A control for each type of field that an offer can have."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import tomli_w
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Select, TextArea

from getaway_clients.plain import UNSAFE, plain, styled
from getaway_clients.terminal.wording import choice_text
from getaway_events.wire.offers import Field, OfferRow


@dataclass(frozen=True)
class Control:
    label: str
    widget: Widget
    read: Callable[[], dict[str, Any]]  # raises ValueError, in words for the user


def as_toml(value: dict[str, Any]) -> str:
    """With escapes for what a terminal must not get, so that it reads back unchanged."""

    def without_nulls(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: without_nulls(item) for key, item in part.items() if item is not None}
        return [*map(without_nulls, part)] if isinstance(part, list) else part

    lines = tomli_w.dumps(without_nulls(value)).split("\n")
    return "\n".join(UNSAFE.sub(lambda char: f"\\u{ord(char[0]):04x}", line) for line in lines)


def read_faces(typed: str, dice: tuple[int, ...]) -> list[int]:
    """Takes "5 2", "5,2" and the like. The server judges whether the dice have such faces."""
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


def _choice(field: Field) -> Control:
    values = [choice.value for choice in field.choices]
    menu = Select(
        [(choice_text(choice), choice.value) for choice in field.choices],
        value=field.default if field.default in values else Select.NULL,
        allow_blank=field.default not in values,
        compact=True,
    )
    return Control(field.label, menu, lambda: {} if menu.is_blank() else {field.name: menu.value})


def _number(field: Field) -> Control:
    box = Input("" if field.default is None else plain(str(field.default)), compact=True)

    def read() -> dict[str, Any]:
        try:
            return {field.name: int(box.value)} if box.value.strip() else {}
        except ValueError:
            raise ValueError(f"{field.label} must be a whole number.") from None

    bounded = field.min is not None and field.max is not None
    return Control(field.label + f" ({field.min} to {field.max})" * bounded, box, read)


def _switch(field: Field) -> Control:
    box = Checkbox(styled(field.label), bool(field.default), compact=True)
    return Control("", box, lambda: {field.name: box.value})


def _text(field: Field) -> Control:
    shown = plain(field.default or "")
    box = Input(shown, compact=True)
    return Control(field.label, box, lambda: {} if box.value == shown else {field.name: box.value})


def _document(field: Field) -> Control:
    area = TextArea(as_toml(field.default or {}), placeholder='key = "value"', compact=True)

    def read() -> dict[str, Any]:
        try:
            return {field.name: tomllib.loads(area.text)}
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"{field.label}: {error}") from None

    return Control(f"{field.label}, as in a scenario file", area, read)


def controls(offer: OfferRow) -> list[Control]:
    if offer.dice:
        return [_dice(offer)]
    makers = {"choice": _choice, "int": _number, "bool": _switch, "text": _text}
    return [makers.get(field.type, _document)(field) for field in offer.fields]
