"""Trials 30 and 31 over a real socket."""

import re

import msgspec
import pytest

from getaway_clients import Client, RefusedError
from getaway_events.table import Said
from getaway_projections.journal.chat import chat_lines


@pytest.fixture
async def made(server):
    return await server.create("ring-road")


@pytest.fixture
async def ana(made):
    async with Client(made.links["player"], "Ana") as client:
        yield client


async def say(client, text):
    seq = (await client.chat(text)).seq
    return [line for line in client.journal if line.seq == seq]


async def test_trial_30_a_number_after_a_space_is_a_comment(ana):
    (plain,), (trait,) = await say(ana, "/r 2d6 2"), await say(ana, "/r s8+2 1")
    assert ([die.sides for die in plain.roll.dice], plain.words) == ([6, 6], "2")
    assert ([modifier.value for modifier in trait.roll.modifiers], trait.words) == ([2], "1")


async def test_trial_31_every_result_reaches_the_table_with_its_outcome(made, ana):
    lines = await say(ana, "!3s6 **Shooting**")
    assert [line.words for line in lines] == ["**Shooting**", "", ""]
    for number, line in enumerate(lines, 1):
        outcome = "A success.*" if line.success else "A (failure|Critical Failure)"
        pattern = rf"Ana rolls 3s6 \(result {number} of 3\): .+ against 4\. {outcome}\."
        assert re.fullmatch(pattern, line.text)
    async with Client(made.links["gm"]) as gm:
        assert list(gm.journal[-3:]) == lines


async def test_trial_31_only_a_roll_after_an_exclamation_mark_is_made(ana):
    (line,) = await say(ana, "!important: s6 is my Notice")
    assert (line.text, line.roll) == ("!important: s6 is my Notice", None)
    with pytest.raises(RefusedError, match="1 to 20 times"):
        await ana.chat("!1000xs6")


async def test_every_result_of_a_whisper_stays_secret(made, ana):
    assert [line.secret for line in await say(ana, "/w !4xe8")] == [True] * 4
    async with Client(made.links["player"], "Ben") as ben:
        assert not any(line.roll for line in ben.journal)


def test_a_roll_that_format_1_stored_reads_as_it_did():
    stored = """{"type": "said", "seat": "s1", "text": "/r d6",
        "roll": {"what": "d6", "dice": [{"sides": 6, "faces": [4]}], "total": 4}}"""
    (line,) = chat_lines(msgspec.json.decode(stored, type=Said), "Ana", 4)
    assert (line.text, line.roll.total) == ("Ana rolls d6: 4 on a d6, for 4.", 4)
