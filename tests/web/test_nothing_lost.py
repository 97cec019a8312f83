"""The GM's work outlasts a wrong click, a double click and a second tab."""

import asyncio
import re

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import from_afar
from tests.support.start_page import field, press, saved, start_page
from tests.support.table_page import button, choice, overlay_link

ALL_PARTS = "waiting,track,initiative,dice,vehicles,journal"


async def test_prep_keeps_every_edit_and_can_undo_each(browser, server):
    browser.tolerate("status of 400")  # a draft is checked while it is half typed
    page = await start_page(browser, server)
    await press(page, "Edit a copy of Storm Warning")
    first, people = await saved(page), page.locator(".member.character")
    count, names = len(first["characters"]), [place["name"] for place in first["scene"]["route"]]
    await page.locator(".kinds input").first.check()
    await page.get_by_role("radio", name="drive").check()
    assert await saved(page) == first

    place = field(page.locator(".settings"), "Name").nth(names.index("Level Crossing"))
    for typed in ("", names[0], "Ford"):
        await place.fill(typed)
    assert "Ford" in [who.get("waits_at") for who in (await saved(page))["characters"]]
    await button(page, f"Remove Route {names.index('Level Crossing') + 1}").dblclick()
    await expect(field(page.locator(".settings"), "Name")).to_have_count(len(names) - 1)
    await expect(page.locator(".member .fault")).to_contain_text('Waits at: "Ford" is not on')

    await people.first.get_by_role("button", name="Remove").dblclick()
    await expect(people).to_have_count(count - 1)
    for _ in range(5):
        await page.keyboard.press("Control+z")
    await expect(button(page, "Undo")).to_be_disabled()
    assert await saved(page) == first
    await button(page, "Redo").click()
    await expect(page.locator(".kinds input").first).to_be_checked()
    await button(page, "Undo").click()

    mine, dialog = first["characters"][0]["name"], page.get_by_role("dialog")
    await press(page, f"Edit {mine}")
    other = await page.context.new_page()
    await other.goto(from_afar(server.url))
    await press(other, "Edit a copy of Ring Road")
    await press(other, "Replace it")
    await field(other, "Title").fill("Second")
    await field(dialog, "Name").first.fill(first["characters"][-1]["name"])
    await expect(field(dialog, "Faults")).to_contain_text("Name")
    await page.reload()
    await press(page, "Back to the start page")
    await expect(page.locator(".draft b")).to_have_text(["Storm Warning", "Second"])


async def test_copies_are_told_apart_renamed_and_deleted_in_every_tab(browser, server):
    page = await start_page(browser, server)
    await press(page, "Try it alone: Ring Road")
    await expect(page.locator(".notice")).to_contain_text("You are the quarry: Courier")
    await expect(page.locator(".round")).to_have_text("Round 1")
    await button(page, "Replay").click()
    await button(page, "Fork").click()
    await button(page, "Make the fork").dblclick()
    await expect(page.get_by_role("link", name="Open the fork")).to_be_visible()

    tabs = [await page.context.new_page(), page]
    for tab in tabs:
        await tab.goto(from_afar(server.url))
        await expect(tab.locator(".encounter")).to_have_count(2)
    fork = page.locator(".encounter", has_text="Forked from Ring Road in round 1")
    await press(fork, "Rename")
    await page.keyboard.type("What if\n")
    await expect(tabs[0].locator(".encounter", has_text="What if")).to_contain_text("Round 1")
    await press(fork, "Delete What if")
    await expect(page.get_by_role("dialog")).to_contain_text(re.compile("Round 1.*Forked from"))
    await press(page, "Delete for good")
    await expect(tabs[0].locator(".encounter b")).to_have_text(["Ring Road"])


async def test_closing_a_rehearsal_stops_it(browser, server, monkeypatch):
    running, stopped = asyncio.Event(), asyncio.Event()

    async def endless(*_):
        running.set()
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            stopped.set()
            raise

    monkeypatch.setattr("getaway_server.rehearsal.queue._in_time", endless)
    page = await start_page(browser, server)
    await press(page, "Edit a copy of Ring Road")
    await press(page, "Rehearse")
    await asyncio.wait_for(running.wait(), 30)
    await press(page, "Close")
    await asyncio.wait_for(stopped.wait(), 30)


async def test_an_overlay_with_all_parts_shows_the_newest_line_at_720p(browser, server):
    made = await server.create("ring-road")
    page = await browser.visit(overlay_link(made, ALL_PARTS), (1280, 720))
    async with Client(made.links["gm"]) as gm:
        for _ in range(8):
            await gm.act(choice(gm, "change-position"))
        await gm.chat("The newest line")
    await expect(page.locator(".line.chat")).to_be_in_viewport(ratio=0.99)
    await expect(page.locator(".cast")).to_be_in_viewport(ratio=0.99)


async def test_a_sum_in_a_number_box_is_a_fault_and_never_the_default(browser, server):
    browser.tolerate("status of 400")
    page = await start_page(browser, server)
    await press(page, "Edit a copy of Ring Road")
    await press(page, "Edit Coupe")
    handling = field(page.get_by_role("dialog"), "Handling")
    await handling.fill("4+1")
    await expect(handling).to_have_attribute("aria-invalid", "true")
    await expect(page.locator(".prep-bar")).to_contain_text("1 fault to mend")
