"""The address in the players' links, and the advice for a host whose links only they can open."""

import re
from pathlib import Path
from types import SimpleNamespace

import httpx
import ifaddr
import pytest

from getaway_server.cli.listener import addresses_of, listen
from tests.support.servers import ServerProcess

ROOT = Path(__file__).parents[2]
IMAGE = dict(re.findall(r"(GETAWAY_\w+)=(\S+)", (ROOT / "Dockerfile").read_text(encoding="utf-8")))
IPV4, IPV6 = "192.168.1.20", ("fd00::20", 0, 0)


async def invites(server, **headers):
    made = await server.create("ring-road")
    async with server.http(made.tokens["gm"]) as http:
        return (await http.get(f"/api/encounters/{made.id}/invites", headers=headers)).json()


def test_a_server_on_every_ipv6_address_answers_on_ipv4_too(tmp_path):
    with ServerProcess("--data", tmp_path, "--host", "::") as server:
        assert httpx.get(f"http://127.0.0.1:{server.port}/healthz", trust_env=False).is_success


@pytest.mark.parametrize(
    ("host", "dual_stack", "adapters", "linked"),
    [
        ("::", True, [IPV6, IPV4], IPV4),
        ("::", True, [("fe80::1", 0, 2), ("::1", 0, 0), IPV6], "[fd00::20]"),
        ("::0", False, [IPV4, IPV6], "[fd00::20]"),
        ("::", False, [IPV4], None),
        ("0.0.0.0", True, [IPV6, IPV4], IPV4),
        ("0.0.0.0", True, [IPV6], None),
    ],
)
def test_links_name_an_address_that_is_listened_on(monkeypatch, host, dual_stack, adapters, linked):
    ips = [SimpleNamespace(ip=ip) for ip in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr("socket.has_dualstack_ipv6", lambda: dual_stack)
    with listen(host, 0) as listener:
        _, addresses = addresses_of(listener, None, in_container=False)
        assert addresses.lan == (linked and f"http://{linked}:{listener.getsockname()[1]}")
    assert "no network" in addresses.advice


@pytest.mark.parametrize(
    ("public", "advice"), [(None, "serve --lan"), ("http://localhost:8000", "--public-url")]
)
def test_the_advice_fits_the_cause(public, advice):
    with listen("127.0.0.1", 0) as listener:
        assert advice in addresses_of(listener, public, in_container=False)[1].advice


async def test_a_container_neither_links_to_its_own_address_nor_advises_lan(tmp_path):
    with ServerProcess("--data", tmp_path, env=IMAGE) as server:
        local, afar = await invites(server), await invites(server, Host="laptop.test:8080")
        server.process.terminate()
        printed = server.process.stdout.read()
    assert not local["reachable"]
    assert "GETAWAY_PUBLIC_URL" in local["advice"]
    assert "GETAWAY_PUBLIC_URL" in printed
    assert "--lan" not in local["advice"] + printed
    assert afar["links"]["player"]["url"].startswith("http://laptop.test:8080/")
    assert (afar["reachable"], afar.get("advice")) == (True, None)


def test_lan_overrides_a_host_from_the_environment(tmp_path):
    with ServerProcess("--data", tmp_path, "--lan", env={"GETAWAY_HOST": "127.0.0.1"}) as server:
        server.process.terminate()
        assert "--lan" not in server.process.stdout.read()
