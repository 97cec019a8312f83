"""Gives out an encounter's links."""

from typing import Final

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.table import Link
from getaway_events.wire.http import Created, Invitation, Invites
from getaway_server.access import link_badge
from getaway_server.addresses import is_local, link_url
from getaway_server.api.bodies import reply
from getaway_server.api.door import Visit, for_gm
from getaway_server.node import node_of
from getaway_server.room.room import Room


def asked_at(request: Request) -> str:
    return f"{request.url.scheme}://{request.url.netloc}"


def _token(room: Room, link: Link) -> str:
    return room.token(link_badge(room.head.roster, link))


async def created(request: Request, encounter: str) -> Response:
    """The answer to whatever has made a new encounter."""
    node, here = node_of(request), asked_at(request)
    shared = node.addresses.shared(here)
    bases: dict[Link, str] = {"gm": node.addresses.own(here), "player": shared, "spectator": shared}
    async with node.rooms.visit(encounter) as room:
        tokens: dict[str, str] = {link: _token(room, link) for link in bases}
    links: dict[str, str] = {
        link: link_url(base, encounter, link, tokens[link]) for link, base in bases.items()
    }
    return reply(Created(encounter, tokens, links), 201)


@for_gm
async def invites(visit: Visit) -> Response:
    base = node_of(visit.request).addresses.shared(asked_at(visit.request))
    links: list[Link] = ["player", "spectator", "co-gm"]
    if visit.badge.link == "gm":
        links.append("gm")
    urls = {link: link_url(base, visit.room.id, link, _token(visit.room, link)) for link in links}
    invitations: dict[str, Invitation] = {
        link: Invitation(url, segno.make(url).svg_data_uri(light="#fff", omitsize=True))
        for link, url in urls.items()
    }
    return reply(Invites(invitations, reachable=not is_local(base)))


ROUTES: Final = [Route("/api/encounters/{encounter}/invites", invites)]
