"""HTTP requests to a server, with its errors as exceptions."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

import httpx
import msgspec

from getaway_clients.certificates import trusted
from getaway_clients.errors import GetawayError, RefusedError
from getaway_clients.link import Link
from getaway_events.wire.http import Problem

T = TypeVar("T")
Scenario = Path | str | bytes | Mapping[str, Any]  # a file, its text, or its parsed contents

# Only connecting can time out, because a rehearsal or an import has no upper bound.
_TIMEOUT: Final = httpx.Timeout(None, connect=10)


class Body(NamedTuple):
    content: bytes
    media_type: str


def json_body(value: object) -> Body:
    return Body(msgspec.json.encode(value), "application/json")


def file_body(source: Path | str | bytes, media_type: str) -> Body:
    if isinstance(source, Path):
        source = source.read_bytes()
    return Body(source.encode() if isinstance(source, str) else source, media_type)


def scenario_body(scenario: Scenario) -> Body:
    if isinstance(scenario, Mapping):
        return json_body(dict(scenario))
    body = file_body(scenario, "application/toml")
    # No TOML document begins with a brace. The other bytes are those of a BOM, or of UTF-16.
    is_json = body.content.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")
    return Body(body.content, "application/json") if is_json else body


class Requester:
    _link: Link

    async def _request(
        self, method: str, path: str, body: Body | None = None, query: Mapping[str, Any] = {}
    ) -> bytes:
        link = self._link
        if not (link.token.isascii() and link.token.isprintable()):
            raise GetawayError("bad-link", "The link's token has characters that no token has.")
        headers = {"Authorization": f"Bearer {link.token}"} if link.token else {}
        if body:
            headers["Content-Type"] = body.media_type
        try:
            async with httpx.AsyncClient(
                verify=trusted(), trust_env=not link.on_this_computer, timeout=_TIMEOUT
            ) as http:
                response = await http.request(
                    method,
                    link.server + path,
                    content=body.content if body else None,
                    params={key: value for key, value in query.items() if value is not None},
                    headers=headers,
                )
        except httpx.RequestError as error:
            why = str(error) or "it did not answer"
            raise GetawayError("unreachable", f"Cannot reach {link.server}: {why}") from error
        if not response.is_success:
            raise _refusal(response)
        return response.content

    async def _request_json(
        self,
        shape: type[T],
        method: str,
        path: str,
        body: Body | None = None,
        query: Mapping[str, Any] = {},
    ) -> T:
        answer = await self._request(method, path, body, query)
        try:
            return msgspec.json.decode(answer, type=shape)
        except msgspec.DecodeError as error:
            message = f"The answer from {self._link.server} is not Getaway's: {error}"
            raise GetawayError("broken", message) from error


def _refusal(response: httpx.Response) -> RefusedError:
    try:
        problem = msgspec.json.decode(response.content, type=Problem)
    except msgspec.DecodeError:  # from a proxy, or from some other program on that port
        problem = Problem("http", f"The server answered with HTTP {response.status_code}.")
    return RefusedError(
        problem.code, problem.message, problem.field, response.status_code, problem.faults
    )
