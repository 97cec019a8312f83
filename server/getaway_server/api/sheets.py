"""The route that reads exported and pasted sheets into scenario entries."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.log import NoSuchEncounterError
from getaway_rules.scenario.sheet_import import MAX_SHEET_FILE, SheetImport
from getaway_server.access import tokens
from getaway_server.access.policy import require_gm
from getaway_server.api.auth import bearer, is_host
from getaway_server.api.bodies import chunks, reply
from getaway_server.node import node_of
from getaway_server.scheduling import run_in_slices, table_queue, yield_to_others


async def read_sheets(request: Request) -> Response:
    if not is_host(request):
        await _authenticate_gm(request)
    importing = SheetImport(request.query_params.get("ruleset", ""))
    body = b"".join([chunk async for chunk in chunks(request, MAX_SHEET_FILE)])
    await yield_to_others()
    await run_in_slices(importing.read(body))
    return reply(importing.sheets)


async def _authenticate_gm(request: Request) -> None:
    token = bearer(request)
    async for encounter in _encounters_that_may_know(token, request):
        with suppress(NoSuchEncounterError):
            async with node_of(request).rooms.use(encounter) as room:
                await room.refresh()
                if (identity := room.recognise(token)) is None:
                    continue
                require_gm(identity, "Only the host or a GM can do that.")
                table_queue.set(room.long_jobs)
                return
    raise HTTPException(401, "This is neither the host key nor a GM's token.")


async def _encounters_that_may_know(token: str, request: Request) -> AsyncIterator[str]:
    """Yield `?encounter=`, or else search for the token's encounter, since a token names none.

    A wrong token loads no log: an encounter that is not in memory is found only by its first GM
    link, which follows from its secret alone.
    """
    if named := request.query_params.get("encounter"):
        yield named
        return
    node = node_of(request)
    for room in list(node.rooms):
        await yield_to_others()
        if room.recognise(token):
            yield room.id
    for encounter in await node.store.encounters():
        await yield_to_others()
        with suppress(NoSuchEncounterError):
            secret = (await node.store.values(encounter)).get(tokens.SECRET)
            if secret and tokens.secrets_match(token, tokens.token(secret, tokens.Identity("gm"))):
                yield encounter


ROUTES: Final = [Route("/api/sheets", read_sheets, methods=["POST"])]
