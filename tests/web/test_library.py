"""The host fills the library in prep, and draws on it in another browser and at the table."""

import json

import tomli_w
from playwright.async_api import expect

from getaway_events.wire.http import LibraryItem
from tests.support.browser import barriers, from_afar
from tests.support.start_page import (
    arrival,
    choose_file,
    drop,
    field,
    paste,
    press,
    saved,
    start_page,
)
from tests.support.table_page import button, card

WREN = """Wren <b>Hale</b>
Attributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6
Skills: Driving d10, Shooting d6
Pace: 6; Parry: 2; Toughness: 5
Edges: Ace
"""


def from_library(page, name):
    return page.get_by_role("region", name="Your library").get_by_role("button", name=name)


async def test_prep_is_kept_and_found_again_in_another_browser(browser, server):
    browser.tolerate("409")
    page = await start_page(browser, server)
    await press(page, "Build a chase")
    await field(page, "Example").select_option("ring-road")
    await button(page, "Edit a copy").click()
    await field(page, "Title").fill("Week two")
    await button(page, "Save to library").dblclick()
    await expect(button(page, "In your library")).to_be_visible()
    await paste(page, WREN)
    await button(page.get_by_role("dialog"), "Save to library").click()
    await expect(button(page.get_by_role("dialog"), "In your library")).to_be_visible()
    await press(page, "Add 1 character")
    await button(page, "Save to library").click()
    await button(page, "Keep both").click()
    await expect(button(page, "In your library")).to_have_attribute("title", "Saved as Week two 2")

    page = await start_page(browser, server)
    await press(page, "Library")
    rows = page.locator(".library-item b")
    await expect(rows).to_have_text(["Week two", "Week two 2", "Wren <b>Hale</b>"])
    assert await barriers(page) == []
    await field(page, "Search your library").fill("HALE")
    await expect(rows).to_have_text(["Wren <b>Hale</b>", "Week two 2"])
    async with page.expect_download() as download:
        await press(page, "Export")
    export = (await (await download.value).path()).read_bytes()
    await button(page, "Delete Week two 2").click()
    await button(page, "Delete").click()
    await expect(rows).to_have_text(["Wren <b>Hale</b>"])
    await page.keyboard.press("Escape")

    await drop(page, "backup", json.dumps(json.loads(export), indent=2).encode("utf-8-sig"))
    await expect(page.get_by_role("dialog")).to_contain_text("Added 1 item. You had 2 already.")
    await button(page, "Open Week two 2 in prep").click()
    await press(page, "Start")
    async with await arrival(page, server, "Week two") as gm:
        assert gm.panels.sheets["Wren <b>Hale</b>"]["edges"] == ["Ace"]


async def test_the_table_has_the_library_in_the_hosts_browser_alone(browser, server):
    made = await server.create("ring-road")
    wren = {"name": "Wren", "edges": ["Ace"], "traits": {"driving": "d10"}}
    async with server.host() as host:
        await host.save_to_library(LibraryItem("character", "steel-horizons", wren))
        page = await start_page(browser, server)
        await expect(button(page, "Library")).to_be_visible()
        await page.goto(from_afar(made.links["gm"]))
        await card(page, "Coupe").locator(".head").get_by_title("Coupe", exact=True).click()
        await button(page, "Save to library").click()
        await expect(button(page, "In your library")).to_be_visible()
        assert (await host.library("coupe")).items[0].content["top_speed"]
    await page.keyboard.press("Escape")
    await press(page, "Tools")
    await press(page, "Add a character")
    await from_library(page, "Wren").click()
    await expect(field(page, "Name")).to_have_value("Wren")
    await page.get_by_role("dialog").locator("[data-action=add-character]").click()
    await expect(card(page, "Wren")).to_be_visible()

    other = await browser.visit(made.links["gm"])
    await card(other, "Coupe").locator(".head").get_by_title("Coupe", exact=True).click()
    await expect(other.get_by_role("dialog")).to_contain_text("Toughness")
    await expect(button(other, "Save to library")).to_have_count(0)


async def test_prep_without_the_party_is_saved_and_becomes_the_next_scene(browser, server):
    made = await server.create("ring-road")
    browser.tolerate("status of 400")
    page = await start_page(browser, server)
    await press(page, "Build a chase")
    await press(page.get_by_role("dialog"), "Steel Horizons")
    await expect(field(page, "Title")).to_be_visible()
    await paste(page, WREN)
    await press(page, "Add 1 character")
    await expect(page.locator(".prep-bar")).to_contain_text("1 fault to mend")
    one_sided = await saved(page)
    await choose_file(page, "docks.toml", tomli_w.dumps(one_sided | {"title": "Docks"}).encode())
    await expect(page.get_by_role("heading", level=1)).to_have_text("Docks")
    await field(page, "Side of a party that is left out").select_option(label="Quarry")
    await expect(page.locator(".prep-bar")).to_contain_text("No faults")
    assert (await saved(page))["party"] == "quarry"
    await button(page, "Save to library").click()
    await expect(button(page, "In your library")).to_be_visible()

    await page.goto(from_afar(made.links["gm"]))
    await press(page, "Tools")
    await press(page, "Load the next scenario")
    await from_library(page, "Docks").click()
    await button(page, "Load it").click()
    await expect(card(page, "Wren <b>Hale</b>")).to_be_visible()
    await expect(card(page, "Parcel Van")).to_be_visible()
