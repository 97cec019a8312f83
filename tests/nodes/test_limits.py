"""Past each limit comes a clear refusal, from a server that has little memory and CPU time."""

import asyncio
import json
import resource
from contextlib import suppress

import pytest
import tomli_w
from msgspec.structs import replace

from getaway_events.cast import CharacterAdded
from getaway_events.event import EVERYONE
from getaway_server.access import rate_limits
from getaway_server.catalogue import examples
from getaway_server.history.logfile import MAX_IMPORT, write_log
from getaway_server.room import seating
from getaway_server.transport.http_protocol import MAX_HEADERS
from getaway_server.transport.inbox import Inbox
from getaway_server.transport.ws_reader import MAX_NON_MESSAGES
from tests.support.play import Play
from tests.support.raw_http import dialled, request
from tests.support.servers import HOST_KEY, ServerProcess
from tests.support.sockets import bare, joined

MEMORY, CPU_SECONDS = 256 * 1024**2, 30
RING_ROAD = examples()["ring-road"]
CROWD = [{"name": f"Extra {n}", "side": "quarry"} for n in range(10_000)]


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with ServerProcess("--data", tmp_path_factory.mktemp("capped")) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        yield server


SCENARIOS = {
    "larger than 1 MiB": "#" * (1024**2 + 1),
    "nested too deeply": "a = " + "[" * 500_000,
    "too deeply": "a." * 500_000 + "a = 1",
    "deeply": "[" + "a . 'b'." * 10_000 + "a]\n" + "".join(f"k{n}=1\n" for n in range(50_000)),
    "at most 200 characters and vehicles": tomli_w.dumps(RING_ROAD | {"characters": CROWD}),
    "longer than 120 characters": tomli_w.dumps(RING_ROAD | {"title": "a" * 1_000_000}),
    "not valid TOML: Exceeds the limit (4300 digits)": "a = " + "9" * 1_000_000,
}


@pytest.mark.parametrize("cause", SCENARIOS)
async def test_a_scenario_past_a_limit(capped, cause):
    async with capped.http() as http:
        answer = await http.post("/api/encounters", content=SCENARIOS[cause])
    assert answer.is_client_error
    assert cause in answer.json()["message"]


COMMANDS = {
    "1 to 100 dice": {"type": "chat", "text": "/r 999999999d6"},
    "2 to 100 sides": {"type": "chat", "text": "/r d999999999"},
    "100": {"type": "chat", "text": "/r p999999"},
    "<= 2000": {"type": "chat", "text": "a" * 100_000},
    "<= 60": {"type": "claim", "character": "a" * 100_000},
    "<= 9007199254740992": {"type": "rewind", "to": 2**60},
}


@pytest.mark.parametrize("cause", COMMANDS)
async def test_a_command_past_a_limit(capped, cause):
    async with joined(capped, await capped.create("back-alley"), "gm") as gm:
        await gm.send({"id": "a", "seen": 1} | COMMANDS[cause])
        assert cause in (await gm.receive())["message"]


@pytest.mark.parametrize(
    ("head", "piece", "cause"),
    [
        (b"GET /", b"a" * 16384, b"headers are larger than 64 KiB"),
        (b"GET / HTTP/1.1\r\n", b"a: b\r\n" * 2000, b"headers are larger than 64 KiB"),
        (
            request("POST", "/api/encounters", HOST_KEY, None),
            b"1000\r\n%s\r\n" % bytes(4096),
            b"1 MiB",
        ),
        (request("POST", "/api/encounters/import", HOST_KEY, MAX_IMPORT + 1), b"", b"256 MiB"),
        (request("POST", "/api/encounters/import", HOST_KEY, MAX_IMPORT), bytes(65536), b"16 MiB"),
        (b"", b"GET /nothing HTTP/1.1\r\nHost: a\r\n\r\n" * 100, b"requests are pipelined"),
        (request("POST", "/api/encounters", HOST_KEY, None), b"1\r\na\r\n" * 500, b"tiny chunks"),
        (request("POST", "/nothing", "", None), b"40\r\n%s\r\n" % bytes(64) * 500, b"tiny chunks"),
    ],
    ids=[
        "address",
        "headers",
        "body",
        "import",
        "line of an import",
        "pipeline",
        "chunks",
        "unwanted",
    ],
)
async def test_a_request_with_no_end(capped, head, piece, cause):
    async with dialled(capped, head) as (reader, writer):
        answer = asyncio.create_task(reader.readuntil(cause))
        with suppress(ConnectionError):
            while not answer.done():
                writer.write(piece)
                await asyncio.wait([answer], timeout=0.001)
                await writer.drain()
        assert (await answer).startswith(b"HTTP/1.1 4")


@pytest.mark.parametrize("cause", ["nested too deeply", "at most 200 characters"])
async def test_an_import_past_a_limit(capped, cause):
    play = Play(RING_ROAD)
    extra = replace(play.game.characters["Courier"], sheet={"a": json.loads("[" * 500 + "]" * 500)})
    extras = [replace(extra, name=who["name"], sheet={}) for who in CROWD[:200]]
    play.commit(
        [CharacterAdded(who, audience=EVERYONE) for who in (extras if "200" in cause else [extra])]
    )
    async with capped.http() as http:
        export = b"".join(write_log(play.timeline, play.timeline.head))
        assert (
            cause in (await http.post("/api/encounters/import", content=export)).json()["message"]
        )


async def test_a_frame_with_no_end(capped):
    async with bare(capped, "any") as socket:
        socket.connection.transport.write(b"\x81\xff" + (2**40).to_bytes(8) + bytes(4))
        assert (await socket.closed())[0] == 1009


