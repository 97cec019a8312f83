"""Who may use a route, and through whose viewer_at it looks."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Final, TypeVar

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.scenario import spelling
from getaway_server.access.tokens import Identity, same
from getaway_server.api.bodies import read_body
from getaway_server.node import node_of
from getaway_server.room.room import Room
from getaway_server.scheduling import table_queue

Endpoint = Callable[[Request], Awaitable[Response]]
T = TypeVar("T")

_WRONG_TOKEN: Final = "This token is wrong, or no longer works."


@dataclass(frozen=True)
class Caller:
    """A request that has shown one of an encounter's tokens."""

    request: Request
    room: Room
    identity: Identity

    @property
    def timeline(self) -> Timeline:
        """Routes read this one, never the room's: for a spectator it holds only what has aired."""
        return self.room.broadcaster.timeline(self.identity)

    async def body(self, shape: type[T]) -> T:
        """A body can be held back for minutes, in which the token may have been withdrawn."""
        body = await read_body(self.request, shape)
        await self.room.refresh()
        if not self.identity.is_valid(self.room.head.roster):
            raise HTTPException(401, _WRONG_TOKEN)
        return body

    def moment(self, seq: int) -> Moment:
        if not 1 <= seq <= self.timeline.head.seq:
            raise HTTPException(404, f"This encounter has no moment {spelling.quote(seq)}.")
        return self.timeline[seq]

    @cached_property
    def released(self) -> bool:
        """A spectator gets the secrets late, and loses them at once."""
        return self.timeline.head.roster.secrets_released and self.room.head.roster.secrets_released

    def viewer(self, moment: Moment) -> Viewer:
        """With the characters that the seat had then, and with the secrets as they stand now."""
        then = Viewer.at(moment.roster, self.identity.role, self.identity.seat)
        return then if then.role == "gm" else replace(then, released=self.released)

    def viewing_as(self) -> "Caller":
        """With `?as=` a seat's id or `spectator`, a GM is given exactly what they would be."""
        viewer_at = self.request.query_params.get("as")
        if viewer_at is None:
            return self
        if self.identity.role != "gm":
            raise HTTPException(403, "Only the GM can look through somebody else's viewer_at.")
        viewer_at = spelling.one_of(
            viewer_at, ["spectator", *self.room.head.roster.seats], "as", "a seat"
        )
        identity = (
            Identity("spectator") if viewer_at == "spectator" else Identity("player", viewer_at)
        )
        return Caller(self.request, self.room, identity)


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise HTTPException(401, "This needs a key or token, as Authorization: Bearer.")
    return token.strip()


def is_host(request: Request) -> bool:
    return same(bearer(request), node_of(request).host_key)


def for_host(endpoint: Endpoint) -> Endpoint:
    @wraps(endpoint)
    async def guarded(request: Request) -> Response:
        if not is_host(request):
            raise HTTPException(401, "This is not the host key. Use the link that Getaway printed.")
        return await endpoint(request)

    return guarded


def for_anyone(endpoint: Callable[[Caller], Awaitable[Response]]) -> Endpoint:
    """For any token of the encounter in the path."""

    @wraps(endpoint)
    async def guarded(request: Request) -> Response:
        token = bearer(request)
        async with node_of(request).rooms.use(request.path_params["encounter"]) as room:
            await room.refresh()
            await room.throttle.wait()
            if (identity := room.recognise(token)) is None:
                raise HTTPException(401, _WRONG_TOKEN)
            table_queue.set(room.long_jobs)  # it lasts, since an answer can stream on from here
            return await endpoint(Caller(request, room, identity))

    return guarded


def for_gm(endpoint: Callable[[Caller], Awaitable[Response]]) -> Endpoint:
    @wraps(endpoint)
    async def guarded(caller: Caller) -> Response:
        if caller.identity.role != "gm":
            raise HTTPException(403, "Only the GM can do that.")
        return await endpoint(caller)

    return for_anyone(guarded)
