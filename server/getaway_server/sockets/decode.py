"""Decodes a client's frame into a message, or says what is wrong with it."""

import msgspec

from getaway_events.wire.commands import ClientMessage, CommandId
from getaway_rules.scenario import spelling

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
        cause = spelling.excerpt(error)
        raise BadFrameError(f"This frame is faulty: {cause}", _id_in(text)) from None
    except msgspec.DecodeError as error:
        raise BadFrameError(f"This frame cannot be read: {error}") from None
    except RecursionError:
        raise BadFrameError("This frame is nested too deeply.") from None
    return message


def _id_in(text: str) -> str | None:
    """Return a faulty frame's command id if it has one, so that the rejection can name it."""
    try:
        return msgspec.json.decode(text, type=_Identified).id
    except (msgspec.DecodeError, RecursionError):
        return None
