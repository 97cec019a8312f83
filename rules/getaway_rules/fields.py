"""The fields of an offer: making them, and checking what is sent for them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Choice, Field, FieldType
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError

MAX_FIELD_TEXT: Final = 200


def choice(
    name: str,
    label: str,
    choices: Iterable[str] | dict[str, str] | dict[int, str],
    default: str | int | None = None,
) -> Field:
    """Return a field that offers `choices`, which are values or a dict of values to labels.

    The first is the default unless one is named.
    """
    pairs = choices.items() if isinstance(choices, dict) else choices
    return _choice(name, label, tuple(pairs), default)


@lru_cache(maxsize=4096)  # the same fields are built again after every command
def _choice(
    name: str,
    label: str,
    choices: tuple[str | tuple[str | int, str], ...],
    default: str | int | None,
) -> Field:
    rows = tuple(Choice(each, each) if isinstance(each, str) else Choice(*each) for each in choices)
    default = rows[0].value if default is None else default
    return Field(name=name, label=label, type="choice", default=default, choices=rows)


def titled(slugs: Iterable[str]) -> dict[str, str]:
    """Return a label for each slug: "Way out" for "way-out"."""
    return {slug: slug.replace("-", " ").capitalize() for slug in slugs}


def number(name: str, label: str, default: int, low: int, high: int) -> Field:
    return Field(name=name, label=label, type="int", default=default, choices=(), min=low, max=high)


def flag(name: str, label: str, *, default: bool = False) -> Field:
    return Field(name=name, label=label, type="bool", default=default, choices=())


def text(name: str, label: str, default: str = "") -> Field:
    return Field(name=name, label=label, type="text", default=default, choices=())


def names(name: str, label: str) -> Field:
    """Return a field that takes a list of actors' names. The offer's rule looks them up."""
    return Field(name=name, label=label, type="names", default=[], choices=())


def advanced(field: Field) -> Field:
    """Return the field, marked as one that a form can fold away."""
    return replace(field, advanced=True)


def shortcut(field: Field) -> Field:
    """Return a yes-or-no field, marked as one that a page gives a button beside its offer's."""
    return replace(field, shortcut=True)


def form(kind: FieldType, label: str, default: dict[str, Any]) -> Field:
    """Return a field that takes a section of a scenario file. The offer's rule validates it."""
    return Field(name=kind, label=label, type=kind, default=default, choices=())


def fill(fields: tuple[Field, ...], sent: Values) -> Values:
    """Validate and normalise the values that were sent, and fill in defaults for the rest."""
    if not sent:
        return {field.name: field.default for field in fields}
    names = [field.name for field in fields]
    for name in sent:
        if name not in names:
            takes = f"It takes {', '.join(names)}." if names else "It takes none."
            raise RefusedError(f"This action has no field {spelling.quote(name)}. {takes}")
    return {f.name: _checked(f, sent[f.name]) if f.name in sent else f.default for f in fields}


def _checked(field: Field, value: object) -> object:
    match field.type:
        case "choice":
            return spelling.one_of(value, [choice.value for choice in field.choices], field.name)
        case "int":
            return spelling.whole(value, field.name, field.min, field.max)
        case "bool":
            return spelling.yes_or_no(value, field.name)
        case "text":
            return spelling.line(value, field.name, MAX_FIELD_TEXT)
        case "names":
            return _names(value, field.name)
        case _:
            return spelling.mapping(value, field.name)


def _names(value: object, place: str) -> list[str]:
    listed = [value] if isinstance(value, str) else value
    if not isinstance(listed, list):
        raise spelling.FaultError(place, f"expected a list of names, not {spelling.quote(value)}")
    return [spelling.line(name, place, MAX_FIELD_TEXT) for name in listed]
