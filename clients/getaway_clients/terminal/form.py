"""The dialog in which an offer's fields are filled in."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any, ClassVar, Final

from msgspec.structs import replace
from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Checkbox, Collapsible, Footer, Input, Label, Select, Static

from getaway_clients.client import Client
from getaway_clients.errors import GetawayError
from getaway_clients.plain import joined, styled
from getaway_clients.terminal.fields import Control, controls
from getaway_clients.terminal.present import present_values
from getaway_clients.terminal.wording import preview_text
from getaway_events.wire.commands import MAX_TEXT
from getaway_events.wire.offers import Choice, Field, OfferRow

_MORE: Final = "More options"


def _without_odds(field: Field) -> Field:
    choices = tuple(Choice(choice.value, choice.label) for choice in field.choices)
    return replace(field, odds=None, choices=choices)


def _rows(shown: Iterable[Control]) -> ComposeResult:
    for control in shown:
        if control.label:
            yield Label(styled(control.label))
        yield control.widget


class OfferForm(ModalScreen[None]):
    """An offer's form. It stays open when the server refuses, so that nothing typed is lost."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("ctrl+s", "send", "Do it"),
        ("ctrl+o", "fold", _MORE),
        ("escape", "dismiss", "Back"),
    ]

    def __init__(self, table: Client, offer: OfferRow, reminder: str) -> None:
        super().__init__()
        self.table, self.offer, self.reminder = table, offer, reminder
        self.controls = controls(offer)
        self.advanced = [f for f in offer.fields if f.advanced and f.name in self.controls]
        self.weighed: dict[str, Any] | None = None  # the values whose odds were last asked for
        self.words = Input(placeholder="Say how (optional)", max_length=MAX_TEXT, compact=True)
        self.preview = Static(preview_text(offer.preview) if offer.preview else "")
        self.problem = Static(classes="problem")
        self.sending = False
        self.subject: dict[str, Any] | None = None  # whose present values the form shows

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = joined(self.offer.actor, self.offer.label, by=": ")
            if self.offer.confirm:
                yield Static(styled(self.offer.confirm, "bold"))
            if self.reminder:
                yield Static(styled(self.reminder, "dim"), classes="reminder")
            folded = [field.name for field in self.advanced]
            yield from _rows(each for name, each in self.controls.items() if name not in folded)
            if folded:
                yield Collapsible(*_rows(self.controls[name] for name in folded), title=_MORE)
            if self.offer.kind == "play" and not self.offer.dice:
                yield self.words
            if self.offer.preview:
                yield self.preview
            yield Button("Do it", variant="primary", compact=True)
            yield self.problem
        yield Footer()

    def on_mount(self) -> None:
        self.await_withdrawal()
        self.show_present()
        # In a long form, the first control's focus would scroll its label and the rule out of view.
        self.call_after_refresh(self.query_one(VerticalScroll).scroll_home, animate=False)

    @work
    async def await_withdrawal(self) -> None:
        with suppress(GetawayError):
            await self.table.wait_for(
                lambda: self.offer.id not in {o.id for o in self.table.offers}
            )
            if not self.sending:
                self.problem.update(styled("This is no longer on offer. Escape goes back."))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "fold" or bool(self.advanced)

    def action_fold(self) -> None:
        fold = self.query_one(Collapsible)
        fold.collapsed = not fold.collapsed
        if fold.collapsed:
            self.query_one(Button).focus()
        else:
            self.call_after_refresh(self.controls[self.advanced[0].name].widget.focus)

    def read(self) -> dict[str, Any]:
        return {name: v for control in self.controls.values() for name, v in control.read().items()}

    @on(Select.Changed)
    @on(Checkbox.Changed)
    @on(Input.Changed)
    def field_changed(self, event: Select.Changed | Checkbox.Changed | Input.Changed) -> None:
        if event.control is self.words:
            return
        self.show_present()
        if self.advanced:
            self.count_changes()
        if self.offer.preview and not self.offer.dice:
            self.ask_for_odds()

    def show_present(self) -> None:
        """Fill a tool's fields with their present values, whenever another subject is picked."""
        edited = {edit.field for edit in self.offer.edits}
        if not any(edited):
            return
        leading = takewhile(lambda field: field.name not in edited, self.offer.fields)
        menus = [self.controls[f.name] for f in leading if f.choices and f.name in self.controls]
        subject = {name: value for menu in menus for name, value in menu.read().items()}
        if subject != self.subject:
            self.subject = subject
            present = present_values(self.table.panels, self.offer, subject)
            for field in self.offer.fields:
                if field.name in edited and field.name in self.controls:
                    self.controls[field.name].put(present.get(field.name, field.default))

    def count_changes(self) -> None:
        """Say in the fold's title how many of its fields are changed, since it can be closed."""
        changed = 0
        for field in self.advanced:
            try:
                value = self.controls[field.name].read().get(field.name, field.default)
            except ValueError:
                value = None
            changed += value != field.default
        self.query_one(Collapsible).title = f"{_MORE}: {changed} changed" if changed else _MORE

    def ask_for_odds(self) -> None:
        """Ask once for each set of values. Every control reports a change as the form opens."""
        try:
            values = self.read()
        except ValueError:
            values = None
        if values != self.weighed:
            self.weighed = values
            self.show_odds(values)

    @work(exclusive=True, group="odds")
    async def show_odds(self, values: dict[str, Any] | None) -> None:
        preview, fields = None, tuple(map(_without_odds, self.offer.fields))
        if values is not None:
            with suppress(GetawayError):  # on failure show no odds, rather than stale ones
                odds = await self.table.odds(self.offer, values)
                preview, fields = odds.preview, odds.fields
        self.preview.update(preview_text(preview) if preview else "")
        for field in fields:
            if field.name in self.controls:
                self.controls[field.name].show_odds(field)

    @on(Input.Submitted)
    @on(Button.Pressed)
    def action_send(self) -> None:
        if not self.sending:
            self.sending = True
            self.send()

    @work
    async def send(self) -> None:
        self.problem.update(styled("Sending…", "dim"))
        try:
            await self.table.act(self.offer, self.read(), words=self.words.value)
        except (ValueError, GetawayError) as error:
            self.sending = False
            self.problem.update(styled(str(error)))
            self.problem.scroll_visible()
        else:
            self.dismiss()
