"""Makes Getaway's three requests to Discord, and interprets the answers."""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final, Literal

import httpx
from msgspec import Struct

from getaway_server.discord.channel import Webhook

ADDRESS: Final = "https://discord.com/api/v10"
TIMEOUT: Final = 20.0  # seconds for a whole request

_LONGEST_PAUSE: Final = 3600.0
_SUPPRESS_EMBEDS: Final = 1 << 2
_UNKNOWN_MESSAGE: Final = 10008
_THREAD_ARCHIVED: Final = 50083
_THREAD_LOCKED: Final = 160005
# Discord may block any other form than this: the library's address and version, then anything.
_HEADERS: Final = {
    "User-Agent": f"DiscordBot (https://github.com/encode/httpx, {httpx.__version__}) Getaway"
}

# These codes stop all posting, whatever their HTTP status, and each has its own advice for the GM.
REFUSALS: Final[dict[int | None, str]] = {
    10003: "The webhook's channel has no such thread. Check the id after ?thread_id= in the URL, "
    "and paste it again.",
    40333: "Discord blocks this server's requests (code 40333). The webhook is not at fault: "
    "paste it again later.",
    _THREAD_LOCKED: "The thread is locked. Unlock it in Discord, and paste the URL again.",
    220001: "This webhook belongs to a forum. Add ?thread_id= and the id of one of the forum's "
    "posts to the URL, and paste it again.",
}

Verdict = Literal[
    "done",
    "rejected",  # Discord will never take this message
    "unanswered",  # it was sent, and may have arrived
    "archived",  # the thread takes no edit until a post wakes it
    "limited",
    "away",
    "refused",  # the webhook itself is not accepted
]


class Answer(Struct, frozen=True):
    verdict: Verdict
    message: str | None = None  # the id of the message that was posted
    pause: float = 0  # seconds before the next request
    code: int | None = None  # Discord's own, or else the HTTP status


class Api:
    """Calls one webhook. It uses a bare transport, since httpx's client would log the token."""

    def __init__(self, transport: httpx.AsyncBaseTransport, address: str, webhook: Webhook) -> None:
        self._transport = transport
        self._url = f"{address}/webhooks/{webhook.id}/{webhook.token}"
        self._thread = {"thread_id": webhook.thread} if webhook.thread else {}

    async def check_webhook(self) -> Answer:
        return await self._request("GET", "", {}, None)

    async def post(self, content: str, pinged: Sequence[str]) -> Answer:
        body = _message(content, pinged)
        answer = await self._request("POST", "", {"wait": "true", **self._thread}, body)
        # A thread that even a post does not wake will take nothing, as if it were locked.
        return Answer("refused", code=_THREAD_LOCKED) if answer.verdict == "archived" else answer

    async def edit(self, message: str, content: str) -> Answer:
        body = _message(content, ())  # an edit is parsed for mentions afresh
        return await self._request("PATCH", f"/messages/{message}", self._thread, body)

    async def _request(self, method: str, path: str, query: dict[str, str], body: object) -> Answer:
        request = httpx.Request(
            method,
            self._url + path,
            params=query,
            json=body,
            headers=_HEADERS,
            extensions={"timeout": {"connect": TIMEOUT / 4}},
        )
        try:
            async with asyncio.timeout(TIMEOUT):
                response = await self._transport.handle_async_request(request)
                await response.aread()
        except (httpx.ConnectError, httpx.ConnectTimeout):
            return Answer("away")
        except (httpx.HTTPError, OSError):  # a TimeoutError is an OSError
            return Answer("unanswered" if method == "POST" else "away")
        return _interpret(response)


def _message(content: str, pinged: Sequence[str]) -> dict[str, Any]:
    allowed = {"parse": [], "users": list(pinged)}
    return {"content": content, "allowed_mentions": allowed, "flags": _SUPPRESS_EMBEDS}


def _interpret(response: httpx.Response) -> Answer:
    status, headers = response.status_code, response.headers
    body: dict[str, Any] = {}
    with suppress(ValueError, TypeError):  # a proxy's error page is not JSON
        body = dict(response.json())
    spent = headers.get("x-ratelimit-remaining") == "0"
    pause = _seconds(headers.get("x-ratelimit-reset-after")) if spent else 0
    code = body["code"] if isinstance(body.get("code"), int) and body["code"] else status
    if response.is_success:
        message = str(body.get("id"))
        return Answer("done", message if message.isdecimal() else None, pause)
    if status == 429:
        asked = _seconds(body.get("retry_after")) or _seconds(headers.get("retry-after"))
        return Answer("limited", pause=max(asked, pause))
    if code == _UNKNOWN_MESSAGE:  # a moderator has deleted it, so there is nothing to mend
        return Answer("done", pause=pause)
    if code == _THREAD_ARCHIVED:
        return Answer("archived", pause=pause, code=code)
    if status in (401, 403, 404) or code in REFUSALS:
        return Answer("refused", code=code)
    return Answer("rejected" if response.is_client_error else "away", pause=pause, code=code)


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        return 0
    return min(seconds, _LONGEST_PAUSE) if math.isfinite(seconds) and seconds > 0 else 0
