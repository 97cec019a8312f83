"""What the channel is told."""

import re

import pytest

from getaway_events.wire.journal import Line
from getaway_server.catalogue import examples
from getaway_server.discord import story, wording

ANA = "111111111111111111"


async def started(table, **changes):
    gm = await table.open(**changes)
    await gm.act("start")
    await table.posted()
    return gm


async def leap(table, face=6):
    table.dice(face)
    await table.gm.act("leap")
    return await table.posted()


async def test_each_finished_action_is_one_post_and_chat_is_none(table):
    gm = await started(table)
    await gm.chat("Good luck!")
    assert (await leap(table))[1:] == [
        "**Burglar leaps.**\n"
        "Burglar rolls a leap: 6 on a d6, Legs +1, for 7 against 5.\n"
        "Burglar's leap: across.\n"
        "Burglar reaches roof 3.\n"
        "Waiting for Watchman to act."
    ]


async def test_an_action_is_held_back_while_its_own_player_answers(table):
    gm = await started(table)
    assert len(await leap(table, face=1)) == 1
    await gm.act("scramble")
    (post,) = (await table.posted())[1:]
    assert post.startswith("**Burglar leaps.**")
    assert "Burglar scrambles across." in post


async def test_a_secret_correction_does_not_set_off_the_post_that_is_held_back(table):
    gm = await started(table)
    await leap(table, face=1)
    await gm.act("set-wounds", target="Sweep", wounds=1)
    assert len(await table.posted()) == 1


async def test_whoever_is_up_is_mentioned_once_and_not_again_for_a_correction(table):
    gm = await table.open()
    await table.seat("Burglar", ANA)
    await gm.act("start")
    assert (await table.posted())[0].endswith(f"Waiting for Burglar (<@{ANA}>) to act.")
    await gm.act("narrate", text="It rains.")
    assert (await table.posted())[1].startswith("**It rains")
    assert table.discord.pings == [ANA]


async def test_a_post_lets_discord_ping_only_whoever_is_up(table):
    gm = await table.open()
    await table.seat("Burglar", ANA)
    await gm.act("start")
    await table.posted()
    assert table.discord.allowed == [{"parse": [], "users": [ANA]}]


async def test_a_question_for_somebody_else_is_posted_without_waiting_for_its_answer(table):
    gm = await started(table)
    await table.seat("Burglar", ANA)
    assert (await leap(table, face=1))[1].endswith(f"(<@{ANA}>) to decide.")
    await gm.act("keep")
    assert (await table.posted())[2].startswith("Burglar's leap: short.")
    assert table.discord.pings == [ANA]


async def test_secrets_are_not_posted_even_once_they_are_released(table):
    gm = await started(table)
    await gm.release_secrets()
    await gm.act("set-wounds", target="Sweep", wounds=1)
    await gm.undo()
    assert len(await table.posted()) == 1
    await gm.act("end-turn")
    assert "Watchman's leap: across." in (await leap(table))[-1]
    assert not re.search("Sweep|Legs|d6", table.discord.text)


async def test_the_spectators_delay_holds_and_what_is_undone_within_it_never_shows(table):
    gm = await table.open(options={"spectator_delay": 60})
    await gm.act("start")
    table.dice(6)
    await gm.act("leap")
    await gm.undo()
    assert await table.posted(seq=1) == []
    table.skipped = 61
    await gm.discord()  # any request makes the room look at its clock
    (post,) = await table.posted()
    assert "The scene begins." in post
    assert "leap" not in post


async def test_an_undo_strikes_its_post_and_a_redo_restores_it(table):
    gm = await started(table)
    story_lines = (await leap(table))[1].splitlines()[:-1]
    await gm.undo()
    shown = await table.posted()
    assert shown[1].splitlines() == [f"~~{line}~~" for line in story_lines]
    assert shown[2].startswith("*The GM takes back the last action: Burglar leaps.*")
    await gm.redo()
    shown = await table.posted()
    assert (shown[1].splitlines(), len(shown)) == (story_lines, 4)


async def test_a_long_rewind_strikes_all_that_it_crosses_and_pings_once(table):
    gm = await started(table)
    await table.seat("Burglar", ANA)
    start = gm.seq
    for _ in range(4):
        await leap(table)
    table.discord.pings.clear()
    await gm.rewind(start)
    shown = await table.posted()
    assert [post.startswith("~~") for post in shown] == [False, True, True, True, True, False]
    assert table.discord.pings == [ANA]


async def test_a_rewind_into_an_action_strikes_only_its_later_part(table):
    gm = await started(table)
    await leap(table, face=1)
    asked = gm.seq
    await gm.act("scramble")
    await gm.rewind(asked)
    await gm.act("keep")
    shown = await table.posted()
    assert shown[1].startswith("**Burglar leaps.**")
    assert "~~Burglar scrambles across.~~" in shown[1]
    assert shown[3].startswith("Burglar's leap: short.")


async def test_only_the_latest_posts_are_remembered(table, monkeypatch):
    monkeypatch.setattr(story, "REMEMBERED", 2)
    gm = await started(table)
    for _ in range(3):
        await leap(table)
    await gm.rewind(2)
    shown = await table.posted()
    assert [post.startswith("~~") for post in shown] == [False, False, True, True, False]
    assert len((await table.channel()).posts) == 2


@pytest.mark.parametrize("name", [f"<@{ANA}> @everyone", "||**x**|| [a](https://b.example)"])
async def test_a_name_neither_pings_nor_formats(table, name):
    burglar, watchman, _ = examples()["chimney-row"]["characters"]
    gm = await table.open(characters=[burglar, watchman | {"name": name}])
    await table.seat("Burglar", ANA)
    await gm.act("start")
    (post,) = await table.posted()
    (told,) = [line for line in post.splitlines() if "score of 0" in line]
    assert told.replace("\\", "").replace("\u200b", "").startswith(name)
    assert not re.search(r"(?<!\\)[<>@|*\[\]/]", told)
    assert table.discord.pings == [ANA]


@pytest.mark.parametrize("words", ["# Big", "- item", "1. item", "> quote", "-# small"])
def test_words_cannot_begin_a_heading_a_list_or_a_line_of_their_own(words):
    line = Line(seq=1, kind="outcome", text=words, words=f"x\n{words}")
    told, quoted = wording.messages(wording.story_rows(line))[0].splitlines()
    assert not re.match(r"[#>-]|\d+\.", told)
    assert quoted.replace("\\", "") == f"> x {words}"


@pytest.mark.parametrize("letter", ["@", "\N{RACING CAR}"])
async def test_a_long_story_is_split_and_loses_nothing_struck_or_not(table, letter):
    gm = await started(table)
    table.dice(6)
    await gm.act("leap", words=letter * 2000)
    parts = len(await table.posted()) - 1
    await gm.undo()
    struck = (await table.posted())[1:-1]
    assert len(struck) == parts > 1
    assert all("~~" in part for part in struck)
    assert table.discord.text.count(letter) == 2000
