"""The floor under any server: `bare.py [REDIS_URL] PORT`.

What is sent to /tell costs one `write` for each socket at /watch, and nothing else.
What is sent to /echo/NAME is appended to a Redis stream, and then sent back.
"""

import os
import sys

import uvloop
from redis.asyncio import BlockingConnectionPool, Redis
from websockets.asyncio.server import serve
from websockets.frames import Frame, Opcode

*redis_url, port = sys.argv[1:]
redis = redis_url and Redis(connection_pool=BlockingConnectionPool.from_url(*redis_url))
watchers = []


async def attend(socket):
    if socket.request.path == "/watch":
        watchers.append(socket.transport.get_extra_info("socket").fileno())
    async for text in socket:
        if socket.request.path == "/tell":
            frame = Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
            for watcher in watchers:
                os.write(watcher, frame)
        else:
            await redis.xadd(socket.request.path, {"command": text})
            await socket.send(text)


async def main():
    options = {"compression": None, "ping_interval": None, "backlog": 4096}
    async with serve(attend, "127.0.0.1", int(port), **options) as server:
        await server.serve_forever()


uvloop.run(main())
