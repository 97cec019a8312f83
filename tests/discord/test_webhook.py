"""The webhook's URL: which are accepted, and that it stays secret."""

import logging

import pytest

from getaway_rules.steps import RefusedError
from getaway_server.discord.channel import Webhook, read_webhook
from tests.discord.mock import HOOK, THREAD, TOKEN, URL

PATH = f"/api/webhooks/{HOOK}/{TOKEN}"


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {URL}/\r\n",
        f"<{URL}?wait=true>",
        f"HTTPS://Discord.com{PATH}",
        f"https://canary.discordapp.com{PATH}",
        f"https://discord.com/api/v10/webhooks/{HOOK}/{TOKEN}",
    ],
)
def test_a_url_is_read_as_people_paste_it(pasted):
    assert read_webhook(pasted) == Webhook(HOOK, TOKEN)


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        f"http://discord.com{PATH}",
        f"https://discord.com.example{PATH}",
        f"https://discord.com@chat.example{PATH}",
        f"https://chat.example/{URL}",
        f"https://discord.com:8443{PATH}",
        f"https://di\N{LATIN SMALL LETTER LONG S}cord.com{PATH}",
        f"{URL}/../../../users/@me",
        f"{URL}?thread_id=general",
        f"https://discord.com/channels/{HOOK}/{THREAD}",
    ],
)
def test_any_other_url_is_refused_without_being_quoted(pasted):
    with pytest.raises(RefusedError, match="not a Discord webhook") as refusal:
        read_webhook(pasted)
    assert TOKEN not in str(refusal.value)


async def test_the_url_is_in_no_answer_commit_fork_or_log_line(table, caplog):
    caplog.set_level(logging.DEBUG)
    table.discord.mishaps.append((500, None, {}))
    gm = await table.open()
    await gm.act("start")
    await table.posted()
    fork = await gm.fork(gm.seq)
    store = table.server.node.store
    seen = [await gm.discord(), await gm.export(), await store.read(table.created.id, 0, 99)]
    assert TOKEN not in repr([*seen, await store.values(fork.id), caplog.text])
    assert "send_request_headers" in caplog.text  # the HTTP library's own lines were caught


async def test_only_the_gm_may_see_or_set_it(table):
    await table.open()
    path = f"/api/encounters/{table.created.id}/discord"
    async with table.server.http(table.created.tokens["player"]) as http:
        assert (await http.get(path)).status_code == 403
        assert (await http.put(path, json={"url": None})).status_code == 403
    assert (await table.gm.discord()).connected


async def test_disconnecting_forgets_it_and_connecting_again_starts_from_the_present(table):
    gm = await table.open()
    assert not (await gm.set_discord(None)).connected
    assert await table.channel() is None
    await gm.act("start")
    await gm.set_discord(URL)
    await gm.act("narrate", text="It rains.")
    (post,) = await table.posted()
    assert post.startswith("**It rains")


async def test_a_thread_gets_both_posts_and_edits(table):
    gm = await table.open(f"{URL}?thread_id={THREAD}")
    await gm.act("start")
    await gm.undo()
    await table.posted()
    sent = {(method, query.get("thread_id")) for method, query, _ in table.discord.requests}
    assert sent == {("GET", None), ("POST", THREAD), ("PATCH", THREAD)}
