"""Every HTTP route, as a method. None of them needs the websocket."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from getaway_clients.errors import GetawayError
from getaway_clients.requests import Requester, Scenario, file_body, json_body, scenario_body
from getaway_events.wire import campaign, http
from getaway_events.wire.offers import OfferRow, Preview
from getaway_events.wire.panels import SeatRow
from getaway_events.wire.sharing import Sharing


def offer_id(offer: OfferRow | str) -> str:
    return offer if isinstance(offer, str) else offer.id


class HostRoutes(Requester):
    """The routes that need the host key. The first three need no key."""

    async def healthy(self) -> bool:
        try:
            await self._request("GET", "/healthz")
        except GetawayError:
            return False
        return True

    async def rulesets(self) -> list[http.Rulebook]:
        return await self._request_json(list[http.Rulebook], "GET", "/api/rulesets")

    async def ruleset(self, ruleset: str) -> http.Rulebook:
        return await self._request_json(
            http.Rulebook, "GET", f"/api/rulesets/{quote(ruleset, safe='')}"
        )

    async def examples(self) -> list[http.Example]:
        return await self._request_json(list[http.Example], "GET", "/api/examples")

    async def example(self, name: str) -> dict[str, Any]:
        return await self._request_json(
            dict[str, Any], "GET", f"/api/examples/{quote(name, safe='')}"
        )

    async def check(self, scenario: Scenario) -> http.CheckedScenario:
        body = scenario_body(scenario)
        return await self._request_json(http.CheckedScenario, "POST", "/api/scenarios/check", body)

    async def sheets(self, source: Path | str | bytes, ruleset: str) -> http.Sheets:
        """Read an exported file or a stat block into scenario entries. A GM's link works too."""
        body = file_body(source, "text/plain")
        query = {"ruleset": ruleset, "encounter": self._link.encounter or None}
        return await self._request_json(http.Sheets, "POST", "/api/sheets", body, query)

    async def create(
        self, scenario: Scenario | None = None, *, example: str | None = None
    ) -> http.Created:
        if (scenario is None) == (example is None):
            raise TypeError("create() takes either a scenario or an example's name")
        body = scenario_body({"example": example} if scenario is None else scenario)
        return await self._request_json(http.Created, "POST", "/api/encounters", body)

    async def import_encounter(self, export: Path | str | bytes) -> http.Created:
        body = file_body(export, "application/x-ndjson")
        return await self._request_json(http.Created, "POST", "/api/encounters/import", body)

    async def encounters(self) -> list[http.Listed]:
        return await self._request_json(list[http.Listed], "GET", "/api/encounters")

    async def sharing(self) -> Sharing:
        return await self._request_json(Sharing, "GET", "/api/share")

    async def share(self, on: bool = True) -> Sharing:
        """Start or stop sharing. The address comes later, so ask `sharing` for it."""
        return await self._request_json(Sharing, "PUT" if on else "DELETE", "/api/share")

    async def library(
        self, words: str = "", *, kind: http.LibraryKind | None = None, ruleset: str | None = None
    ) -> http.LibraryMatches:
        query = {"q": words, "kind": kind, "ruleset": ruleset}
        return await self._request_json(http.LibraryMatches, "GET", "/api/library", query=query)

    async def save_to_library(
        self, *items: http.LibraryItem, if_taken: http.IfTaken = "refuse"
    ) -> http.LibrarySaved:
        file = json_body(http.LibraryFile(items=items))
        return await self.import_library(file.content, if_taken=if_taken)

    async def import_library(
        self, export: Path | str | bytes, *, if_taken: http.IfTaken = "keep-both"
    ) -> http.LibrarySaved:
        body, query = file_body(export, "application/json"), {"if_taken": if_taken}
        return await self._request_json(http.LibrarySaved, "POST", "/api/library", body, query)

    async def export_library(self) -> bytes:
        return await self._request("GET", "/api/library/export")

    async def delete_from_library(self, item_id: str) -> None:
        await self._request("DELETE", f"/api/library/items/{quote(item_id, safe='')}")


