"""The async client: one link's view of a table, its commands, and the HTTP routes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

from getaway_clients.connection import Connection, new_id
from getaway_clients.errors import RefusedError
from getaway_clients.link import Link
from getaway_clients.routes import Routes, offer_id
from getaway_events import table
from getaway_events.wire import commands
from getaway_events.wire.messages import Accepted
from getaway_events.wire.offers import OfferRow


class Client(Connection, Routes):
    """`async with Client(link, name="Ana") as table:` joins, and stays joined through outages.

    Each command returns once it is stored, with `panels` already showing it, or raises
    `RefusedError`. The host's link, or a server's address with `key=`, serves the host's routes.
    """

    def __init__(
        self, link: str, name: str | None = None, *, key: str | None = None, presence: bool = False
    ) -> None:
        parsed = Link.parse(link)
        super().__init__(replace(parsed, token=key or parsed.token), name, presence)

    async def __aenter__(self) -> Self:
        if self._link.encounter:
            await self.join()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def link(self) -> str:
        """Return the link to rejoin with. Once a player has joined, it leads to their own seat."""
        return self._link.url

    @property
    def token(self) -> str:
        return self._link.token

    @property
    def seat(self) -> str | None:
        return self.panels.you.seat if self.panels.you else None

    async def load_earlier(self) -> None:
        """Put the page of lines that comes before `journal` at its front."""
        journal = self.journal
        if self.earlier:
            first = journal[:1]
            page = await self.journal_before(first[0].seq if first else self.seq + 1)
            if self.journal is journal and journal[:1] == first:  # else the page is out of date
                journal[:0], self.earlier = page.journal, page.earlier
                self._notify_waiters()

    def offer(self, action: str, actor: str | None = None) -> OfferRow:
        """Return the one current offer with this action's name or this id, or raise."""
        found = [
            offer
            for offer in self.offers
            if action in {offer.action, offer.id} and actor in {None, offer.actor}
        ]
        if len(found) == 1:
            return found[0]
        wanted = f"{action!r} for {actor}" if actor else repr(action)
        listed = ", ".join(
            f"{offer.action} ({offer.actor or 'GM'})" for offer in found or self.offers
        )
        if found:
            raise RefusedError("invalid", f"More than one offer is {wanted}: {listed}.")
        raise RefusedError("stale", f"No offer is {wanted}. On offer: {listed or 'nothing'}.")

    async def act(
        self,
        offer: OfferRow | str,
        values: Mapping[str, Any] = {},
        /,
        *,
        actor: str | None = None,
        words: str = "",
        **more: Any,
    ) -> Accepted:
        """Take an offer. Its fields' values come as keywords, as a mapping, or both."""
        chosen = self.offer(offer, actor) if isinstance(offer, str) else offer
        return await self.send(
            commands.Act(new_id(), self.seq, chosen.id, {**values, **more}, words)
        )

    async def undo(self) -> Accepted:
        return await self.send(commands.Undo(new_id(), self.seq))

    async def redo(self) -> Accepted:
        return await self.send(commands.Redo(new_id(), self.seq))

    async def rewind(self, to: int) -> Accepted:
        return await self.send(commands.Rewind(new_id(), self.seq, to))

    async def amend(
        self, at: int, offer: OfferRow | str, values: Mapping[str, Any] = {}, /, **more: Any
    ) -> Accepted:
        """Fix the past with a GM's tool, or its id, from the panels of `await self.at(at)`."""
        return await self.send(
            commands.Amend(new_id(), self.seq, at, offer_id(offer), {**values, **more})
        )

    async def claim(self, character: str) -> Accepted:
        return await self.send(commands.Claim(new_id(), character))

    async def hand(self, character: str, seat: str | None) -> Accepted:
        return await self.send(commands.Hand(new_id(), character, seat))

    async def chat(self, text: str, *, whisper: bool = False, to: str | None = None) -> Accepted:
        """Say something. With a seat's id in `to`, the GM whispers it to that seat."""
        return await self.send(commands.Chat(new_id(), text, whisper, to))

    async def ask_take_back(self) -> Accepted:
        return await self.send(commands.AskTakeBack(new_id()))

    async def grant_take_back(self, seat: str, *, seen: int | None = None) -> Accepted:
        """Take back a seat's move and all after it, unless play has gone on since `seen`."""
        return await self.send(commands.GrantTakeBack(new_id(), seen or self.seq, seat))

    async def decline_take_back(self, seat: str | None = None) -> Accepted:
        return await self.send(commands.DeclineTakeBack(new_id(), seat))

    async def give_discord_id(self, discord_id: str | None) -> Accepted:
        return await self.send(commands.GiveDiscordId(new_id(), discord_id))

    async def set_preferences(self, preferences: table.Preferences) -> Accepted:
        return await self.send(commands.SetPreferences(new_id(), preferences))

    async def answer_seat_request(self, request: str, *, grant: bool) -> Accepted:
        return await self.send(commands.AnswerSeatRequest(new_id(), request, grant))

    async def replace_seat_link(self, seat: str) -> Accepted:
        return await self.send(commands.ReplaceSeatLink(new_id(), seat))

    async def remove_seat(self, seat: str) -> Accepted:
        return await self.send(commands.RemoveSeat(new_id(), seat))

    async def clear_seats(self, *, keep: Iterable[str]) -> Accepted:
        """Remove every other seat, close the table, and replace the players' link."""
        return await self.send(commands.ClearSeats(new_id(), tuple(keep)))

    async def close_table(self, on: bool = True) -> Accepted:
        return await self.send(commands.CloseTable(new_id(), on))

    async def allow_typed_dice(self, seat: str, allowed: bool = True) -> Accepted:
        return await self.send(commands.AllowTypedDice(new_id(), seat, allowed))

    async def replace_link(self, link: table.Link) -> Accepted:
        return await self.send(commands.ReplaceLink(new_id(), link))

    async def rename(self, title: str) -> Accepted:
        return await self.send(commands.Rename(new_id(), title))

    async def pause(self, on: bool = True) -> Accepted:
        return await self.send(commands.Pause(new_id(), on))

    async def archive(self, on: bool = True) -> Accepted:
        return await self.send(commands.Archive(new_id(), on))

    async def release_secrets(self, on: bool = True) -> Accepted:
        return await self.send(commands.ReleaseSecrets(new_id(), on))

    async def set_autopilot(self, *characters: str) -> Accepted:
        return await self.send(commands.SetAutopilot(new_id(), characters))
