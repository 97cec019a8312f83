"""Threads that are archived, locked or missing, and forums."""

import pytest

from tests.discord.mock import THREAD, URL

IN_THREAD = f"{URL}?thread_id={THREAD}"


def struck(table):
    return [post.startswith("~~") for post in table.discord.shown]


async def test_an_undo_wakes_an_archived_thread_before_it_edits(table):
    gm = await table.open(IN_THREAD)
    await gm.act("narrate", text="One")
    await table.posted()
    table.discord.threads[THREAD] = "archived"
    await gm.undo()
    await table.posted()
    assert struck(table) == [True, False]
    assert {status for *_, status in table.discord.requests} == {200}


async def test_an_edit_that_finds_the_thread_archived_follows_the_next_post(table):
    gm = await table.open(IN_THREAD)
    await gm.act("narrate", text="One")
    await table.posted()
    table.discord.threads[THREAD] = "archived"
    table.discord.mishaps.append((200, {"id": "1"}, {}))  # as if it was archived after this post
    await gm.undo()
    await table.posted()
    assert struck(table) == [False]
    await gm.act("narrate", text="Two")
    await table.posted()
    assert struck(table) == [True, False]
    assert [status for *_, status in table.discord.requests].count(400) == 1


@pytest.mark.parametrize(
    ("url", "state", "advice"),
    [
        (URL, "open", "belongs to a forum. Add ?thread_id="),
        (f"{URL}?thread_id={'3' * 18}", "open", "has no such thread"),
        (IN_THREAD, "locked", "Unlock it"),
    ],
    ids=["no thread", "a wrong thread", "a locked thread"],
)
async def test_a_forum_says_what_it_needs_and_then_gets_the_posts_that_waited(
    table, url, state, advice
):
    table.discord.forum, table.discord.threads[THREAD] = True, state
    gm = await table.open(url)
    await gm.act("narrate", text="One")
    await table.until(lambda channel: channel.problem)
    status = await gm.discord()
    assert advice in status.problem
    assert not status.connected
    await gm.act("narrate", text="Two")
    table.discord.threads[THREAD] = "open"
    await gm.set_discord(IN_THREAD)
    assert [post[2:5] for post in await table.posted()] == ["One", "Two"]


async def test_discord_does_not_block_the_user_agent(table):
    await (await table.open()).act("narrate", text="One")
    await table.until(lambda channel: channel.problem or channel.posts)
    assert (await table.channel()).problem is None
