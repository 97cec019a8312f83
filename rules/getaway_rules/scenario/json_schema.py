"""Describes forms for the pages, as JSON Schemas with no `$ref`."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct


def schema(*forms: type[Struct]) -> dict[str, Any]:
    """Return one JSON Schema with the keys of all the forms."""
    properties: dict[str, Any] = {}
    required: list[str] = []
    for form in forms:
        described = msgspec.json.schema(form)
        orders = {frozenset(choices): choices for choices in _choices(form)}
        whole = _inlined(described, described.pop("$defs"), orders)
        properties |= whole["properties"]
        required += whole.get("required", ())
    return {"type": "object", "properties": properties, "required": required}


def _choices(annotation: Any) -> Iterator[tuple[Any, ...]]:
    """Yield the values of each `Literal` in a type, in the order in which they are declared.

    msgspec sorts them alphabetically, but a form must list ranges from near to far.
    """
    if get_origin(annotation) is Literal:
        yield get_args(annotation)
        return
    is_form = isinstance(annotation, type) and issubclass(annotation, Struct)
    for part in get_type_hints(annotation).values() if is_form else get_args(annotation):
        yield from _choices(part)


def _inlined(node: Any, named: dict[str, Any], orders: dict[frozenset[Any], Any]) -> Any:
    if isinstance(node, list | tuple):
        return [_inlined(item, named, orders) for item in node]
    if not isinstance(node, dict):
        return node
    inlined = {key: _inlined(item, named, orders) for key, item in node.items() if key != "$ref"}
    if "enum" in node:
        inlined["enum"] = list(orders[frozenset(node["enum"])])
    if "$ref" not in node:
        return inlined
    form = _inlined(named[node["$ref"].rpartition("/")[2]], named, orders)
    # Drop a struct's own title and description, which are only its class name and docstring.
    return {key: form[key] for key in form if key not in ("title", "description")} | inlined
