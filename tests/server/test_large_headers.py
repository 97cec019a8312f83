"""Headers that HTTP requests may have do not break the websocket."""

import json

import pytest
from websockets.asyncio.client import connect

HEADERS = {
    "a cookie": {"Cookie": "other=" + "x" * 9000},
    "a proxy's token": {"Authorization": "Bearer " + "x" * 60_000},
    "many": {f"X-Trace-{number}": "1" for number in range(200)},
}


@pytest.mark.parametrize("headers", HEADERS.values(), ids=HEADERS)
async def test_the_websocket_opens(server, headers):
    made = await server.create("ring-road")
    url = f"ws{server.url.removeprefix('http')}/ws/{made.id}"
    async with connect(url, additional_headers=headers, proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "token": made.tokens["gm"]}))
        assert json.loads(await socket.recv())["type"] == "snapshot"
