"""Runs `tunnel_edge.mjs`, a real HTTP/2 proxy on loopback, in front of a test's server."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

from tests.support.browser import HOST
from tests.support.redis_servers import secured

LIMIT = 200  # requests in flight


@asynccontextmanager
async def tunnel_edge(server, folder, delay_ms=0):
    """Yield the proxy's host and port, which make a new origin for a browser each time."""
    files = secured(folder, "")
    script = Path(__file__).with_suffix(".mjs")
    port = server.url.rpartition(":")[2]
    arguments = script, files["tls-key-file"], files["tls-cert-file"], port, LIMIT, delay_ms
    edge = await asyncio.create_subprocess_exec(
        "node", *map(str, arguments), stdin=PIPE, stdout=PIPE
    )
    try:
        yield f"{HOST}:{int(await edge.stdout.readline())}"
    finally:
        edge.stdin.close()
        await edge.wait()
