"""Reads what a client sends, and keeps any one client from sending too much."""

import time
from typing import Final

import msgspec

from getaway_events.wire.commands import ClientMessage, CommandId
from getaway_events.wire.shape import Role
from getaway_rules import tidy

MAX_FRAME: Final = 128 * 1024  # bytes
# Frames a second for one socket, and how many may come in a burst.
RATES: Final[dict[Role, tuple[int, int]]] = {
    "gm": (2000, 5000),
    "player": (50, 200),
    "spectator": (5, 50),
}

_decode = msgspec.json.Decoder(ClientMessage).decode


class BadFrameError(Exception):
    def __init__(self, cause: str, command_id: str | None = None) -> None:
        super().__init__(cause)
        self.command_id = command_id


class _Identified(msgspec.Struct):
    id: CommandId


def read_frame(text: str | None) -> ClientMessage:
    if text is None:
        raise BadFrameError("Frames must be JSON text, not binary.")
    try:
        message: ClientMessage = _decode(text)
    except msgspec.ValidationError as error:
        cause = tidy.printable(str(error))[:200]
        raise BadFrameError(f"This frame is faulty: {cause}", _id_in(text)) from None
    except msgspec.DecodeError as error:
        raise BadFrameError(f"This frame cannot be read: {error}") from None
    except RecursionError:
        raise BadFrameError("This frame is nested too deeply.") from None
    return message


def _id_in(text: str) -> str | None:
    try:
        return msgspec.json.decode(text, type=_Identified).id
    except (msgspec.DecodeError, RecursionError):
        return None


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_filled_at", "_left", "rate")

    def __init__(self, role: Role) -> None:
        self.rate, self._burst = RATES[role]
        self._left = float(self._burst)
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._filled_at) * self.rate)
        self._filled_at = now
        if allowed := self._left >= 1:
            self._left -= 1
        return allowed
