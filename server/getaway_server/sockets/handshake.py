"""Reads a new websocket's hello, and starts its session or closes it with the reason."""

import asyncio
import re
import secrets
from collections.abc import Awaitable
from contextlib import suppress
from hashlib import sha256
from typing import Final

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from getaway_events.commit import NewerFormatError
from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_events.table import SeatTaken
from getaway_events.wire import commands
from getaway_events.wire.messages import CloseCode
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError
from getaway_server.access.policy import RevokedError, TakeSeat
from getaway_server.access.tokens import Identity
from getaway_server.broadcast.subscriber import Subscriber
from getaway_server.log_setup import log_store_failure
from getaway_server.node import Node, node_of
from getaway_server.room.damage import PUBLIC_REASON, DamagedEncounterError
from getaway_server.room.room import Room
from getaway_server.room.seating import is_full
from getaway_server.sockets.decode import BadFrameError, read_frame
from getaway_server.sockets.session import Session
from getaway_server.transport.ws_reader import SocketClosedError
from getaway_server.transport.ws_writer import EXTENSION, WebSocketWriter

HELLO_SECONDS: Final = 10
_PATH: Final = re.compile(r"/ws/([^/]+)")
_TOO_SLOW: Final = 1008
_TRY_LATER: Final = 1013
_WRONG_TOKEN: Final = "This link is wrong, or no longer works."


class _HandshakeError(Exception):
    """Refuses a socket. Its arguments are the close code and the reason."""


class SocketRoute:
    """Middleware that serves `/ws/{encounter}` itself.

    Each layer between the server and a socket would stay in memory for as long as the socket lasts,
    and the others are all for HTTP.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "websocket" and (path := _PATH.fullmatch(scope["path"])):
            return _serve(WebSocket(scope, receive, send), path[1])
        return self._app(scope, receive, send)


async def _serve(websocket: WebSocket, encounter: str) -> None:
    await websocket.accept()  # a refusal before this would reach a browser with no reason
    writer: WebSocketWriter = websocket.scope["extensions"].pop(EXTENSION)  # pop breaks a cycle
    node = node_of(websocket)
    try:
        _check_origin(node, Headers(scope=websocket.scope))
        writer.forget_handshake()
        hello = await _read_hello(writer)
        async with node.rooms.use(encounter) as room:
            subscriber = Subscriber(writer, await _identify(room, hello), hello.brief)
            await Session(room, subscriber).run(hello, node.tunnel)
    except _HandshakeError as refusal:
        writer.hang_up(*refusal.args)
    except NoSuchEncounterError:
        writer.hang_up(CloseCode.WRONG_TOKEN, _WRONG_TOKEN)
    except DamagedEncounterError:
        writer.hang_up(CloseCode.DAMAGED, PUBLIC_REASON)
    except NewerFormatError:
        writer.hang_up(CloseCode.FORBIDDEN, "A newer Getaway saved this encounter: upgrade.")
    except StoreAwayError as failure:
        log_store_failure(failure)
        writer.hang_up(_TRY_LATER, "The server cannot use its store.")


def _check_origin(node: Node, headers: Headers) -> None:
    origin, host = headers.get("origin"), headers.get("host", "")
    if origin is not None and not node.addresses.allows_origin(origin, host):
        reason = "This page is from another address. Behind a proxy, set --public-url."
        raise _HandshakeError(CloseCode.FORBIDDEN, reason)


async def _read_hello(socket: WebSocketWriter) -> commands.Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = read_frame(await socket.receive_text())
    except SocketClosedError:
        raise _HandshakeError(CloseCode.BAD_HELLO, "No hello came.") from None
    except TimeoutError:
        raise _HandshakeError(_TOO_SLOW, f"No hello came in {HELLO_SECONDS} seconds.") from None
    except BadFrameError as fault:
        reason = str(fault).encode()[:120].decode(errors="ignore")  # all that a close frame holds
        raise _HandshakeError(CloseCode.BAD_HELLO, reason) from None
    if not isinstance(hello, commands.Hello):
        raise _HandshakeError(CloseCode.BAD_HELLO, "The first frame must be a hello.")
    return hello


async def _identify(room: Room, hello: commands.Hello) -> Identity:
    """Return who the hello's token belongs to. The players' link with a name takes a new seat."""
    with suppress(StoreAwayError):  # a room that is in memory can still be shown
        await room.refresh()
    identity = room.recognise_hello(hello)
    if identity is None:
        if room.store_away:  # another node may have issued the token
            raise StoreAwayError("A token cannot be checked")
        raise _HandshakeError(CloseCode.WRONG_TOKEN, _WRONG_TOKEN)
    if identity.link != "player" or identity.seat or hello.name is None:
        return identity
    if not (name := spelling.line(hello.name, "name", commands.MAX_NAME * 4)):
        raise _HandshakeError(CloseCode.BAD_HELLO, "A seat needs a name.")
    command_id = seat_command_id(hello.id or secrets.token_hex(16), hello.name)
    return await _take_seat(room, identity, name, command_id)


def seat_command_id(hello_id: str, name: str) -> str:
    """Return a hello's id in the log. It covers the name, so that two with one id get two seats."""
    return sha256(ascii((hello_id, name)).encode()).hexdigest()


async def _take_seat(room: Room, link: Identity, name: str, command_id: str) -> Identity:
    if is_full(room.head.roster):
        await room.rate_limits.delay_newcomer()
    try:
        seq = await room.submit(link, TakeSeat(command_id, name))
    except RevokedError:  # the link was replaced while this hello waited
        raise _HandshakeError(CloseCode.WRONG_TOKEN, _WRONG_TOKEN) from None
    except RefusedError as refusal:
        raise _HandshakeError(CloseCode.FORBIDDEN, str(refusal)) from None
    taken = room.timeline[seq].commit.events[0]
    identity = Identity("player", taken.seat, taken.stamp) if isinstance(taken, SeatTaken) else None
    if identity is None or not identity.is_valid(room.head.roster):
        raise _HandshakeError(CloseCode.WRONG_TOKEN, _WRONG_TOKEN)
    return identity
