"""Small dialogs: choosing from a list, and reading a sheet."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, OptionList, Static

from getaway_clients.client import Client
from getaway_clients.errors import GetawayError
from getaway_clients.plain import styled
from getaway_clients.terminal.fields import as_toml
from getaway_clients.terminal.wording import abilities_text

Entry = tuple[Text, Callable[[], object]]  # what to show, and what choosing it does


class Picker(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss", "Back"),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
    ]

    def __init__(self, question: str, entries: Sequence[Entry]) -> None:
        super().__init__()
        self.question, self.entries = question, entries
        self.matches: list[Entry] = []
        self.menu = OptionList(compact=True)
        self.menu.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self.question
            yield Input(placeholder="Type to narrow the list", compact=True)
            yield self.menu
        yield Footer()

    def on_mount(self) -> None:
        self.narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self.narrow(event.value)

    def narrow(self, typed: str) -> None:
        words = typed.casefold().split()
        self.matches = [
            entry for entry in self.entries if all(w in entry[0].plain.casefold() for w in words)
        ]
        self.menu.set_options(text for text, _ in self.matches)
        self.menu.action_first()

    def action_move(self, step: int) -> None:
        self.menu.highlighted = max((self.menu.highlighted or 0) + step, 0)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def choose(self) -> None:
        if self.menu.highlighted is not None and self.is_active:
            self.dismiss()
            self.matches[self.menu.highlighted][1]()


class SheetView(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss", "Back")]

    def __init__(self, table: Client, actor: str, sheet: dict[str, Any]) -> None:
        super().__init__()
        self.table, self.actor, self.sheet = table, actor, sheet
        self.abilities = Static()

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = styled(self.actor)
            yield Static(Text(as_toml(self.sheet).strip()))
            yield self.abilities
        yield Footer()

    def on_mount(self) -> None:
        if any(row.name == self.actor for row in self.table.panels.characters or ()):
            self.show_abilities()

    @work
    async def show_abilities(self) -> None:
        with suppress(GetawayError):  # on failure, the sheet still lists their names
            self.abilities.update(abilities_text(await self.table.abilities(self.actor)))
