import pytest
import tomli_w

from getaway_events.stores.sqlite import SqliteStore
from getaway_server.access.addresses import Addresses
from getaway_server.catalogue import examples
from tests.support.servers import serving

TOML = {"Content-Type": "application/toml"}
SCENARIO = "chimney-row"


async def test_a_scenario_can_come_as_toml_as_json_or_by_name(server):
    scenario = examples()[SCENARIO]
    async with server.http() as http:
        answers = [
            await http.post("/api/encounters", content=tomli_w.dumps(scenario), headers=TOML),
            await http.post("/api/encounters", json=scenario),
            await http.post("/api/encounters", json={"example": SCENARIO}),
        ]
    views = []
    for answer in answers:
        made = answer.json()
        assert answer.status_code == 201
        assert (
            made["links"]["player"] == f"{server.url}/play/{made['id']}#{made['tokens']['player']}"
        )
        async with server.http(made["tokens"]["gm"]) as http:
            views.append((await http.get(f"/api/encounters/{made['id']}/at/1")).json())
    assert views[0] == views[1] == views[2]


async def test_a_faulty_scenario_names_its_field_and_stores_nothing(server):
    async with server.http() as http:
        faulty = examples()[SCENARIO] | {"options": {"dice": "loaded"}}
        answer = await http.post("/api/encounters", json=faulty)
    assert (answer.status_code, answer.json()["field"]) == (400, "options.dice")
    assert '"loaded"' in answer.json()["message"]
    assert await server.node.store.encounters() == []


async def test_a_body_past_the_limit_is_refused(server):
    async def endless():
        for _ in range(20):
            yield b"#" * 65536

    async with server.http() as http:
        answer = await http.post("/api/encounters", content=endless(), headers=TOML)
    assert (answer.status_code, answer.json()["code"]) == (413, "too-large")


async def test_each_route_needs_its_own_key(server):
    made = await server.create(SCENARIO)
    at, invites = f"/api/encounters/{made.id}/at/1", f"/api/encounters/{made.id}/invites"
    for token, path, status in [
        (None, "/healthz", 200),
        (None, "/api/examples", 401),
        (made.tokens["gm"], "/api/examples", 401),
        (None, f"{at}?token={made.tokens['gm']}", 401),
        ("wrong", at, 401),
        (made.tokens["spectator"], at, 200),
        (made.tokens["player"], f"{at}?as=spectator", 403),
        (made.tokens["player"], invites, 403),
        (made.tokens["gm"], f"/api/encounters/{made.id}/at/2", 404),
        (made.tokens["gm"], f"/api/encounters/{made.id}/at/two", 400),
        (made.tokens["gm"], "/api/encounters/missing/at/1", 404),
        (None, "/api/nothing", 404),
    ]:
        async with server.http(token) as http:
            answer = await http.get(path)
        assert answer.status_code == status, path
        assert status == 200 or {"code", "message"} <= answer.json().keys()


@pytest.mark.parametrize(
    ("addresses", "base", "reachable"),
    [
        (Addresses(), "http://127.0.0.1", False),
        (Addresses(lan="http://laptop.test:8000"), "http://laptop.test:8000", True),
        (Addresses("https://tunnel.test", "http://laptop.test"), "https://tunnel.test", True),
    ],
)
async def test_invitations_have_an_address_that_others_can_reach(
    tmp_path, addresses, base, reachable
):
    store = await SqliteStore.open(tmp_path)
    async with serving(store, addresses) as server:
        made = await server.create(SCENARIO)
        async with server.http(made.tokens["gm"]) as http:
            invites = (await http.get(f"/api/encounters/{made.id}/invites")).json()
    await store.close()
    assert invites["links"]["player"]["url"].startswith(base)
    assert (invites["links"]["player"]["url"], invites["reachable"]) == (
        made.links["player"],
        reachable,
    )


async def test_pages_come_with_a_strict_policy(server):
    async with server.http(None) as http:
        for path in ("/gm/any", "/overlay/any", "/static/table/main.js"):
            answer = await http.get(path)
            assert answer.status_code == 200
            assert answer.headers["content-security-policy"].startswith("default-src 'self'")
    assert answer.headers["content-type"].startswith("text/javascript")


async def test_the_overlays_policy_differs_only_in_what_css_needs(server):
    async with server.http(None) as http:
        strict, overlay = [
            set((await http.get(path)).headers["content-security-policy"].split("; "))
            for path in ("/watch/any", "/overlay/any")
        ]
    assert {rule.split()[0] for rule in strict ^ overlay} == {"style-src", "font-src", "img-src"}
    assert not any("unsafe" in rule or "https:" in rule for rule in strict)


async def test_a_page_whose_path_ends_like_a_script_keeps_the_whole_policy(server):
    async with server.http(None) as http:
        policy = (await http.get("/gm/any.js")).headers["content-security-policy"]
    assert "frame-ancestors 'none'" in policy
