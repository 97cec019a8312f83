"""Sharing the server through a stand-in for `cloudflared`."""

import asyncio
import signal
import subprocess
import sys

import pytest

from getaway_rules.steps import RefusedError
from getaway_server.sharing import cloudflared, tunnel
from getaway_server.transport import http_protocol
from tests.support.cloudflared import StandIn
from tests.support.servers import ServerProcess
from tests.support.sockets import joined
from tests.support.waiting import until


@pytest.fixture
def program(tmp_path, monkeypatch):
    stand_in = StandIn(tmp_path / "bin")
    for name, value in stand_in.env.items():
        monkeypatch.setenv(name, value)
    return stand_in


@pytest.fixture
async def quick_tunnel(program, monkeypatch):
    for wait in "POLL_SECONDS", "CONNECT_POLL_SECONDS", "FIRST_PAUSE_SECONDS":
        monkeypatch.setattr(tunnel, wait, 0.02)
    opened = tunnel.Tunnel("http://127.0.0.1:1")
    yield opened
    await opened.stop()


async def told(socket):
    """Return the next thing that a GM's socket is told about sharing."""
    while "sharing" not in (frame := await socket.receive()):
        pass
    return frame["sharing"]


async def test_a_shared_server_links_by_the_tunnel_and_tells_the_gm_of_a_new_one(program, tmp_path):
    with ServerProcess("--data", tmp_path, "--share", stderr=subprocess.DEVNULL) as server:
        assert server.printed.endswith("/#$GETAWAY_HOST_KEY")
        (run,) = program.runs
        assert run["arguments"][:3] == ["tunnel", "--url", server.url]
        assert "GETAWAY_HOST_KEY" not in run["variables"]
        made = await server.create("ring-road")
        assert all(link.startswith("https://run-1.tunnel.test/") for link in made.links.values())

        async with joined(server, made, "gm") as gm, joined(server, made, "player") as player:
            assert await told(gm) == {"state": "on", "address": "https://run-1.tunnel.test"}
            program.kill()
            assert await told(gm) == {"state": "down", "problem": "cloudflared has stopped."}
            assert await told(gm) == {"state": "on", "address": "https://run-2.tunnel.test"}
            await player.drain()
            assert "tunnel.test" not in str(player.frames)
        async with server.http(made.tokens["gm"]) as http:
            invites = (await http.get(f"/api/encounters/{made.id}/invites")).json()
        assert invites["links"]["player"]["url"].startswith("https://run-2.tunnel.test/play/")
        assert program.is_running()
    await until(lambda: not program.is_running())  # the block ends with kill -9


async def test_only_the_host_starts_and_stops_sharing_and_it_ends_before_the_server(
    program, tmp_path
):
    with ServerProcess("--data", tmp_path) as server:
        made = await server.create("ring-road")
        for token in None, made.tokens["gm"]:  # from loopback, as all that a tunnel brings is
            async with server.http(token) as http:
                for method in "GET", "PUT", "DELETE":
                    assert (await http.request(method, "/api/share")).status_code == 401
        async with server.http() as host, joined(server, made, "gm") as gm:
            await asyncio.gather(host.put("/api/share"), host.put("/api/share"))
            assert [(await told(gm))["state"] for _ in range(2)] == ["starting", "on"]
            assert len(program.runs) == 1
            assert (await host.delete("/api/share")).json() == {"state": "off"}
            assert not program.is_running()
            assert (await server.create("ring-road")).links["player"].startswith(server.url)
            await host.put("/api/share")
            assert [(await told(gm))["state"] for _ in range(3)] == ["off", "starting", "on"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0
        assert not program.is_running()
        assert "can read all of it" in " ".join(server.process.stdout.read().split())


async def test_a_program_that_fails_is_quoted_and_tried_until_it_works(program, quick_tunnel):
    program.set("failing", on=True)
    await quick_tunnel.start()
    await until(lambda: len(program.runs) > 1)
    assert quick_tunnel.sharing.problem.startswith("cloudflared has stopped: no route to ")
    assert quick_tunnel.sharing.problem.isprintable()
    program.set("failing", on=False)
    await until(lambda: quick_tunnel.sharing.state == "on")


async def test_a_lost_connection_keeps_the_address_until_the_run_is_given_up(
    program, quick_tunnel, monkeypatch
):
    await quick_tunnel.start()
    for offline, state in (False, "on"), (True, "down"):
        if offline:
            program.set("offline", on=True)
        await until(lambda wanted=state: quick_tunnel.sharing.state == wanted)
        assert quick_tunnel.sharing.address == "https://run-1.tunnel.test"
    with monkeypatch.context() as patch:
        patch.setattr(tunnel, "PATIENCE_SECONDS", 0)
        await until(lambda: quick_tunnel.sharing.address is None)
    program.set("offline", on=False)
    await until(lambda: quick_tunnel.sharing.address == "https://run-2.tunnel.test")


async def test_the_program_does_not_outlive_its_watchdog(program):
    async with cloudflared.running(cloudflared.find_program(), "http://127.0.0.1:1") as run:
        await until(lambda: program.runs and program.is_running())
        program.kill("parent")
        assert await run.ends_within(60)
    await until(lambda: not program.is_running())


@pytest.mark.parametrize(
    ("platform", "advice"), [("win32", "winget"), ("darwin", "brew"), ("linux", ".deb")]
)
def test_a_missing_program_is_answered_with_how_to_install_it(monkeypatch, platform, advice):
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(RefusedError, match=advice):
        cloudflared.find_program()


@pytest.mark.parametrize(
    ("more", "cause"),
    [((), "config.yml` exists"), (("--public-url", "https://a.test"), "--share or --public-url")],
)
def test_serve_says_why_it_cannot_share(program, tmp_path, more, cause):
    (program.folder / ".cloudflared").mkdir()
    (program.folder / ".cloudflared" / "config.yml").touch()
    serve = [sys.executable, "-m", "getaway_server", "serve", "--no-browser", "--port", "0"]
    ended = subprocess.run(
        [*serve, "--data", tmp_path, "--share", *more], capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, program.runs) == (1, [])
    assert cause in ended.stderr


async def test_only_a_proxy_may_keep_an_idle_connection(server, monkeypatch):
    monkeypatch.setattr(http_protocol, "TIMEOUT", 0.5)
    request = b"HEAD /healthz HTTP/1.1\r\nHost: a\r\n%s\r\n"
    port = int(server.url.rpartition(":")[2])
    proxy, direct = [await asyncio.open_connection("127.0.0.1", port) for _ in range(2)]
    for (reader, writer), header in (proxy, b"X-Forwarded-For: 192.0.2.1\r\n"), (direct, b""):
        writer.write(request % header)
        await reader.readuntil(b"\r\n\r\n")
    assert await direct[0].read() == b""
    proxy[1].write(request % b"")
    assert (await proxy[0].readline()).startswith(b"HTTP/1.1 200")
    for _, writer in proxy, direct:
        writer.close()
