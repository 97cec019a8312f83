"""Metrics and logs tell the host how things stand, and hold no secret."""

import asyncio
import logging
import subprocess
import sys

from prometheus_client.parser import text_string_to_metric_families

from getaway_server.log_setup import REPEAT_SECONDS, LogFilter
from tests.discord.mock import TOKEN, URL, MockDiscord
from tests.support.raw_http import dialled, is_dropped, request
from tests.support.redis_servers import RedisServer
from tests.support.servers import HOST_KEY, ServerProcess
from tests.support.sockets import bare, joined
from tests.support.waiting import TIMEOUT, until

# `getaway`, with Discord's stand-in, and with a fault in the handling of claims.
PROGRAM = """
from getaway_server.discord import api
api.ADDRESS = {!r}
from getaway_server.access import policy
policy.claimable = None
from getaway_server.cli import app
app()
"""


async def scrape(server):
    async with server.http() as http:
        text = (await http.get("/metrics")).raise_for_status().text
    families = text_string_to_metric_families(text)
    return text, {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}


async def test_metrics_count_play_and_name_nothing(server):
    made, (_, before) = await server.create("ring-road"), await scrape(server)
    async with joined(server, made, "gm") as gm, joined(server, made, "spectator") as fan:
        await gm.act("start")
        await fan.command("undo")
        text, after = await scrape(server)
    counters = ("getaway_command_seconds_count",), ("getaway_refusals_total", "forbidden")
    assert [after[name] - before[name] for name in counters] == [1, 1]
    assert [after["getaway_sockets", role] for role in ("gm", "player", "spectator")] == [1, 0, 1]
    assert after["getaway_encounters",] == 1
    assert not [name for name in (made.id, "Ring Road", *made.tokens.values()) if name in text]


async def test_metrics_need_a_key_and_their_own_opens_nothing_else(site, tmp_path):
    server = await site.node(tmp_path, metrics_key="for-prometheus")

    async def status(token, path="/metrics"):
        async with server.http(token) as http:
            return (await http.get(path)).status_code

    gm = (await server.create("ring-road")).tokens["gm"]
    assert [await status(token) for token in (None, gm, "for-prometheus")] == [401, 401, 200]
    assert await status("for-prometheus", "/api/encounters") == 401


def test_the_same_entry_is_logged_once_a_minute():
    log_filter, start = LogFilter(), 1_000_000
    entries = [("away", 0), ("away", 1), ("full", 2), ("away", REPEAT_SECONDS + 1)]
    records = [
        logging.makeLogRecord({"msg": m, "created": start + at, "levelno": 30}) for m, at in entries
    ]
    assert [*map(log_filter.filter, records)] == [True, False, True, True]


async def test_the_log_names_causes_and_holds_no_token_key_password_or_webhook(site, tmp_path):
    redis = site.enter_context(RedisServer(tmp_path, {"requirepass": "redis-password"}))
    discord = await site.enter_async_context(MockDiscord())
    server = ServerProcess(
        *("--public-url", "https://chase.test"),
        program=(sys.executable, "-c", PROGRAM.format(discord.address)),
        env={"GETAWAY_REDIS_URL": redis.url, "GETAWAY_METRICS_KEY": "metrics-key"},
        stderr=subprocess.PIPE,
    )
    made = await site.enter_context(server).create("ring-road")
    gm = await site.join(server, made.links["gm"])
    player = await site.enter_async_context(joined(server, made, "player", name="Ana"))
    keys = [HOST_KEY, "metrics-key", player.frames[0]["seat_token"], *made.tokens.values()]

    await gm.set_discord(URL)
    await gm.act("start")
    await until(lambda: discord.requests)
    assert "fault of its own" in (await player.command("claim", character=keys[2]))["message"]
    for key in keys:
        await misplace(server, made, key)
    redis.kill()
    await gm.wait_for(lambda: gm.store_away, TIMEOUT)
    server.process.terminate()
    printed, logged = await asyncio.to_thread(server.process.communicate, timeout=TIMEOUT)

    assert f"Play waits for the store. Redis at 127.0.0.1:{redis.port}" in logged
    assert logged.count("Traceback") == 1
    everything = server.printed + printed + logged
    assert not [secret for secret in (*keys, "redis-password", TOKEN) if secret in everything]


async def misplace(server, made, key):
    """Send a key in all the places where it does not belong."""
    for path in f"{made.id}?token={key}", key:
        async with bare(server, path) as socket:
            await socket.connection.send(key.encode() + b"\xff", text=True)
            await socket.closed()
    upgrade = "Connection: upgrade, close\r\nUpgrade: websocket\r\n\r\n"
    for sent in (
        f"{key} / HTTP/1.1\r\n\r\n".encode(),
        f"GET /ws/é{key} HTTP/1.1\r\n{upgrade}".encode(),
        f"GET /ws/{key} HTTP/1.1\r\nSec-WebSocket-Key: {key}\r\n{upgrade}".encode(),
        request("GET", f"/api/encounters/{key}/at/{key}?as={key}", key) + b"\x00",
    ):
        async with dialled(server, sent) as (reader, _):
            await is_dropped(reader)
