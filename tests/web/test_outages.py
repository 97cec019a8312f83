"""What the pages say when Redis fills up, goes away, or comes back with less than it had."""

import shutil

import pytest
from playwright.async_api import expect

from getaway_events.stores.redis import RedisStore
from getaway_server.room import registry
from tests.support.browser import PHONE
from tests.support.redis_servers import RedisServer
from tests.support.servers import HOST_KEY, serving
from tests.support.table_page import button, sit_down


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
async def server(redis, monkeypatch):
    monkeypatch.setattr(registry, "POLL_SECONDS", 0.05)
    store = await RedisStore.open(redis.url)
    async with serving(store) as served:
        yield served
    await store.close()


async def test_a_phone_says_that_play_is_on_hold_until_there_is_room_again(browser, server, redis):
    made = await server.create("ring-road")
    page = await sit_down(await browser.blank(PHONE), made, "Ana", "Courier")
    redis.client.config_set("maxmemory", 1)
    await expect(page.locator(".notice")).to_contain_text("play is on hold")
    redis.client.config_set("maxmemory", 0)
    await expect(page.locator(".notice")).to_have_count(0)


async def test_the_gm_is_told_when_moves_were_lost(browser, server, redis):
    page = await browser.visit((await server.create("ring-road")).links["gm"])
    older = shutil.copytree(redis.folder, redis.folder.with_name("older"))
    await page.locator("[data-action=start]").click()
    await expect(page.locator(".round")).to_have_text("Round 1")
    redis.kill()
    redis.start_from(older)
    await expect(page.locator(".notices")).to_contain_text("lost the latest moves")
    await expect(page.locator("[data-action=start]")).to_be_visible()
    await button(page, "Got it").click()
    await expect(page.locator(".notice")).to_have_count(0)


async def test_the_start_page_finds_the_encounters_once_the_store_is_back(browser, server, redis):
    browser.tolerate("status of 503")
    await server.create("ring-road")
    redis.kill()
    page = await browser.visit(f"{server.url}/#{HOST_KEY}")
    await expect(page.get_by_role("alert")).to_have_text("The server cannot use its store.")
    redis.start()
    await expect(page.locator(".encounter")).to_contain_text("Ring Road")
    await expect(page.get_by_role("alert")).to_have_count(0)
