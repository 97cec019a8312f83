"""Look-ups in exported JSON, where any part may be missing or of another type than expected."""

from collections.abc import Iterator, ValuesView
from typing import Final

from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError

from .printed import with_plain_signs

MAX_ITEMS: Final = 1000  # in all the lists that are read of one export
_LONGEST_TEXT: Final = 500  # characters that are read of any value


class Node:
    """A value in an export. Looking up what is not there gives a node whose value is None."""

    def __init__(self, value: object, root: "Node | None" = None) -> None:
        self.value = value
        self._root = root or self
        self._items_read = 0

    def __getitem__(self, path: str) -> "Node":
        """Look up a key, or several that are parted by dots."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, self._root)

    def __iter__(self) -> Iterator["Node"]:
        """Go through a list's items or a table's values. Too many would hold up the server."""
        items = self.value.values() if isinstance(self.value, dict) else self.value
        for item in items if isinstance(items, list | ValuesView) else ():
            self._root._items_read += 1
            if self._root._items_read > MAX_ITEMS:
                raise RefusedError(f"One of the sheets lists more than {MAX_ITEMS:,} items.")
            yield Node(item, self._root)

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def text(self) -> str:
        """The value as text. A table, a list or a null is empty."""
        if isinstance(self.value, str):
            return spelling.printable(self.value[:_LONGEST_TEXT]).strip()
        return spelling.quote(self.value) if isinstance(self.value, int | float) else ""

    @property
    def word(self) -> str:
        """The text in lower case, for comparing with a keyword."""
        return spelling.plain(self.text)

    @property
    def number(self) -> int | str | None:
        """A whole number, None for an empty value, or else the text, for the loader to refuse."""
        if self.value is None or (isinstance(self.value, str) and not self.text):
            return None
        try:
            return spelling.whole(self.value, "", None, None)
        except RefusedError:
            return with_plain_signs(self.text) or spelling.quote(self.value)

    @property
    def whole(self) -> int:
        """The value if it is a whole number, and otherwise 0."""
        return number if isinstance(number := self.number, int) else 0
