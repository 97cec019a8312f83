"""Gives out an encounter's links."""

from collections.abc import Iterable
from typing import Final

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.table import Link
from getaway_events.wire.http import Created, Invitation, Invites
from getaway_server.access.addresses import is_local, link_url
from getaway_server.access.policy import is_owner
from getaway_server.access.tokens import Identity, link_identity, token
from getaway_server.api.auth import Caller, for_gm
from getaway_server.api.bodies import reply
from getaway_server.node import node_of
from getaway_server.room.log import load_secret


def requested_address(request: Request) -> str:
    return f"{request.url.scheme}://{request.url.netloc}"


async def created(request: Request, encounter: str) -> Response:
    """Return the response for a new encounter: its id, tokens and links."""
    node, here = node_of(request), requested_address(request)
    shared = node.addresses.shared(here)
    bases: dict[Link, str] = {"gm": node.addresses.own(here), "player": shared, "spectator": shared}
    # No link of a new encounter has been replaced, so its log need not be loaded for these.
    secret = await load_secret(node.store, encounter)
    tokens: dict[str, str] = {link: token(secret, Identity(link)) for link in bases}
    links: dict[str, str] = {
        link: link_url(base, encounter, link, tokens[link]) for link, base in bases.items()
    }
    return reply(Created(encounter, tokens, links), 201)


@for_gm
async def invites(caller: Caller) -> Response:
    links: list[Link] = ["player", "spectator", "co-gm"]
    if is_owner(caller.identity):
        links.append("gm")
    return invitations(caller, [link_identity(caller.room.head.roster, link) for link in links])


def invitations(caller: Caller, guests: Iterable[Identity]) -> Response:
    """Return the response that has each guest's link and QR code, under their name in the log."""
    room, addresses = caller.room, node_of(caller.request).addresses
    base = addresses.shared(requested_address(caller.request))
    urls = {guest.name: link_url(base, room.id, guest.link, room.token(guest)) for guest in guests}
    links = {
        name: Invitation(url, segno.make(url).svg_data_uri(light="#fff", omitsize=True))
        for name, url in urls.items()
    }
    advice = addresses.advice if is_local(base) else None
    return reply(Invites(links, reachable=advice is None, advice=advice))


ROUTES: Final = [Route("/api/encounters/{encounter}/invites", invites)]
