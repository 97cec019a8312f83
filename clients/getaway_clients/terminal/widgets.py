"""The boxes of the table's screen."""

from collections.abc import Sequence
from typing import Final

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from getaway_clients.journal_view import lines_view
from getaway_clients.terminal.dialogs import Entry
from getaway_events.wire.journal import Line

PAGE: Final = 100


class Box(Static):
    def __init__(self, title: str) -> None:
        super().__init__(id=title.lower())
        self.border_title = title

    def show(self, view: RenderableType, wanted: object) -> None:
        self.display = bool(wanted)
        self.update(view)


class JournalBox(VerticalScroll):
    """Draws only the latest `depth` lines, so that a long journal does not slow it down."""

    BORDER_TITLE = "Journal"

    def __init__(self) -> None:
        super().__init__()
        self.depth = PAGE
        self.lines: Sequence[Line] = ()
        self.story = Static()

    def compose(self) -> ComposeResult:
        yield self.story

    def on_mount(self) -> None:
        self.anchor()

    def show(self, journal: Sequence[Line]) -> None:
        if (lines := journal[-self.depth :]) != self.lines:
            self.lines = lines
            self.story.update(lines_view(lines))


class Moves(OptionList):
    """Lists the moves, and keeps its cursor on the same one while others come and go."""

    BORDER_TITLE = "Moves"

    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[str, Entry] = {}

    def show(self, entries: dict[str, Entry], likeliest: str | None) -> None:
        self.entries = entries
        shown = [(option.id, option.prompt) for option in self.options]
        if shown == [(key, text) for key, (text, _) in entries.items()]:
            return
        current = self.highlighted_option and self.highlighted_option.id
        self.set_options(Option(text, key) for key, (text, _) in entries.items())
        if key := current if current in entries else likeliest:
            self.highlighted = self.get_option_index(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id in self.entries:
            self.entries[event.option_id][1]()
