"""Authenticates HTTP requests, with a decorator for each kind of caller that a route may have."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Final, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import Viewer
from getaway_rules.scenario import spelling
from getaway_server.access.policy import require_gm
from getaway_server.access.tokens import Identity, secrets_match
from getaway_server.access.visibility import Perspective
from getaway_server.api.bodies import read_body
from getaway_server.node import node_of
from getaway_server.room.room import Room
from getaway_server.scheduling import table_queue

Endpoint = Callable[[Request], Awaitable[Response]]
T = TypeVar("T")

_WRONG_TOKEN: Final = "This token is wrong, or no longer works."


@dataclass(frozen=True)
class Caller:
    """A request that has presented one of an encounter's tokens."""

    request: Request
    room: Room
    identity: Identity
    asker: Identity | None = None  # the GM, who looks through the eyes of `identity`

    @cached_property
    def perspective(self) -> Perspective:
        """What this caller may see, fixed at first use so that one answer is consistent."""
        return self.room.visibility.perspective(self.identity.role)

    @property
    def timeline(self) -> Timeline:
        """The timeline for routes to read. For a spectator it holds only what has aired."""
        return self.perspective.timeline

    @cached_property
    def numbers(self) -> Numbers:
        """The numbers in the request and its answer. A GM keeps their own under `?as=`."""
        asker = self.asker or self.identity
        return self.perspective.numbers(asker.role, asker.seat)

    async def body(self, shape: type[T]) -> T:
        body = await read_body(self.request, shape)
        await self.check_again()
        return body

    async def check_again(self) -> None:
        """Check the token after reading a body, since it may have been revoked meanwhile."""
        await self.room.refresh()
        if not self.identity.is_valid(self.room.head.roster):
            raise HTTPException(401, _WRONG_TOKEN)

    def moment(self, number: int) -> Moment:
        """Return the moment that the caller knows by this number."""
        if not 1 <= number <= self.numbers.last:
            raise HTTPException(404, f"This encounter has no moment {spelling.quote(number)}.")
        return self.timeline[self.numbers.seq(number)]

    def viewer(self, moment: Moment) -> Viewer:
        return self.perspective.viewer(self.identity.role, self.identity.seat, moment)

    def viewing_as(self) -> "Caller":
        """Return the caller that `?as=` names: a GM can ask for a seat's or a spectator's view."""
        typed = self.request.query_params.get("as")
        if typed is None:
            return self
        require_gm(self.identity, "Only the GM can look through somebody else's eyes.")
        who = spelling.one_of(typed, ["spectator", *self.room.head.roster.seats], "as", "a seat")
        identity = Identity("spectator") if who == "spectator" else Identity("player", who)
        return Caller(self.request, self.room, identity, self.identity)


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise HTTPException(401, "This needs a key or token, as Authorization: Bearer.")
    return token.strip()


def is_host(request: Request) -> bool:
    return secrets_match(bearer(request), node_of(request).host_key)


def for_host(endpoint: Endpoint) -> Endpoint:
    """Restrict a route to the holder of the host key."""

    @wraps(endpoint)
    async def guarded(request: Request) -> Response:
        if not is_host(request):
            raise HTTPException(401, "This is not the host key. Use the link that Getaway printed.")
        return await endpoint(request)

    return guarded


def for_anyone(endpoint: Callable[[Caller], Awaitable[Response]]) -> Endpoint:
    """Open a route to any token of the encounter that its path names."""

    @wraps(endpoint)
    async def guarded(request: Request) -> Response:
        token = bearer(request)
        async with node_of(request).rooms.use(request.path_params["encounter"]) as room:
            await room.refresh()
            await room.throttle.wait()
            if (identity := room.recognise(token)) is None:
                raise HTTPException(401, _WRONG_TOKEN)
            table_queue.set(room.long_jobs)  # never reset: a streamed answer outlives this call
            return await endpoint(Caller(request, room, identity))

    return guarded


def for_gm(endpoint: Callable[[Caller], Awaitable[Response]]) -> Endpoint:
    """Restrict a route to the GM and co-GMs of the encounter that its path names."""

    @wraps(endpoint)
    async def guarded(caller: Caller) -> Response:
        require_gm(caller.identity)
        return await endpoint(caller)

    return for_anyone(guarded)
