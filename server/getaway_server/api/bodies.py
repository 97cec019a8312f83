"""Reads request bodies within their limits, encodes answers, and turns errors into `Problem`s."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Final, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from getaway_events.commit import NewerFormatError
from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_events.wire.http import Problem
from getaway_rules.scenario import spelling
from getaway_rules.scenario.loader import parse
from getaway_rules.scenario.sections import MAX_SCENARIO
from getaway_rules.steps import RefusedError
from getaway_server.log_setup import log_store_failure
from getaway_server.refusals import as_problem

T = TypeVar("T")

_CODES: Final = {401: "unauthorized", 403: "forbidden", 404: "not-found", 413: "too-large"}
_STATUSES: Final = {"forbidden": 403, "stale": 409}


def reply(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, media_type="application/json")


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    too_large = HTTPException(413, f"The body is larger than {limit // 1024**2} MiB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    async for chunk in request.stream():
        if (limit := limit - len(chunk)) < 0:
            raise too_large
        yield chunk


async def _whole(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, MAX_SCENARIO)])


async def read_typed(request: Request) -> object:
    """Parse the body as JSON if its content type says so, and otherwise as TOML."""
    body = await _whole(request)
    return parse(
        body, "json" if "json" in request.headers.get("content-type", "").lower() else "toml"
    )


async def read_body(request: Request, shape: type[T]) -> T:
    body = await _whole(request)
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise RefusedError(f"The body is faulty: {spelling.excerpt(error)}") from None
    except RecursionError:
        raise RefusedError("The body is nested too deeply.") from None


async def _problem(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=status):
            return reply(Problem(_CODES.get(status, "invalid"), error.detail), status)
        case RefusedError():
            return reply(as_problem(error), _STATUSES.get(error.code, 400))
        case NoSuchEncounterError():
            return reply(Problem("not-found", "There is no such encounter."), 404)
        case NewerFormatError():
            return reply(Problem("invalid", f"This encounter cannot be opened: {error}."), 409)
        case ClientDisconnect():
            return reply(Problem("invalid", "The body was cut off."), 400)
        case StoreAwayError():
            log_store_failure(error)
            return reply(Problem("unavailable", "The server cannot use its store."), 503)
    raise error


PROBLEMS: Final[dict[Any, Callable[[Request, Exception], Awaitable[Response]]]] = dict.fromkeys(
    (
        HTTPException,
        RefusedError,
        NoSuchEncounterError,
        NewerFormatError,
        StoreAwayError,
        ClientDisconnect,
    ),
    _problem,
)
