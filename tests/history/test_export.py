import json

import pytest

from getaway_clients import RefusedError
from getaway_server.history import logfile
from tests.support.rooftops import asked_to_scramble, started
from tests.support.samples import export_of, open_sample, resealed
from tests.support.servers import HOST_KEY
from tests.support.sockets import joined


@pytest.fixture
def lines():
    """A header, five commits and a trailer."""
    play = started().dice(6).act("leap").act("narrate", text="Café \u2028 </\U0001f697>").undo()
    return export_of(play).splitlines(keepends=True)


async def refusal_of(server, export):
    with pytest.raises(RefusedError) as refusal:
        await server.host().import_encounter(export)
    assert (refusal.value.status, await server.node.store.encounters()) == (400, [])
    return refusal.value.message


async def test_a_saved_log_opens_at_the_question_where_it_stopped(server, tmp_path):
    play = asked_to_scramble()
    (sample := tmp_path / "sample.jsonl").write_bytes(export_of(play))
    async with await open_sample(server, sample) as gm:
        assert (gm.panels, gm.journal) == (play.panels(), play.lines())
        assert await gm.export() == sample.read_bytes()
        await gm.act("scramble")


async def test_the_gms_export_holds_the_secrets_and_nothing_that_opens_a_door(server, table):
    async with joined(server, table.made, "player", name="Ben", id="opens-the-seat"):
        export = (await table.gm.export()).decode()
    values = (await server.node.store.values(table.made.id)).values()
    assert "Climbs out of a chimney" in export
    doors = (
        HOST_KEY,
        "opens-the-seat",
        *values,
        *table.tokens.values(),
        table.made.tokens["player"],
    )
    assert not [door for door in doors if door in export]


async def test_an_outsiders_export_is_their_screen_with_no_clock_and_cannot_be_imported(table):
    await table.gm.act("set-wounds", target="Sweep", wounds=1)
    await table.play_usually(4)
    await table.drain()
    export, panels = (await table.get("player", "/export")).content, {}
    _, *steps, trailer = map(json.loads, export.splitlines())
    for step in steps:
        panels |= step["panels"]
    assert panels == table.player.panels
    assert [step["seq"] for step in steps] == list(range(1, trailer["end"] + 1))
    assert str(int(table.server.clock())).encode() not in export
    with pytest.raises(RefusedError, match=r"Line 1: this is a player's .* Ask for the GM's"):
        await table.server.host().import_encounter(export)


