"""Divides exported JSON into its sheets, and tells which program wrote each."""

import json
import re
from collections.abc import Iterator
from typing import Final

from getaway_rules.scenario import spelling
from getaway_rules.sheet_drafts import Draft
from getaway_rules.steps import RefusedError

from . import foundry, savaged_us
from .json_node import Node

MAX_DOCUMENTS: Final = 1000
_NOT_SPACE: Final = re.compile(r"\S")


def is_json(text: str) -> bool:
    """Tell JSON from a stat block, which may start with a bracket too: "[WC] Captain"."""
    return re.match(r"\s*+(?:\{|\[\s*+[\[\]{])", text) is not None


def read_exports(text: str) -> Iterator[Draft | str | None]:
    skipped = []
    for count, document in enumerate(_documents(text), 1):
        if count > MAX_DOCUMENTS:
            raise RefusedError(f"The file holds more than {MAX_DOCUMENTS:,} entries.")
        yield None
        node = Node(document)
        if foundry.is_actor(node):
            yield from foundry.read_actor(node)
        elif savaged_us.is_export(node):
            yield from savaged_us.read_export(node)
        else:
            skipped.append(spelling.quote(node["name"].text) if node["name"] else f"entry {count}")
    if skipped:
        listed = ", ".join(skipped[:20]) + (", …" if len(skipped) > 20 else "")
        yield f"Left out what is neither a Savage Worlds character nor a vehicle: {listed}"


def _documents(text: str) -> Iterator[object]:
    """Yield each value of a file that holds one, a list of them, or one to a line."""
    at = 0
    while start := _NOT_SPACE.search(text, at):
        try:
            value, at = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        except RecursionError:
            raise RefusedError("The JSON is nested too deeply.") from None
        except ValueError as error:
            cause = spelling.excerpt(error).partition("; use sys.")[0]
            raise RefusedError(f"The JSON is damaged or cut short: {cause}.") from None
        yield from value if isinstance(value, list) else [value]
