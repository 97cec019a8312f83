from playwright.async_api import expect

from tests.support.browser import PHONE, barriers
from tests.support.start_page import arrival, field, press, start_page
from tests.support.table_page import choice, tap, waited_for


async def open_tool(page, action):
    await press(page, "Tools")
    await page.get_by_role("dialog").locator(f"[data-action={action}]").click()
    return page.get_by_role("dialog")


async def finish(form):
    await form.locator("footer [data-action]").click()
    await expect(form).to_be_hidden()


async def test_a_chase_grows_from_nothing_and_the_next_keeps_its_seats_and_wounds(browser, server):
    page = await start_page(browser, server)
    await press(page, "Empty encounter")
    await page.get_by_label("Title").fill("Out of the Blue")
    await press(page.get_by_role("dialog"), "After Sundown")
    gm = await arrival(page, server, "Out of the Blue")
    for driver, vehicle, side in (
        ("Survivor", "Hatchback", "Quarry"),
        ("Deputy", "Patrol Car", "Pursuer"),
    ):
        form = await open_tool(page, "add-character")
        await form.get_by_label("Start from the stock").select_option(label=driver)
        await finish(form)
        form = await open_tool(page, "add-vehicle")
        await form.get_by_label("Start from the stock").select_option(label=vehicle)
        await field(form, "Side").select_option(label=side)
        await field(form, "Driver").select_option(label=driver)
        assert await barriers(page) == []
        await finish(form)

    phone = await browser.visit(await page.get_by_label("The players' link").input_value(), PHONE)
    await phone.locator("input[name=name]").fill("Ana")
    await phone.keyboard.press("Enter")
    await press(phone.get_by_role("region", name="Your moves"), "Survivor")
    await page.get_by_role("img", name="Survivor: 0 wounds").click()
    await page.get_by_role("dialog").get_by_role("spinbutton").fill("2")
    await finish(page.get_by_role("dialog"))

    async with gm:
        while gm.outcome is None:
            await tap(phone if waited_for(gm) == "Survivor" else page, gm, choice(gm))
        await expect(phone.locator(".verdict")).to_be_visible()

        form = await open_tool(page, "new-scene")
        await field(form, "Lead").select_option(label="Wide")
        await finish(form)
        await page.locator("[data-action=start]").click()
        await gm.wait_for(lambda: gm.panels.chase.started and gm.outcome is None, within=30)
        assert [row.lead for row in gm.panels.chase.leads] == ["wide"]
        assert [(seat.name, seat.characters) for seat in gm.panels.table.seats] == [
            ("Ana", ("Survivor",))
        ]
    await expect(phone.locator(".verdict")).to_be_hidden()
    await expect(phone.get_by_role("img", name="Survivor: 2 wounds")).to_be_visible()