def rewritten(lines, **options):
    return "".join(json.dumps(json.loads(line), **options) + "\n" for line in lines).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: b"\xef\xbb\xbf" + b"".join(lines),
        lambda lines: b"".join(lines).replace(b"\n", b"\r\n"),
        lambda lines: b"".join(lines).replace(b"\n", b"\r"),
        lambda lines: b"".join(lines) + b"\n \r\n",
        lambda lines: b"".join(lines).rstrip(),
        lambda lines: b"".join(lines).replace(b".0,", b",").replace(b"/", b"\\/"),
        lambda lines: rewritten(lines, separators=(" , ", " : "), sort_keys=True),
    ],
)
async def test_how_a_file_was_saved_makes_no_difference(server, lines, save):
    async with await open_sample(server, save(lines)) as gm:
        again = (await gm.export()).splitlines()
    assert [*map(json.loads, again)] == [*map(json.loads, lines)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: [], "Line 1: the file is empty"),
        (lambda lines: lines[:1], "Line 2: the file is cut off"),
        (lambda lines: lines[:-1], "Line 7: the file is cut off"),
        (lambda lines: [*lines[:3], lines[3][:50]], "Line 4: the file is cut off"),
        (lambda lines: lines[1:], "Line 1: this is not how an export"),
        (lambda lines: [b'title = "Chimney Row"\n'], "Line 1: this is not how an export"),
        (lambda lines: [*lines[:2], *lines[3:]], "Line 3: this is commit 3 where 2 should be"),
        (lambda lines: [*lines[:3], *lines[2:]], "Line 4: this is commit 2 where 3 should be"),
        (lambda lines: [*lines[:2], lines[3], lines[2], *lines[4:]], "Line 3: this is commit 3"),
        (lambda lines: [*lines[:-2], lines[-1]], "Line 6: the export ends after 4 commits"),
        (lambda lines: lines * 2, "Line 8: there is more after the end"),
        (lambda lines: [x.replace(b"[6]", b"[1]") for x in lines], "Line 4: its checksum is wrong"),
        (lambda lines: [*lines[:2], b"{oops\n"], "Line 3: it is not a JSON object"),
        (lambda lines: [*lines[:2], b'{"a":' * 99_999 + b"\n"], "Line 3: it is nested too deeply"),
        (lambda lines: [b"".join(lines).decode().encode("utf-16")], "Line 1: it is not UTF-8"),
        (lambda lines: [b"".join(lines).decode().encode("utf-16-le")], "Line 1: it is not UTF-8"),
        (lambda lines: [x.replace(b'mat":2', b'mat":3') for x in lines], "Line 1: a newer Getaway"),
    ],
)
async def test_a_damaged_file_is_refused_with_its_line_and_cause(server, lines, damage, cause):
    assert (await refusal_of(server, b"".join(damage(lines)))).startswith(cause)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"rooftops"', '"chess"', 'Line 2: this Getaway has no ruleset "chess"'),
        ('"dash"', '"duel"', 'Line 2: its ruleset has no scene "duel"'),
        ('"spectator_delay"', '"lag"', "Line 2: its options are faulty"),
        ('"scene-started"', '"scene-exploded"', "Line 3: it is not a commit"),
        ('"name":"Burglar","status":"done"', '"name":"X","status":"done"', "Line 4: its events do"),
        ('"to":3', '"to":5', "Line 6: it rewinds to 5"),
        ('"to":3', '"to":-1', "Line 6: it rewinds to -1"),
        ('"undo"}', '"undo"},{"type":"paused","on":true}', "Line 6: its events cannot be in one"),
        ('"legs":2', '"legs":"long"', "Line 2: it has a faulty sheet"),
    ],
)
async def test_right_checksums_do_not_let_a_faulty_log_in(server, lines, old, new, cause):
    forged = resealed(json.loads(line.replace(old.encode(), new.encode())) for line in lines)
    assert (await refusal_of(server, forged)).startswith(cause)


@pytest.mark.parametrize(("limit", "cause"), [("MAX_IMPORT", "larger"), ("MAX_LINE", "longer")])
async def test_a_file_past_a_limit_is_refused(server, monkeypatch, limit, cause):
    monkeypatch.setattr(logfile, limit, 1024**2)
    assert f"{cause} than 1 MiB" in await refusal_of(server, b"x" * 2 * 1024**2)


async def test_a_line_one_byte_past_the_limit_is_refused(server, lines, monkeypatch):
    monkeypatch.setattr(logfile, "MAX_LINE", len(lines[1].rstrip()) - 1)
    assert (await refusal_of(server, b"".join(lines))).startswith("Line 2: it is longer")


async def test_a_file_may_arrive_in_pieces_of_any_size(lines):
    async def bytewise():
        for byte in b"".join(lines):
            yield bytes([byte])

    assert (await logfile.read_log(bytewise())).head.seq == 5


async def test_a_log_from_a_clock_that_ran_ahead_does_not_keep_spectators_waiting(server):
    saved = [json.loads(line) for line in export_of(started(spectator_delay=5)).splitlines()]
    saved[2]["at"] = server.clock() + 10**6
    made = await server.host().import_encounter(resealed(saved))
    server.clock.now += 5
    async with joined(server, made, "spectator") as spectator:
        assert spectator.panels["chase"]["started"]
