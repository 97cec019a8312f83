"""The table's screen: what it shows, and what its keys do."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Footer, Input, Static

from getaway_clients.client import Client
from getaway_clients.errors import ClosedError, GetawayError
from getaway_clients.plain import plain, styled
from getaway_clients.terminal import rosters, wording
from getaway_clients.terminal.dialogs import Entry, Picker, SheetView
from getaway_clients.terminal.form import OfferForm
from getaway_clients.terminal.track import track_view
from getaway_clients.terminal.widgets import PAGE, Box, JournalBox, Moves
from getaway_events.wire.commands import MAX_TEXT
from getaway_events.wire.http import Rulebook
from getaway_events.wire.offers import OfferRow


class TableApp(App[ClosedError]):
    """The terminal app. It exits with a `ClosedError` if the connection ends for good."""

    TITLE = "Getaway"
    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        # Keys that open a text box have priority, so that a "u" typed next is not taken as undo.
        Binding("t", "talk", "Chat", priority=True),
        Binding("c", "claim", "Characters", priority=True),
        Binding("g", "tools", "Tools", priority=True),
        Binding("s", "sheets", "Sheets", priority=True),
        Binding("o", "options", "Options", priority=True),
        ("b", "take_back", "Ask for a take-back"),
        ("u", "undo", "Undo"),
        ("r", "redo", "Redo"),
        ("y", "grant", "Grant a take-back"),
        ("n", "decline", "No take-back"),
        ("a", "seat_requests", "Answer a seat request"),
        ("p", "pause", "Pause"),
        ("e", "earlier", "Earlier"),
        ("q", "quit", "Quit"),
        Binding("escape", "leave_chat", show=False),
    ]

    def __init__(self, table: Client, rulebook: Rulebook) -> None:
        super().__init__()
        self.table, self.rulebook = table, rulebook
        self.role = table.panels.you.role if table.panels.you else "spectator"
        self.heading, self.banner = Static(id="heading"), Static(id="banner")
        self.track, self.initiative = Box("Track"), Box("Initiative")
        self.vehicles, self.characters = Box("Vehicles"), Box("Characters")
        self.journal, self.moves = JournalBox(), Moves()
        self.chat = Input(
            placeholder="Chat. /r 2d6 rolls, /w whispers to the GM",
            max_length=MAX_TEXT,
            compact=True,
            id="chat",
        )
        self.was_up = False

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.banner
        with Horizontal():
            with Vertical(id="play"):
                yield VerticalScroll(self.track, id="scene", can_focus=False)
                yield self.journal
                if self.role != "spectator":
                    yield self.moves
                    yield self.chat
            yield VerticalScroll(self.initiative, self.vehicles, self.characters, id="cast")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.action_leave_chat()
        self.follow()

    @work
    async def follow(self) -> None:
        try:
            while True:
                self.draw()
                await self.table.changed()
        except ClosedError as ending:
            self.exit(ending)

    def draw(self) -> None:
        panels = self.table.panels
        self.heading.update(wording.heading(panels))
        text, trouble = wording.banner(self.table)
        self.banner.update(text)
        self.banner.set_class(trouble, "trouble")
        if panels.chase:
            chase = panels.chase
            self.track.show(track_view(chase), chase.parties or chase.boosts)
        order = panels.initiative and panels.initiative.order
        self.initiative.show(rosters.initiative_view(panels), order)
        self.vehicles.show(rosters.vehicles_view(panels, self.rulebook), panels.vehicles)
        self.characters.show(rosters.characters_view(panels, self.rulebook), panels.characters)
        self.journal.show(self.table.journal)
        if self.role != "spectator":
            self.draw_moves()
        self.refresh_bindings()

    def draw_moves(self) -> None:
        offers = [offer for offer in self.table.offers if offer.kind == "play"]
        moves = {offer.id: self.entry(offer) for offer in offers}
        # The cursor rests only on these, so that a stray Enter cannot spend a Benny.
        likely = [o.id for o in offers if o.usual] or [o.id for o in offers if o.passes]
        you = self.table.panels.you
        if you and you.role == "player" and not you.characters:
            moves = self.claims()
            likely = [*moves]
        self.moves.show(moves, likely[0] if likely else None)
        up = bool(
            you and {row.actor for row in self.table.panels.waiting or ()} & {*you.characters}
        )
        if up and not self.was_up:
            self.bell()
        self.was_up = up

    def entry(self, offer: OfferRow) -> Entry:
        return wording.offer_text(offer), partial(self.take, offer)

    def take(self, offer: OfferRow) -> None:
        if wording.needs_form(offer):
            self.push_screen(self.form(offer))
        else:
            self.attempt(partial(self.table.act, offer))

    def form(self, offer: OfferRow) -> OfferForm:
        return OfferForm(self.table, offer, self.rulebook.reminders.get(offer.rule, ""))

    async def action_options(self) -> None:
        """Open the form of the move under the cursor, even if Enter would take it at once."""
        cursor = self.moves.highlighted_option
        if offer := next((o for o in self.table.offers if cursor and o.id == cursor.id), None):
            await self.push_screen(self.form(offer))

    def claims(self) -> dict[str, Entry]:
        panels = self.table.panels
        taken = (
            {name for seat in panels.table.seats for name in seat.characters}
            if panels.table
            else ()
        )
        return {
            f"claim {row.name}": (
                styled(f"Play as {row.name}"),
                partial(self.attempt, partial(self.table.claim, row.name)),
            )
            for row in panels.characters or ()
            if row.player and row.name not in taken
        }

    @work
    async def attempt(self, command: Callable[[], Awaitable[object]]) -> None:
        try:
            await command()
        except GetawayError as error:
            self.notify(plain(error.message), severity="error", markup=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Return whether a key works now. False hides it, and None greys it out."""
        if self.screen.is_modal and action in {"talk", "claim", "tools", "sheets", "options"}:
            return False
        panels, gm, player = self.table.panels, self.role == "gm", self.role == "player"
        return {
            "talk": gm or player,
            "options": gm or player,
            "claim": player,
            "take_back": player,
            "tools": gm,
            "undo": gm and (bool(panels.timeline and panels.timeline.undo) or None),
            "redo": gm and (bool(panels.timeline and panels.timeline.redo) or None),
            "grant": bool(panels.timeline and panels.timeline.take_backs),
            "decline": gm and bool(panels.table and panels.table.take_back),
            "seat_requests": bool(panels.table and panels.table.seat_requests),
            "pause": gm,
            "sheets": bool(panels.sheets),
            "earlier": self.table.earlier or len(self.table.journal) > self.journal.depth,
        }.get(action, True)

    def action_talk(self) -> None:
        self.set_focus(self.chat)

    def action_leave_chat(self) -> None:
        (self.journal if self.role == "spectator" else self.moves).focus()

    @on(Input.Submitted, "#chat")
    def say(self, event: Input.Submitted) -> None:
        async def send() -> None:
            try:
                await self.table.chat(event.value)
            except GetawayError:
                # The text comes back for editing, before anything that was typed since.
                self.chat.value = f"{event.value} {self.chat.value}".rstrip()
                raise

        self.chat.clear()
        if event.value.strip():
            self.attempt(send)

    async def action_claim(self) -> None:
        yours = self.table.panels.you.characters if self.table.panels.you else ()
        give_up = [
            (styled(f"Give up {name}"), partial(self.attempt, partial(self.table.hand, name, None)))
            for name in yours
        ]
        await self.push_screen(Picker("Characters", [*self.claims().values(), *give_up]))

    async def action_tools(self) -> None:
        tools = [self.entry(offer) for offer in self.table.offers if offer.kind == "gm"]
        await self.push_screen(Picker("The GM's tools", tools))

    async def action_sheets(self) -> None:
        def show(name: str) -> None:
            self.push_screen(SheetView(self.table, name, sheets[name]))

        sheets = self.table.panels.sheets or {}
        entries = [(styled(name), partial(show, name)) for name in sheets]
        await self.push_screen(Picker("Sheets", entries))

    def action_earlier(self) -> None:
        self.journal.depth += PAGE
        self.journal.show(self.table.journal)
        self.journal.scroll_home(animate=False)
        if len(self.table.journal) < self.journal.depth:
            self.attempt(self.table.load_earlier)

    def action_undo(self) -> None:
        self.attempt(self.table.undo)

    def action_redo(self) -> None:
        self.attempt(self.table.redo)

    def action_take_back(self) -> None:
        self.attempt(self.table.ask_take_back)

    def action_grant(self) -> None:
        seen = self.table.seq  # what the list shows is all that may go
        self.pick_take_back("Take back", partial(self.table.grant_take_back, seen=seen))

    def action_decline(self) -> None:
        if self.table.panels.table and len(self.table.panels.table.take_backs) > 1:
            self.pick_take_back("Let it stand", self.table.decline_take_back)
        else:
            self.attempt(self.table.decline_take_back)

    def pick_take_back(self, title: str, answer: Callable[[str], Awaitable[object]]) -> None:
        panels = self.table.panels
        entries = [
            (wording.take_back_text(panels, row), partial(self.attempt, partial(answer, row.seat)))
            for row in (panels.timeline.take_backs if panels.timeline else ())
        ]
        self.push_screen(Picker(title, entries))

    def action_seat_requests(self) -> None:
        answer = self.table.answer_seat_request
        entries = [
            (styled(f"{verb}: {text}"), partial(self.attempt, partial(answer, key, grant=grant)))
            for key, text in wording.seat_requests(self.table.panels).items()
            for verb, grant in (("Grant", True), ("Refuse", False))
        ]
        self.push_screen(Picker("Requests for seats", entries))

    def action_pause(self) -> None:
        seats = self.table.panels.table
        self.attempt(partial(self.table.pause, not (seats and seats.paused)))
