"""Writes docs/schemas/ from the wire types. Run it after changing one of them."""

import json
from pathlib import Path
from typing import Any

import msgspec

from getaway_events.wire import campaign, commands, http, messages, offers

FOLDER = Path(__file__).parent.parent / "docs" / "schemas"


def _document(title: str, schema: dict[str, Any]) -> str:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
    text = json.dumps(head | schema, indent=2)
    # JSON Schema's patterns are JavaScript's, which spells these two anchors in its own way.
    return text.replace(r"\\A", "^").replace(r"\\Z", "$") + "\n"


def schemas() -> dict[str, str]:
    """Return the text of each schema file, by its name."""
    bodies = [
        shape
        for module in (http, campaign)
        for shape in vars(module).values()
        if isinstance(shape, type) and shape.__module__ == module.__name__
    ]
    _, definitions = msgspec.json.schema_components([*bodies, offers.Preview])
    return {
        "client-message.json": _document(
            "What a client sends", msgspec.json.schema(commands.ClientMessage)
        ),
        "server-message.json": _document(
            "What the server sends", msgspec.json.schema(messages.ServerMessage)
        ),
        "http.json": _document("The bodies of the HTTP routes", {"$defs": definitions}),
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
