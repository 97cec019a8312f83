"""What the pages say of a damaged encounter, and what its GM can do there."""

from playwright.async_api import expect

from getaway_clients import Client
from getaway_events.stores.sqlite import SqliteStore
from tests.support.damage import alter_commit
from tests.support.servers import HOST_KEY, serving
from tests.support.table_page import button


async def test_the_gm_is_told_the_commit_and_goes_on_in_a_fork(browser, server, tmp_path):
    browser.tolerate("status of 409")
    store = await SqliteStore.open(tmp_path / "data")
    async with serving(store) as earlier:
        made = await earlier.create("ring-road")
        async with Client(made.links["gm"]) as gm:
            await gm.act("start")
            await gm.chat("This line is lost.")
    await store.close()
    alter_commit(tmp_path / "data", made.id, 3, lambda payload: payload[:40])

    fan = await browser.visit(server.link(made.links["spectator"]))
    await expect(fan.get_by_role("alert")).to_contain_text("This encounter is damaged")
    await expect(fan.get_by_role("button")).to_have_count(0)

    page = await browser.visit(f"{server.url}/#{HOST_KEY}")
    await page.locator(".encounter a", has_text="Damaged").click()
    await expect(page.get_by_role("alert")).to_contain_text(f"{made.id} is damaged: commit 3 ")
    async with page.expect_download() as saving:
        await button(page, "Export the good part").click()
    assert b'{"end":2,' in (await (await saving.value).path()).read_bytes()
    await button(page, "Fork the good part").click()
    await expect(page.locator(".round")).to_have_text("Round 1")
