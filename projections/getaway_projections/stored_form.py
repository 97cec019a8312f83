"""Makes the dicts that only a ruleset understands usable as cache keys."""

from functools import cached_property
from typing import Any

import msgspec


class StoredForm(dict[str, Any]):
    """A sheet, the options or a scene's settings, as the game holds it. It is never changed."""

    @cached_property
    def json(self) -> bytes:
        return msgspec.json.encode(self)

    @cached_property
    def structs(self) -> dict[type, Any]:
        """Holds the form as each struct that the rules have read it as."""
        return {}


def form_key(stored: dict[str, Any]) -> bytes:
    """Return a form's whole value as JSON, which is hashable. A `StoredForm` is encoded once."""
    return stored.json if type(stored) is StoredForm else msgspec.json.encode(stored)
