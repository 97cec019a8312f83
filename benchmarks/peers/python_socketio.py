"""python-socketio on uvicorn and uvloop: whatever one client tells it goes to all the others."""

import sys

import socketio
import uvicorn

server = socketio.AsyncServer(async_mode="asgi", transports=["websocket"])


@server.event
async def frame(sender, told):
    await server.emit("frame", told, skip_sid=sender)


uvicorn.run(
    socketio.ASGIApp(server),
    port=int(sys.argv[1]),
    loop="uvloop",
    ws="websockets-sansio",
    ws_per_message_deflate=False,
    log_level="warning",
)
