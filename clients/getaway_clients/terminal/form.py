"""The dialog in which an offer's fields are filled in."""

from contextlib import suppress
from typing import Any, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Checkbox, Footer, Input, Label, Select, Static

from getaway_clients.client import Client
from getaway_clients.errors import GetawayError
from getaway_clients.plain import joined, styled
from getaway_clients.terminal.fields import controls
from getaway_clients.terminal.wording import preview_text
from getaway_events.wire.commands import MAX_TEXT
from getaway_events.wire.offers import OfferRow


class OfferForm(ModalScreen[None]):
    """Stays open when the server refuses, so that nothing typed is lost."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("ctrl+s", "send", "Do it"),
        ("escape", "dismiss", "Back"),
    ]

    def __init__(self, table: Client, offer: OfferRow, reminder: str) -> None:
        super().__init__()
        self.table, self.offer, self.reminder = table, offer, reminder
        self.controls = controls(offer)
        self.words = Input(placeholder="Say how (optional)", max_length=MAX_TEXT, compact=True)
        self.preview = Static(preview_text(offer.preview) if offer.preview else "")
        self.problem = Static(classes="problem")
        self.sending = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = joined(self.offer.actor, self.offer.label, by=": ")
            if self.reminder:
                yield Static(styled(self.reminder, "dim"), classes="reminder")
            for control in self.controls:
                if control.label:
                    yield Label(styled(control.label))
                yield control.widget
            if self.offer.kind == "play" and not self.offer.dice:
                yield self.words
            if self.offer.preview:
                yield self.preview
            yield Button("Do it", variant="primary", compact=True)
            yield self.problem
        yield Footer()

    def on_mount(self) -> None:
        self.await_withdrawal()

    @work
    async def await_withdrawal(self) -> None:
        with suppress(GetawayError):
            await self.table.wait_for(
                lambda: self.offer.id not in {o.id for o in self.table.offers}
            )
            if not self.sending:
                self.problem.update(styled("This is no longer on offer. Escape goes back."))

    def read(self) -> dict[str, Any]:
        return {name: value for control in self.controls for name, value in control.read().items()}

    @on(Select.Changed)
    @on(Checkbox.Changed)
    @on(Input.Changed)
    def reconsider(self, event: Select.Changed | Checkbox.Changed | Input.Changed) -> None:
        if self.offer.preview and not self.offer.dice and event.control is not self.words:
            self.show_odds()

    @work(exclusive=True, group="odds")
    async def show_odds(self) -> None:
        preview = None
        with suppress(ValueError, GetawayError):  # no odds are better than those of other values
            preview = await self.table.preview(self.offer, self.read())
        self.preview.update(preview_text(preview) if preview else "")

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
