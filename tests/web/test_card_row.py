"""The row of Chase Cards, on a phone, the GM's page, the overlay and in prep."""

import re

from playwright.async_api import expect

from getaway_clients import Client
from tests.rules.swade.table import swade
from tests.support.browser import OBS, barriers
from tests.support.start_page import press, saved, start_page
from tests.support.table_page import card, choice, overlay_link, phone

EVERY_TOKEN_IS_IN_VIEW = """() => {
    const view = document.querySelector(".track .view").getBoundingClientRect();
    return [...document.querySelectorAll(".track .token use")]
        .map((token) => token.getBoundingClientRect())
        .every(({ left, right }) => left >= view.left && right <= view.right);
}"""


async def test_a_driver_taps_once_a_choice_and_the_row_follows_the_parties(browser, server):
    expert = {"name": "Hero", "player": True, "bennies": 0, "traits": {"driving": "d12+9"}}
    scenario = swade([expert], {"kind": "chase", "lead": 3}, {"dice": "typed"})
    made = await server.create(scenario)
    async with Client(made.links["gm"]) as gm:
        laptop = await browser.visit(made.links["gm"])
        driver = await phone(browser, made, "Ann", "Hero")
        overlay = await browser.visit(overlay_link(made), OBS)
        await laptop.locator(".chase-card").nth(1).click()
        await laptop.get_by_role("dialog").get_by_label("Becomes").select_option(label="QC")
        await laptop.get_by_role("dialog").locator("[data-action]").click()
        await expect(driver.locator(".chase-card").nth(1)).to_contain_text(
            "Q\N{MINUS SIGN}2CriticalFailure"
        )

        await gm.act("start")
        while gm.panels.waiting[0].prompt != "to act" or gm.panels.waiting[0].actor != "Hero":
            await gm.act(choice(gm))
        await card(laptop, "Car").locator("[data-figure=place]").click()
        await laptop.get_by_role("dialog").get_by_label("On card").fill("24")
        await laptop.keyboard.press("Enter")
        for page in (laptop, driver, overlay):
            await expect(page.locator(".chase-card")).to_have_count(24)
            await page.wait_for_function(EVERY_TOKEN_IS_IN_VIEW)
        await gm.act("set-place", target="Cruiser", place=20)
        await gm.act("set-options", options={"dice": "server"})
        await expect(driver.locator(".track svg")).to_have_attribute(
            "aria-label", re.compile(r"Cruiser: on card 20, the .* a Complication is at")
        )
        await driver.wait_for_function(EVERY_TOKEN_IS_IN_VIEW)
        assert await barriers(driver) == []

        await driver.locator("[data-shortcut]").first.click()
        await expect(driver.locator(".usual [data-action]")).to_have_text("End the turn")
        await expect(driver.locator(".journal")).to_contain_text("from card 24 to card 26")
        await gm.undo()
        await driver.locator(".usual [data-action=change-position]").click()
        await driver.locator(".usual [data-action=flee]").click()
        await expect(overlay.locator(".verdict")).to_have_text("Escaped")


async def test_prep_moves_a_draft_between_the_two_rulesets_with_its_cast(browser, server):
    page = await start_page(browser, server)
    await press(page, "Edit a copy of Ring Road")
    await page.get_by_label("Conviction").check()
    before = await saved(page)

    await page.get_by_role("radio", name="Savage Worlds").check()
    after = await saved(page)
    assert (after["ruleset"], after["scene"]["lead"]) == ("swade", 2)
    assert [after[key] for key in ("vehicles", "characters")] == [
        before[key] for key in ("vehicles", "characters")
    ]
    assert [after["options"][key] for key in ("conviction", "wound_cap")] == [True, False]

    await page.get_by_label("Finish").fill("12")
    await page.get_by_role("radio", name="Steel Horizons").check()
    await expect(page.locator(".news")).to_contain_text("Finish did not carry over.")
    assert await saved(page) == before
