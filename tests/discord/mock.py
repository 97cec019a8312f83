"""A stand-in for Discord's webhook API on a loopback socket, written from its documentation."""

import asyncio
import json
import re
import time
from collections import deque
from http import HTTPStatus
from urllib.parse import parse_qsl

HOOK, TOKEN = "123456789012345678", "hOOk-t0ken_" * 6
URL = f"https://discord.com/api/webhooks/{HOOK}/{TOKEN}"
THREAD = "222222222222222222"
_ROUTE = re.compile(rf"/api/v10/webhooks/{HOOK}/{TOKEN}(?:/messages/(\d+))?")
_USER_AGENT = re.compile(r"(?im)^user-agent: (?-i:DiscordBot) \(https?://[^\s,]+, \d[^\s)]*\)")


class MockDiscord:
    def __init__(self):
        self.messages = {}  # by id, as the channel shows them
        self.pings = []
        self.allowed = []  # whom each post would let Discord ping, whatever its text
        self.requests = []  # method, query, status
        self.mishaps = deque()  # for the next posts: a response, "drop" or "hang"
        self.down = False
        self.forum = False  # a post needs a thread
        self.threads = {THREAD: "open"}  # or "archived", or "locked"
        self.bucket = None  # so many requests in so many seconds
        self._window, self._used = 0, 0
        self._serving = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/api/v10"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._serving:
            task.cancel()

    @property
    def shown(self):
        return list(self.messages.values())

    @property
    def text(self):
        return "\n".join(self.shown)

    async def _serve(self, reader, writer):
        self._serving.add(asyncio.current_task())
        try:
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                length = re.search(r"(?i)content-length: (\d+)", head)
                body = await reader.readexactly(int(length[1]) if length else 0)
                method, target, _ = head.split(" ", 2)
                path, _, query = target.partition("?")
                if not _USER_AGENT.search(head):
                    response = 403, {"message": "internal network error", "code": 40333}, {}
                elif (
                    response := await self._take(method, path, dict(parse_qsl(query)), body)
                ) is None:
                    return
                writer.write(_encoded(*response))
        except (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            pass
        finally:
            writer.close()

    async def _take(self, method, path, query, body):
        mishap = self.mishaps.popleft() if self.mishaps and method == "POST" else None
        if self.down:
            self.requests.append((method, query, None))
            return None
        if isinstance(mishap, tuple):
            response = mishap
        else:
            headers, response = self._limit()
            response = (*(response or self._route(method, path, query, body)), headers)
        self.requests.append((method, query, response[0]))
        if mishap == "hang":
            await asyncio.Event().wait()
        return None if mishap == "drop" else response

    def _limit(self):
        if self.bucket is None:
            return {}, None
        (most, seconds), now = self.bucket, time.time()
        if now >= self._window:
            self._window, self._used = now + seconds, 0
        self._used += 1
        left = self._window - now
        headers = {
            "X-RateLimit-Limit": most,
            "X-RateLimit-Remaining": max(0, most - self._used),
            "X-RateLimit-Reset-After": f"{left + 0.001:.3f}",
        }
        limited = {"message": "You are being rate limited.", "retry_after": left, "global": False}
        return headers, (429, limited) if self._used > most else None

    def _route(self, method, path, query, body):
        if (found := _ROUTE.fullmatch(path)) is None:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if method == "GET":
            return 200, {"id": HOOK, "type": 1, "token": TOKEN}
        if refusal := self._enter_thread(method, query.get("thread_id")):
            return refusal
        if method == "PATCH" and found[1] not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        sent = json.loads(body)
        if not 0 < len(sent["content"].encode("utf-16-le")) <= 2 * 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        message = found[1] or str(10**18 + len(self.requests))
        self.messages[message] = sent["content"]
        self.pings += _mentioned(sent)
        self.allowed.append(sent.get("allowed_mentions"))
        return (200, {"id": message}) if found[1] or query.get("wait") == "true" else (204, None)

    def _enter_thread(self, method, thread):
        """Return the refusal, if there is one. A post wakes an archived thread."""
        if thread is None:
            return (400, {"code": 220001}) if self.forum else None
        if thread not in self.threads:
            return 400, {"message": "Unknown Channel", "code": 10003}
        if self.threads[thread] == "locked":
            return 403, {"message": "Thread is locked", "code": 160005}
        if self.threads[thread] == "archived" and method == "PATCH":
            return 400, {"message": "Thread is archived", "code": 50083}
        self.threads[thread] = "open"
        return None


def _mentioned(sent):
    """Less forgiving than a person's eye: a backslash does not stop a mention."""
    allowed = sent.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
    content, parse = sent["content"].replace("\\", ""), allowed.get("parse", [])
    users = re.findall(r"<@!?(\d+)>", content)
    return [
        *(user for user in users if "users" in parse or user in allowed.get("users", [])),
        *(re.findall(r"<@&\d+>", content) if "roles" in parse else []),
        *(re.findall(r"@everyone|@here", content) if "everyone" in parse else []),
    ]


def _encoded(status, body, headers):
    content = b"" if body is None else json.dumps(body).encode()
    fields = {"Content-Type": "application/json", "Content-Length": len(content), **headers}
    lines = [
        f"HTTP/1.1 {status} {HTTPStatus(status).phrase}",
        *map("{0[0]}: {0[1]}".format, fields.items()),
    ]
    return "\r\n".join([*lines, "", ""]).encode() + content
