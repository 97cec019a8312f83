import json
import tomllib

import msgspec
import pytest
import tomli_w
from typer.testing import CliRunner

from getaway_clients import Client
from getaway_rules.scenario.sheet_import import MAX_SHEET_FILE
from getaway_server.catalogue import examples
from getaway_server.cli import app
from tests.sheets.samples import GUARD, RULESET, SMUGGLER, VEHICLE_TABLE, foundry_actor, read
from tests.support.servers import serving

ROUTE = f"/api/sheets?ruleset={RULESET}"


def getaway(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)


def as_json(sheets):
    return json.loads(msgspec.json.encode(sheets))


def test_the_command_prints_entries_that_can_be_appended_to_a_scenario(tmp_path):
    (export := tmp_path / "export").write_text(json.dumps(foundry_actor()))
    result = getaway("sheet", export, "-", "--ruleset", RULESET, stdin=SMUGGLER + VEHICLE_TABLE)
    expected = as_json(read(foundry_actor(), SMUGGLER + VEHICLE_TABLE))
    assert result.stderr.splitlines() == [f"warning: {text}" for text in expected.pop("warnings")]
    assert tomllib.loads(result.stdout) == expected

    head = {key: examples()["ring-road"][key] for key in ("title", "ruleset")}
    head["scene"] = {"kind": "race"}  # which needs no second side
    text = tomli_w.dumps(head) + result.stdout.replace("# side =", "side =")
    (scenario := tmp_path / "chase.toml").write_text(text, encoding="utf-8")
    assert "2 characters and 3 vehicles" in getaway("check", scenario).output


def test_the_command_prints_json_with_exactly_three_keys():
    result = getaway("sheet", "-", "--ruleset", RULESET, "--json", stdin=GUARD)
    assert list(json.loads(result.output)) == ["characters", "vehicles", "warnings"]
    assert json.loads(result.output) == as_json(read(GUARD))


def test_control_codes_in_a_sheet_never_reach_the_terminal():
    actor = foundry_actor() | {"name": "\x1b]0;x\x07[red]Tam\x9b"}
    result = getaway("sheet", "-", "--ruleset", RULESET, stdin=json.dumps(actor))
    assert tomllib.loads(result.stdout)["characters"][0]["name"] == "]0;x[red]Tam"
    assert result.output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("file", "ruleset", "cause"),
    [
        ("-", RULESET, "standard input: No sheet was found. Accepted are a Foundry"),
        ("missing.json", RULESET, "missing.json: No such file"),
        ("-", "steel-horizon", 'Did you mean "steel-horizons"?'),
        ("-", "rooftops", "cannot read sheets. These rulesets can: "),
    ],
)
def test_the_command_fails_with_one_line(file, ruleset, cause):
    result = getaway("sheet", file, "--ruleset", ruleset, stdin="A shopping list")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize("kind", ["text/plain", "application/json", "application/octet-stream"])
async def test_the_route_reads_a_body_of_any_type(server, kind):
    async with server.http() as http:
        answer = await http.post(ROUTE, content=SMUGGLER, headers={"Content-Type": kind})
    assert (answer.status_code, answer.json()) == (200, as_json(read(SMUGGLER)))


async def test_the_route_is_for_the_host_and_gms(server):
    async def status(token, query=""):
        async with server.http(token) as http:
            return (await http.post(ROUTE + query, content=GUARD)).status_code

    made, other = await server.create("ring-road"), await server.create("ring-road")
    assert await status(None) == await status("guess") == 401
    assert await status(made.tokens["gm"]) == 200
    assert await status(made.tokens["player"]) == await status(made.tokens["spectator"]) == 403
    assert await status(made.tokens["gm"], f"&encounter={other.id}") == 401
    assert await status(made.tokens["gm"], "&encounter=gone") == 401


async def test_a_gms_token_works_while_its_encounter_is_not_in_memory(server):
    made = await server.create("ring-road")
    async with serving(server.node.store) as restarted:
        async with restarted.http("guess") as http:
            assert (await http.post(ROUTE, content=GUARD)).status_code == 401
        assert len(restarted.node.rooms) == 0
        async with restarted.http(made.tokens["gm"]) as http:
            assert (await http.post(ROUTE, content=GUARD)).status_code == 200


async def test_the_python_client_reads_sheets_with_a_gms_link(server):
    made = await server.create("ring-road")
    async with Client(made.links["gm"]) as gm:
        assert await gm.sheets(VEHICLE_TABLE, RULESET) == read(VEHICLE_TABLE)


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        (ROUTE, b"A shopping list", 400, "Accepted are"),
        ("/api/sheets", GUARD, 400, "is not a ruleset"),
        (ROUTE, b" " * (MAX_SHEET_FILE + 1), 413, "larger than 2 MiB"),
    ],
    ids=["no sheet", "no ruleset", "too large"],
)
async def test_the_route_refuses_with_the_cause(server, route, body, status, cause):
    async with server.http() as http:
        answer = await http.post(route, content=body)
    assert answer.status_code == status
    assert cause in answer.json()["message"]