@pytest.mark.parametrize(
    ("first", "each"),
    [(b"", b"\x89"), (b"", b"\x8a"), (b"\x01\x80" + bytes(4), b"\x00")],
    ids=["pings", "pongs", "fragments"],
)
async def test_a_flood_of_frames_that_make_no_message(capped, first, each):
    async with bare(capped, "any") as socket:
        socket.connection.transport.write(first + (each + b"\x80" + bytes(4)) * 500)
        assert await socket.closed() == (1008, "Too many pings, pongs or fragments.")


async def test_a_client_that_sends_on_after_a_wrong_token_still_learns_why(capped):
    async with bare(capped, "any") as socket:
        await socket.send({"type": "hello", "token": "wrong"})
        socket.connection.transport.write((b"\x81\x80" + bytes(4)) * 50_000)
        assert (await socket.closed())[0] == 4401


async def test_pings_and_fragments_at_any_pace_are_welcome_one_after_another(capped):
    async with joined(capped, await capped.create("ring-road"), "gm") as gm:
        for number in range(2 * MAX_NON_MESSAGES):
            await (await gm.connection.ping())
            await gm.send(iter(['{"type":"chat","text":"hi",', f'"id":"{number}"}}']))
            await gm.until("accepted")
    assert gm.seq == 1 + 2 * MAX_NON_MESSAGES


async def test_a_heap_of_accents_costs_next_to_nothing(capped):
    """Normalised in one piece, these would use up the server's CPU time."""
    heap = "a" + "\u0301" * 200_000 + "\u0316" * 200_000
    scenario = tomli_w.dumps(RING_ROAD | {"options": {"spectator_delay": heap}})
    async with capped.http() as http:
        assert (await http.post("/api/encounters", content=scenario)).status_code == 400
    for _ in range(10):
        async with bare(capped, "any") as socket:
            await socket.send(f'{{"type":"{heap[170_000:230_000]}"}}')
            assert (await socket.closed())[0] == 4400


async def test_a_flood_of_messages_is_parsed_only_as_it_is_answered(server, monkeypatch):
    async with joined(server, await server.create("ring-road"), "gm") as gm:
        waiting, take = [], Inbox.get
        monkeypatch.setattr(Inbox, "get", lambda own: waiting.append(own.qsize()) or take(own))
        gm.connection.transport.write((b"\x81\x80" + bytes(4)) * 2000)
        assert {(await gm.receive())["code"] for _ in range(2000)} == {"invalid"}
    assert 0 < max(waiting) < 200


async def test_headers_just_past_the_limit_in_one_piece(capped):
    for size, status in (MAX_HEADERS - 500, 200), (MAX_HEADERS, 400):
        async with capped.http() as http:
            assert (await http.get("/healthz", headers={"a": "a" * size})).status_code == status


async def test_the_seats_run_out(server, monkeypatch):
    monkeypatch.setattr(seating, "MAX_SEATS", 1)
    made = await server.create("ring-road")
    async with joined(server, made, "player", name="Ana") as ana, bare(server, made.id) as late:
        await ana.command("claim", character="Courier")
        await late.send({"type": "hello", "token": made.tokens["player"], "name": "Bo"})
        assert await late.closed() == (4403, "All 1 seats are taken.")


async def codes(server, made, *hellos):
    """What one line of chat is answered with, on each of as many new sockets."""
    answers = []
    for hello in hellos:
        async with joined(server, made, **hello) as socket:
            answers.append((await socket.command("chat", text="hi")).get("code"))
    return answers


@pytest.mark.parametrize(
    ("rate", "hello"),
    [
        ("gm", {"role": "gm"}),
        ("player", {"role": "player", "name": "Ana", "id": "one seat"}),
        ("all players", {"role": "player", "name": "A new seat"}),
    ],
)
async def test_more_sockets_or_seats_bring_no_more_commands(server, monkeypatch, rate, hello):
    monkeypatch.setitem(rate_limits.RATES, rate, (0, 2))
    made, other = await server.create("ring-road"), await server.create("ring-road")
    assert await codes(server, made, *[hello] * 3) == [None, None, "rate-limited"]
    assert await codes(server, other, hello) == [None]


async def test_one_players_flood_leaves_the_others_their_share(server, monkeypatch):
    monkeypatch.setitem(rate_limits.RATES, "player", (0, 1))
    monkeypatch.setitem(rate_limits.RATES, "all players", (0, 2))
    ana, bo = ({"role": "player", "name": name, "id": name} for name in ("Ana", "Bo"))
    answers = await codes(server, await server.create("ring-road"), ana, ana, ana, bo)
    assert answers == [None, "rate-limited", "rate-limited", None]


async def test_a_command_that_is_stored_is_never_refused(server, monkeypatch):
    """Not for coming again too soon, and not for a fault that follows the storing."""
    monkeypatch.setitem(rate_limits.RATES, "gm", (0, 1))
    async with joined(server, await server.create("ring-road"), "gm") as gm:
        [room] = server.node.rooms
        faults = iter([ZeroDivisionError()])
        room.listeners.append(lambda: _raise(next(faults, None)) if room.head.seq == 2 else None)
        answers = [await gm.command("chat", id="once", text="hi") for _ in range(2)]
    assert answers == [{"type": "accepted", "id": "once", "seq": 2}] * 2


def _raise(error):
    if error:
        raise error


async def test_a_crowd_of_spectators_from_one_address_is_let_in_and_kept_up(site, capped):
    made = await capped.create("ring-road")
    crowd = [await site.enter_async_context(joined(capped, made, "spectator")) for _ in range(300)]
    await asyncio.gather(*(fan.drain() for fan in crowd))
    await (await site.join(capped, made.links["gm"])).act("start")
    assert {(await fan.receive())["seq"] for fan in crowd} == {2}
