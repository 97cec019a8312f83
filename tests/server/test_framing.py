"""The server's own websocket framing agrees with the `websockets` library."""

import msgspec
import pytest
from websockets.frames import Frame, Opcode

from getaway_events.wire.messages import Rejected
from getaway_server.transport.ws_writer import framed


@pytest.mark.parametrize("size", [125, 126, 127, 65_535, 65_536])
def test_each_form_of_the_length(size):
    empty = Rejected(id="a", code="invalid", message="")
    message = Rejected(
        id="a", code="invalid", message="x" * (size - len(msgspec.json.encode(empty)))
    )
    payload = msgspec.json.encode(message)
    assert len(payload) == size
    assert framed(message) == Frame(Opcode.TEXT, payload).serialize(mask=False)