class Routes(HostRoutes):
    """The routes that need an encounter's token.

    The GM can pass `eyes`, a seat's id or "spectator", to get what that viewer would.
    """

    def _path(self, route: str = "", encounter: str | None = None) -> str:
        if not (encounter := encounter or self._link.encounter):
            raise GetawayError("bad-link", "This needs an encounter's link, not the host's.")
        return f"/api/encounters/{quote(encounter, safe='')}{route}"

    async def at(self, seq: int, *, eyes: str | None = None) -> http.View:
        return await self._request_json(
            http.View, "GET", self._path(f"/at/{seq}"), query={"as": eyes}
        )

    async def steps(self, *, eyes: str | None = None) -> tuple[int, ...]:
        return (
            await self._request_json(http.Steps, "GET", self._path("/steps"), query={"as": eyes})
        ).seqs

    async def journal_before(self, seq: int, *, eyes: str | None = None) -> http.Page:
        query = {"before": seq, "as": eyes}
        return await self._request_json(http.Page, "GET", self._path("/journal"), query=query)

    async def why(self, about: str, *, at: int | None = None, eyes: str | None = None) -> http.Page:
        query = {"about": about, "at": at, "as": eyes}
        return await self._request_json(http.Page, "GET", self._path("/why"), query=query)

    async def abilities(self, name: str, *, eyes: str | None = None) -> list[http.AbilityRow]:
        """Return which of a character's abilities Getaway applies, and which it leaves alone."""
        query = {"name": name, "as": eyes}
        return await self._request_json(
            list[http.AbilityRow], "GET", self._path("/abilities"), query=query
        )

    async def recap(
        self, *, session: int | None = None, scene: int | None = None, eyes: str | None = None
    ) -> str:
        query = {"session": session, "scene": scene, "as": eyes}
        return (await self._request("GET", self._path("/recap"), query=query)).decode()

    async def scenes(self, *, eyes: str | None = None) -> tuple[campaign.SceneRow, ...]:
        path = self._path("/scenes")
        return (await self._request_json(campaign.Scenes, "GET", path, query={"as": eyes})).scenes

    async def export(self, *, eyes: str | None = None) -> bytes:
        return await self._request("GET", self._path("/export"), query={"as": eyes})

    async def fork(self, at: int) -> http.Created:
        return await self._request_json(
            http.Created, "POST", self._path("/fork"), json_body(http.Fork(at))
        )

    async def delete(self, encounter: str | None = None) -> None:
        """Delete this encounter as its GM, or as the host any encounter by its id."""
        await self._request("DELETE", self._path(encounter=encounter))

    async def scenario(self) -> http.CheckedScenario:
        return await self._request_json(http.CheckedScenario, "GET", self._path("/scenario"))

    async def invites(self) -> http.Invites:
        return await self._request_json(http.Invites, "GET", self._path("/invites"))

    async def seats(self) -> list[SeatRow]:
        return await self._request_json(list[SeatRow], "GET", self._path("/seats"))

    async def seat_link(self, seat: str) -> http.Invitation:
        """Return a seat's personal link, which is for the GM and for that seat to ask for."""
        path = self._path(f"/seats/{quote(seat, safe='')}/link")
        return (await self._request_json(http.Invites, "GET", path)).links[seat]

    async def request_seat(self, request: http.SeatRequest) -> http.SeatRequestState:
        """Ask the GM for a seat, with the players' link. Repeat the call to learn the answer."""
        path = self._path("/seat-request")
        return await self._request_json(http.SeatRequestState, "POST", path, json_body(request))

    async def preview(
        self, offer: OfferRow | str, values: Mapping[str, Any] = {}, /, **more: Any
    ) -> Preview | None:
        body = json_body(http.Trial(offer_id(offer), {**values, **more}))
        shape = cast("type[Preview | None]", Preview | None)
        return await self._request_json(shape, "POST", self._path("/preview"), body)

    async def odds(
        self, offer: OfferRow | str, values: Mapping[str, Any] = {}, /, **more: Any
    ) -> http.FormOdds:
        """Return the preview for these values, and the fields with the odds of changing each."""
        body = json_body(http.Trial(offer_id(offer), {**values, **more}))
        return await self._request_json(http.FormOdds, "POST", self._path("/odds"), body)

    async def preview_rewind(self, to: int) -> http.RewindPreview:
        return await self._request_json(http.RewindPreview, "GET", self._path(f"/rewind/{to}"))

    async def preview_amend(
        self, at: int, offer: OfferRow | str, values: Mapping[str, Any] = {}, /, **more: Any
    ) -> http.AmendPreview:
        body = json_body(http.Amendment(at, offer_id(offer), {**values, **more}))
        return await self._request_json(http.AmendPreview, "POST", self._path("/amend"), body)

    async def suggestion(self, actor: str | None = None) -> http.Trial | None:
        shape = cast("type[http.Trial | None]", http.Trial | None)
        return await self._request_json(
            shape, "GET", self._path("/suggestion"), query={"actor": actor}
        )

    async def rehearse(
        self, scenario: Scenario | None = None, *, runs: int | None = None, seed: int | None = None
    ) -> http.Rehearsal:
        """Rehearse a scenario as the host or, with none, the live position as the GM."""
        path = self._path("/rehearse") if scenario is None else "/api/scenarios/rehearse"
        body = None if scenario is None else scenario_body(scenario)
        return await self._request_json(
            http.Rehearsal, "POST", path, body, {"runs": runs, "seed": seed}
        )

    async def discord(self) -> http.DiscordStatus:
        return await self._request_json(http.DiscordStatus, "GET", self._path("/discord"))

    async def set_discord(self, webhook_url: str | None) -> http.DiscordStatus:
        body = json_body(http.Webhook(webhook_url))
        return await self._request_json(http.DiscordStatus, "PUT", self._path("/discord"), body)
