import asyncio
import json

import tomli_w
from playwright.async_api import expect

from getaway_clients import Client
from getaway_server.catalogue import examples
from tests.support.browser import PHONE, barriers, from_afar
from tests.support.servers import HOST_KEY
from tests.support.start_page import arrival, choose_file, drop, press, start_page

HARBOUR = examples()["harbour-road"]


async def titles(server):
    async with server.host() as host:
        return sorted(encounter.title for encounter in await host.encounters())


async def test_the_host_key_is_asked_for_then_remembered_out_of_sight(browser, server):
    browser.tolerate("status of 401")
    page = await browser.visit(f"{server.url}/#not-the-key", PHONE, color_scheme="dark")
    await expect(page.get_by_role("alert")).to_have_text("That is not this server's host key.")
    assert await barriers(page) == []

    await page.get_by_label("host key").fill(f" {server.url}/#{HOST_KEY} ")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("heading", name="Start a chase")).to_be_visible()

    for address in ("/", "/?bookmark#an-old-key"):
        await page.goto(from_afar(server.url + address))
        await expect(page.get_by_role("heading", name="Start a chase")).to_be_visible()
        assert "#" not in page.url


async def test_a_light_page_starts_an_example_in_one_click(browser, server):
    page = await start_page(browser, server)
    await expect(page.locator(".example:has(.piece)")).to_have_count(len(examples()))
    weight = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    assert 20_000 < await page.evaluate(weight) < 200_000
    assert await barriers(page) == []

    await page.get_by_role("button", name="Start: Harbour Road").dblclick()
    await expect(page.locator("[data-action=start]")).to_be_visible()
    assert await titles(server) == ["Harbour Road"]


async def test_trying_it_alone_puts_every_opponent_on_autopilot(browser, server):
    page = await start_page(browser, server)
    await press(page, "Try it alone: Ring Road")
    async with await arrival(page, server, "Ring Road") as gm:
        assert set(gm.panels.table.autopilot) == {"Sergeant", "Patrol Officer", "Bounty Hunter"}


async def test_a_faulty_file_shows_its_place_and_cause_and_a_mended_one_opens(browser, server):
    browser.tolerate("status of 4(00|13)")
    page = await start_page(browser, server)
    text = tomli_w.dumps(HARBOUR | {"title": "Café Run"}).replace("\n", "\r\n")
    for content, complaint in (
        (text.replace("120 km/h", "<b>fast").encode(), 'vehicles[1].top_speed: "<b>fast" is not'),
        (text.encode("cp1252"), "line 1 is not UTF-8"),
        (b"#" * 2_000_000, "larger than 1 MiB"),
    ):
        await choose_file(page, "run.toml", content)
        await expect(page.get_by_role("alert")).to_contain_text(complaint)
    assert await barriers(page) == []
    assert await titles(server) == []

    await choose_file(page, "run.toml", text.encode("utf-8-sig"))
    await arrival(page, server, "Café Run")


async def test_a_dropped_file_is_known_by_what_it_holds(browser, server):
    async with Client((await server.create("ring-road")).links["gm"]) as gm:
        await gm.chat("Buckle up")
        export = await gm.export()
    page = await start_page(browser, server)
    await drop(page, "export.txt", export)
    await arrival(page, server, "Ring Road")
    await expect(page.get_by_text("Buckle up").first).to_be_visible()

    await page.go_back()
    await expect(page.get_by_role("link", name="Ring Road")).to_have_count(2)
    await drop(page, "scenario.txt", json.dumps(HARBOUR, indent=1).encode())
    await arrival(page, server, "Harbour Road")


async def test_encounters_are_archived_reopened_deleted_and_resumed(browser, server):
    await asyncio.gather(server.create("ring-road"), server.create(HARBOUR | {"title": "<i>Old"}))
    page = await start_page(browser, server, PHONE, color_scheme="dark")
    ring_road = page.get_by_role("link", name="Ring Road")
    await press(page, "Archive Ring Road")
    await expect(ring_road).to_be_hidden()
    await expect(page.get_by_role("heading", name="Carry on")).to_be_focused()
    await page.get_by_text("Archived (1)").click()
    assert await barriers(page) == []
    await press(page, "Reopen Ring Road")
    await expect(page.get_by_text("Archived")).to_be_hidden()

    await press(page, "Delete <i>Old")
    await press(page, "Cancel")
    assert await titles(server) == ["<i>Old", "Ring Road"]
    await press(page, "Delete <i>Old")
    await press(page, "Delete for good")
    await expect(page.get_by_role("link", name="<i>Old")).to_be_hidden()
    assert await titles(server) == ["Ring Road"]

    await ring_road.click()
    await arrival(page, server, "Ring Road")
